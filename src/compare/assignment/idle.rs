//! The automatic move: leaves the program alone on boards that tell a right choice from a wrong one.

use std::time::{Duration, Instant};

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::discovery::Interface;
use super::evidence::Evidence;
use super::game::{Game, Progress};
use super::games::{Random, legal_moves};
use super::judge::{self, free_cells, has_one_new_tile, slid, with_new_tile};
use super::watch::Frame;
use super::{TIME_LIMIT, Trial};
use crate::compare::Check;
use crate::compare::cells::{Cells, added_tiles};
use crate::compare::terminal::Stop;

const LONGEST_WAIT: Duration = Duration::from_secs(35);
const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// A program that redraws without a pause hides its board for a look or two.
const LOOKS_TO_BELIEVE: usize = 5;
const STAYS: Duration = Duration::from_millis(100);
const MOST_MOVES_TO_FIND_A_BOARD: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Telling {
    /// This move frees most cells, but those across it score more.
    CellsAgainstPoints(Direction),
    /// Nothing merges, so all moves tie; but this one is blocked.
    Blocked(Direction),
}

const TELLING: [Telling; 6] = [
    Telling::CellsAgainstPoints(Left),
    Telling::CellsAgainstPoints(Up),
    Telling::Blocked(Right),
    Telling::Blocked(Up),
    Telling::Blocked(Left),
    Telling::Blocked(Down),
];

impl Telling {
    fn is_true_of(self, cells: &Cells) -> bool {
        let slides = || Direction::ALL.into_iter().filter_map(|way| slid(cells, way));
        match self {
            Telling::CellsAgainstPoints(direction) => {
                slid(cells, direction).is_some_and(|(best, gain)| {
                    slides().any(|(other, points)| {
                        free_cells(&other) < free_cells(&best) && points > gain
                    })
                })
            }
            Telling::Blocked(direction) => {
                slid(cells, direction).is_none() && slides().all(|(_, gain)| gain == 0)
            }
        }
    }
}

/// What came of leaving the program alone.
pub enum Wait {
    Moved {
        /// Before the move and after it.
        frames: Box<[Frame; 2]>,
        time: Duration,
    },
    /// Nothing came, though a move would have merged tiles and the program had its time.
    Nothing,
    /// It never sleeps, and this machine did not give it the processor time that it may count.
    Starved,
}

/// Each launch of a program that never sleeps takes a processor.
pub fn launches(trial: &Trial) -> usize {
    if trial.interface.is_busy { 2 } else { TELLING.len() }
}

pub fn wait_for_moves(trial: &Trial, nth_launch: usize) -> Vec<Wait> {
    let mut random = Random::seed_from_u64(100 + nth_launch as u64);
    let mut waits = Vec::new();
    let mut longest = Duration::ZERO;
    // Between them, the launches wait twice on each kind of board.
    for &telling in
        TELLING.iter().cycle().take(2 * TELLING.len()).skip(nth_launch).step_by(launches(trial))
    {
        if trial.started_at.elapsed() + longest > TIME_LIMIT.mul_f32(0.8) {
            break;
        }
        let started_at = Instant::now();
        match find_board(trial, telling, &mut random).and_then(|game| wait_on(game, telling)) {
            Ok(Some(wait @ Wait::Moved { .. })) => waits.push(wait),
            Ok(wait) => {
                waits.extend(wait);
                break;
            }
            Err(Stop::Astray(_)) => {}
            Err(stop) => {
                trial.evidence().note_stop(Check::AutoMove, &stop);
                break;
            }
        }
        longest = started_at.elapsed();
    }
    waits
}

/// Plays until the board is of that kind. Failing that, any with a merge will do.
fn find_board<'a>(
    trial: &'a Trial,
    telling: Telling,
    random: &mut Random,
) -> Result<Game<'a>, Stop> {
    let mut game = Game::launch(trial)?;
    let deadline = Instant::now() + TIME_LIMIT / 5;
    for moves in 0.. {
        let has_merge = Direction::ALL
            .into_iter()
            .any(|way| slid(&game.cells, way).is_some_and(|(_, gain)| gain > 0));
        let has_searched = moves > MOST_MOVES_TO_FIND_A_BOARD || Instant::now() > deadline;
        if game.is_sure() && (telling.is_true_of(&game.cells) || (has_searched && has_merge)) {
            break;
        }
        if !trial.is_within(0.8) {
            return Err(Stop::Astray("could not be followed"));
        }
        let direction = towards(telling, &game, random);
        let progress = direction.map(|direction| game.play(direction));
        match progress {
            Some(Ok(Progress::GoesOn)) => {}
            Some(Err(stop)) => {
                trial.evidence().note_stop(Check::Moves, &stop);
                return Err(Stop::Astray("could not be followed"));
            }
            Some(Ok(Progress::Over)) | None => game = Game::launch(trial)?,
        }
    }
    Ok(game)
}

