//! Keep your large tiles in place.

use super::{Breach, Definition, Harm, Test, VALUABLE_TILE};
use crate::coach::facts::Move;
use crate::coach::{Reason, ReasonKind};
use crate::rules::{Board, Direction, Outcome, Tile, check_locked};

const LARGE_TILE: u64 = 16;
/// A breach did harm if the row's valuable tiles were still worse so many moves later.
const HARMFUL_MOVES: usize = 10;

pub const TIP: Definition = Definition {
    name: |_| "Keep your large tiles in place".into(),
    advice: |orientation| {
        let (corner, edge) = (orientation.corner_name(), orientation.edge_name());
        format!(
            "Keep your largest tile in the {corner} corner. Don't slide large tiles off the {edge} \
             or along it, except to merge towards the corner."
        )
    },
    example: ("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / 128 32 16 0", Direction::Right),
    test: Test::Forbids(|it| displaced(it).is_some()),
    faulted_from: LARGE_TILE,
    reason,
    harm,
};

/// The first large tile that a move displaces, and how many cells from the corner it stood.
///
/// The large tiles are those that fall, or stay equal, from the corner along the row. One may leave
/// its cell only by merging towards the corner.
fn displaced(it: &Move) -> Option<(Tile, usize)> {
    let (was, is) = (it.orientation.row(it.before), it.orientation.row(&it.after));
    for place in 0..was.len() {
        let tile = was[place].filter(|tile| tile.value() >= LARGE_TILE)?;
        if place > 0 && was[place] > was[place - 1] {
            return None;
        }
        if is[place] < was[place] {
            let has_merged = place > 0 && is[place - 1] > was[place - 1];
            return if has_merged { None } else { Some((tile, place)) };
        }
    }
    None
}

fn reason(played: &Move, better: &Move) -> Option<Reason> {
    let (tile, place) = displaced(played)?;
    let cell = played.orientation.cell(played.before.size(), 0, place as u8);
    let home = match place {
        0 => "its corner".into(),
        _ => format!("its place in your {}", played.orientation.line_name()),
    };
    let remedy = match better.after.get(cell) {
        stays if stays == Some(tile) => "keeps it there",
        _ => "merges towards the corner",
    };
    Some(Reason {
        kind: ReasonKind::BreaksTip,
        fact: format!("the {tile} has left {home}"),
        remedy: format!("{} {remedy}", better.direction),
        gist: format!("{} pulled your {tile} out of {home}", played.direction),
        aim: "to keep your large tiles in place".into(),
        cells: [vec![cell], played.destinations(&[cell]), Vec::new()],
        line: Vec::new(),
    })
}

fn harm(Breach { played, reason, later, .. }: &Breach) -> Option<Harm> {
    let (tile, place) = displaced(played)?;
    // Rows compare cell by cell, from the corner.
    let row = |board: &Board| {
        let tiles = played.orientation.row(board).into_iter();
        Vec::from_iter(tiles.map(|tile| tile.filter(|tile| tile.value() >= VALUABLE_TILE)))
    };
    let before = row(played.before);
    let moves_worse = later.iter().take_while(|board| row(board) < before).count();
    let is_lost_so = moves_worse == later.len() && check_locked(later.last()?) == Outcome::Lost;
    if moves_worse <= HARMFUL_MOVES && !is_lost_so {
        return None;
    }
    let sequel = match later.iter().position(|board| row(board)[..=place] >= before[..=place]) {
        None => "it never got back".into(),
        Some(moves) if moves >= HARMFUL_MOVES => format!("it was out for {moves} moves"),
        Some(_) => {
            format!("your {} was worse for {moves_worse} moves", played.orientation.line_name())
        }
    };
    let weight = tile.value().saturating_mul(moves_worse as u64);
    Some(Harm { words: format!("{}, and {sequel}", reason.gist), weight })
}
