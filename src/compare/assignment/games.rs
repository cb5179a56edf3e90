//! Whole games: some that seek out untried lines and end in a loss, and some that play to win.

use curses_2048::rules::{Direction, SpawnRule};
use curses_2048::solver::{Effort, evaluate};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Trial;
use super::evidence::Evidence;
use super::game::{Game, Progress};
use super::judge::{board, free_cells, slid, with_new_tile};
use crate::compare::Check;
use crate::compare::terminal::Stop;

const MOVES_WANTED: usize = 2000;
const LOSSES_WANTED: usize = 3;
/// In each direction.
const BLOCKED_MOVES_WANTED: usize = 3;
/// A launch that crashes, or can't be followed, is tried again this often.
const MOST_STOPS: usize = 3;
const MOST_GAMES_FOR_A_WIN: usize = 40;

pub type Random = Xoshiro256PlusPlus;

pub fn explore(trial: &Trial, seed: u64) {
    let mut random = Random::seed_from_u64(seed);
    let wants_more = || {
        let evidence = trial.evidence();
        let checks = [Check::Moves, Check::Blocked, Check::NewTiles, Check::Score, Check::Loss];
        let has_losses =
            evidence.passes(Check::Loss) >= LOSSES_WANTED || evidence.has_failed(Check::Loss);
        let is_done = evidence.passes(Check::Moves) >= MOVES_WANTED && has_losses;
        let must_confirm = checks.into_iter().any(|check| evidence.is_unconfirmed(check));
        (!is_done && trial.is_within(0.45)) || (must_confirm && trial.is_within(0.7))
    };
    let mut stops = 0;
    while wants_more() && stops < MOST_STOPS {
        let choose = |game: &Game| most_interesting(game, &mut trial.evidence(), &mut random);
        stops += usize::from(play_game(trial, 0.7, choose).is_err());
    }
}

pub fn try_to_win(trial: &Trial) {
    let is_settled =
        |evidence: &Evidence| evidence.passes(Check::Win) > 0 || evidence.has_failed(Check::Win);
    let choose = |game: &Game| {
        let has_to_go_on = !is_settled(&trial.evidence());
        has_to_go_on.then(|| solvers_move(game))?
    };
    let mut stops = 0;
    for _ in 0..MOST_GAMES_FOR_A_WIN {
        if is_settled(&trial.evidence()) || !trial.is_within(0.8) || stops == MOST_STOPS {
            return;
        }
        stops += usize::from(play_game(trial, 1.0, choose).is_err());
    }
}

/// Plays until the game is over, or this share of the time has gone.
fn play_game(
    trial: &Trial,
    share: f32,
    mut choose: impl FnMut(&Game) -> Option<Direction>,
) -> Result<(), Stop> {
    let note = |check, stop: &Stop| trial.evidence().note_stop(check, stop);
    let mut game = Game::launch(trial).inspect_err(|stop| note(Check::NewGame, stop))?;
    while let Some(direction) = choose(&game).filter(|_| trial.is_within(share)) {
        let check =
            if slid(&game.cells, direction).is_some() { Check::Moves } else { Check::Blocked };
        if game.play(direction).inspect_err(|stop| note(check, stop))? == Progress::Over {
            break;
        }
    }
    Ok(())
}

pub fn legal_moves(game: &Game) -> Vec<Direction> {
    let is_legal =
        |way: &Direction| slid(&game.cells, *way).is_some() && !game.refused.contains(way);
    Direction::ALL.into_iter().filter(is_legal).collect()
}

/// A blocked move while more are wanted, or else the move that teaches most now and sets up most.
fn most_interesting(
    game: &Game,
    evidence: &mut Evidence,
    random: &mut Random,
) -> Option<Direction> {
    let wanted = if evidence.is_unconfirmed(Check::Blocked) { 5 } else { 1 } * BLOCKED_MOVES_WANTED;
    for direction in Direction::ALL {
        let tried = &mut evidence.blocked_moves[direction as usize];
        if *tried < wanted && game.is_sure() && slid(&game.cells, direction).is_none() {
            *tried += 1;
            return Some(direction);
        }
    }
    let mut best = None;
    for direction in legal_moves(game) {
        let (after, _) = slid(&game.cells, direction)?;
        let next_boards = with_new_tile(&after);
        let mut later = 0.0;
        for next in &next_boards {
            later += Direction::ALL
                .map(|way| evidence.lines.interest(next, way))
                .into_iter()
                .fold(0.0, f32::max);
        }
        let interest = evidence.lines.interest(&game.cells, direction)
            + 0.5 * later / next_boards.len() as f32;
        let merit = interest + random.random_range(0.0..0.2);
        if best.is_none_or(|(_, highest)| merit > highest) {
            best = Some((direction, merit));
        }
    }
    best.map(|(direction, _)| direction)
}

/// The solver's choice, less willingly where the program is known to go wrong.
fn solvers_move(game: &Game) -> Option<Direction> {
    let values = evaluate(&board(&game.cells), SpawnRule::Coursework, Effort::Instant);
    let evidence = game.trial.evidence();
    let merit = |&direction: &Direction| {
        let fills_board =
            slid(&game.cells, direction).is_some_and(|(after, _)| free_cells(&after) <= 2);
        let is_risky = evidence.lines.is_broken(&game.cells, direction)
            || (fills_board && evidence.has_failed(Check::Loss));
        values.get(direction).unwrap_or(0.0) * if is_risky { 0.9 } else { 1.0 }
    };
    legal_moves(game).into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))
}