/// The move that is likeliest to lead to such a board within two. Among equals, any.
fn towards(telling: Telling, game: &Game, random: &mut Random) -> Option<Direction> {
    let mut moves = legal_moves(game);
    moves.shuffle(random);
    moves.into_iter().max_by_key(|&direction| {
        let is_sound = !game.trial.evidence().lines.is_broken(&game.cells, direction);
        (is_sound, (1000.0 * chance_of(telling, &game.cells, direction, 2)) as u32)
    })
}

fn chance_of(telling: Telling, cells: &Cells, direction: Direction, moves: u8) -> f32 {
    let Some((after, _)) = slid(cells, direction) else { return 0.0 };
    let next_boards = with_new_tile(&after);
    let mut total = 0.0;
    for next in &next_boards {
        total += if telling.is_true_of(next) {
            1.0
        } else if moves > 1 {
            Direction::ALL
                .map(|way| chance_of(telling, next, way, moves - 1))
                .into_iter()
                .fold(0.0, f32::max)
        } else {
            0.0
        };
    }
    total / next_boards.len() as f32
}

/// None if nothing can be said of this wait.
fn wait_on(mut game: Game, telling: Telling) -> Result<Option<Wait>, Stop> {
    let (trial, cells) = (game.trial, game.cells);
    let before = Frame { cells: Some(cells), score: game.score, says: None };
    let is_busy = trial.interface.is_busy;
    let mut looks_gone = 0;
    while game.terminal.last_key_at.elapsed() < LONGEST_WAIT + STAYS
        || (is_busy && trial.is_within(1.0))
    {
        game.terminal.pause(LOOK_INTERVAL)?;
        looks_gone = if game.read().cells == Some(cells) { 0 } else { looks_gone + 1 };
        if looks_gone < LOOKS_TO_BELIEVE {
            continue;
        }
        let time = game
            .terminal
            .last_key_at
            .elapsed()
            .saturating_sub(LOOK_INTERVAL * LOOKS_TO_BELIEVE as u32);
        let is_a_move = |got: &Cells| {
            Direction::ALL
                .into_iter()
                .any(|way| slid(&cells, way).is_some_and(|(slid, _)| has_one_new_tile(&slid, got)))
        };
        let watch = game.watch(|frame| frame.cells.filter(is_a_move).map(|_| STAYS))?;
        if time < STAYS || watch.result.cells.is_none() {
            return Err(Stop::Astray("could not be followed"));
        }
        if watch.result.cells != Some(cells) {
            // A short timer may have moved again since.
            let first =
                watch.frames.iter().find(|(frame, time)| frame.cells.is_some() && *time >= STAYS);
            let after = first.map_or(watch.result, |(frame, _)| *frame);
            return Ok(Some(Wait::Moved { frames: Box::new([before, after]), time }));
        }
    }
    let (processor_time, _) = game.terminal.kill();
    Ok(match telling {
        // A program that picks a blocked move may only be waiting for its next turn.
        Telling::Blocked(_) if telling.is_true_of(&cells) => None,
        _ if is_busy && processor_time < LONGEST_WAIT => Some(Wait::Starved),
        _ => Some(Wait::Nothing),
    })
}

/// This comes last, so that a fault of the moves, the tiles or the score is not blamed twice.
pub fn judge(waits: &[Wait], interface: &Interface, evidence: &mut Evidence) {
    let mut times = Vec::new();
    let mut is_told_from_greed = false;
    for wait in waits {
        if let Wait::Moved { frames, time } = wait {
            judge_move(&frames[0], &frames[1], evidence);
            let tells =
                |cells: Cells| TELLING[..2].iter().any(|telling| telling.is_true_of(&cells));
            is_told_from_greed |= frames[0].cells.is_some_and(tells);
            times.push(*time);
        }
    }
    times.sort();
    if let Some(median) = times.get(times.len() / 2) {
        let mut remark = format!("It came after {:.1} s.", median.as_secs_f32());
        if interface.is_busy {
            remark += " If it counts processor time, it is sooner on an idle machine.";
        }
        evidence.remarks.insert(Check::AutoMove, remark);
        let mut gap = "It came, but other faults hide whether it was the right one.";
        if !is_told_from_greed {
            evidence.passes.remove(&Check::AutoMove);
            gap = "It came, but on no board where most cells and most points disagree.";
        }
        evidence.gaps.insert(Check::AutoMove, gap.into());
        return;
    }
    for wait in waits {
        if let Wait::Nothing = wait {
            evidence.suspect(
                Check::AutoMove,
                format!("No move came within {} s of the last key.", LONGEST_WAIT.as_secs()),
            );
        } else {
            let gap = "No move came, but the program may count processor time, and this machine \
                       was too busy to give it 35 s.";
            evidence.gaps.insert(Check::AutoMove, gap.into());
        }
    }
}

fn judge_move(before: &Frame, after: &Frame, evidence: &mut Evidence) {
    let (Some(cells), Some(got)) = (before.cells, after.cells) else { return };
    let slides: Vec<_> =
        Direction::ALL.into_iter().filter_map(|way| Some((way, slid(&cells, way)?))).collect();
    let most_free = slides.iter().map(|(_, (slid, _))| free_cells(slid)).max().unwrap_or(0);
    let (best, others): (Vec<_>, Vec<_>) =
        slides.iter().partition(|(_, (slid, _))| free_cells(slid) == most_free);
    let Some(&&(best_direction, (best_slid, _))) = best.first() else { return };
    let tiles_fail = evidence.has_failed(Check::NewTiles);
    let was_played = |(_, (slid, _)): &&&(Direction, (Cells, i64))| {
        has_one_new_tile(slid, &got) || (tiles_fail && added_tiles(slid, &got).is_some())
    };

    if let Some((direction, (slid, gain))) = best.iter().find(was_played) {
        let scores =
            before.score.zip(after.score).map(|(old, new)| [old, old.saturating_add(*gain), new]);
        if scores.is_some_and(|[_, right, new]| right != new) && !evidence.has_failed(Check::Score)
        {
            let picture = judge::picture(&cells, Some(slid), &got, scores);
            let text = format!(
                "It moved {direction} by itself, and the score should rise by {gain}.\n{picture}"
            );
            // A score that has not changed may only be late.
            if before.score == after.score {
                evidence.suspect(Check::AutoMove, text);
            } else {
                evidence.convict(Check::AutoMove, text);
            }
        } else {
            evidence.pass(Check::AutoMove);
        }
        return;
    }
    let is_proven = slides.iter().all(|(way, _)| evidence.lines.is_proven(&cells, *way));
    if evidence.has_failed(Check::Moves) && !is_proven {
        return;
    }
    let picture = judge::picture(&cells, Some(&best_slid), &got, None);
    let should = format!("{best_direction} leaves {most_free} cells free");
    if let Some((direction, (slid, _))) = others.iter().find(was_played) {
        let text = format!(
            "It moved {direction} by itself, which leaves {}; {should}.\n{picture}",
            free_cells(slid)
        );
        evidence.convict(Check::AutoMove, text);
    } else if best.iter().any(|(_, (slid, _))| *slid == got) && !tiles_fail {
        let text = format!("It moved by itself, but no new tile appeared.\n{picture}");
        evidence.suspect(Check::AutoMove, text);
    } else if has_one_new_tile(&cells, &got) {
        let text = format!("By itself it added a tile and moved nothing; {should}.\n{picture}");
        evidence.convict(Check::AutoMove, text);
    } else if is_proven
        && !tiles_fail
        && !Direction::ALL.into_iter().any(|way| judge::has_automatic_move(&cells, way, &got))
    {
        let text = format!(
            "What it did by itself is no legal move with one new tile; {should}.\n{picture}"
        );
        evidence.suspect(Check::AutoMove, text);
    }
}
