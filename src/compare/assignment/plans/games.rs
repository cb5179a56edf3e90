//! Plays whole games. Some test new kinds of row and column until they are lost, and some play to win.

use curses_2048::rules::{Direction, SpawnRule};
use curses_2048::solver::{Effort, evaluate};
use rand::{RngExt, SeedableRng};

use super::{MOST_STOPS, Random};
use crate::compare::Check;
use crate::compare::assignment::context::Context;
use crate::compare::assignment::judge::Tally;
use crate::compare::assignment::launch::{Launch, Progress};
use crate::compare::assignment::observation::{Aim, Before};
use crate::compare::assignment::rules::{
    Slid, free_cells, legal_moves, slide_cells, with_new_tile,
};
use crate::compare::cells::board_of;
use crate::compare::stop::Stop;

/// Each thread that runs `explore` plays this many games, if there is time.
const GAMES_TO_EXPLORE: usize = 8;
/// After this many wins, no more games are played just to test merges of large tiles.
const WINS_WANTED: usize = 6;
const MOST_GAMES: usize = 40;
const MOST_UNREADABLE: usize = 20;
/// A game to win opens with this many varied moves, or a program with a fixed seed would repeat one game.
const RANDOM_FIRST_MOVES: usize = 5;
const MOVE_CHECKS: [Check; 4] = [Check::Moves, Check::Blocked, Check::NewTiles, Check::Score];

pub fn explore(context: &Context, seed: u64) {
    play_for_loss(context, seed, GAMES_TO_EXPLORE);
}

/// Plays on for as long as some fault has been seen only once.
pub fn repeat_faults(context: &Context, seed: u64) {
    play_for_loss(context, seed, 0);
}

fn play_for_loss(context: &Context, seed: u64, games_wanted: usize) {
    let mut random = Random::seed_from_u64(seed);
    let wants_more = |seen: &Tally, games_played| {
        (games_played < games_wanted && context.clock.is_in_first_half())
            || !seen.is_decided(Check::Loss)
            || MOVE_CHECKS.iter().any(|&check| seen.is_in_doubt(check))
    };
    let choose = |game: &Before, _| {
        let seen = context.seen();
        blocked_move(game, &seen).or_else(|| most_interesting(game, &seen, &mut random))
    };
    play_games(context, Aim::MovesAndLoss, wants_more, choose);
}

/// Plays with the solver until 2048 is reached. On the way it tests merges of large tiles in each direction.
pub fn play_to_win(context: &Context, seed: u64) {
    let mut random = Random::seed_from_u64(seed);
    let wants_more = |seen: &Tally, _| {
        let wants_merges = seen.lines.untried_large_tile().is_some()
            && seen.passes(Check::Win) < WINS_WANTED
            && !seen.has_failed(Check::Moves)
            && context.clock.is_in_first_half();
        wants_merges
            || !seen.is_decided(Check::Win)
            || MOVE_CHECKS.iter().any(|&check| seen.is_in_doubt(check))
    };
    let choose = |game: &Before, moves_made| {
        if moves_made < RANDOM_FIRST_MOVES {
            most_interesting(game, &context.seen(), &mut random)
        } else {
            solvers_move(game, context)
        }
    };
    play_games(context, Aim::Win, wants_more, choose);
}

/// `wants_more` is told how many games have been played, and `choose` how many moves this game has had.
fn play_games(
    context: &Context,
    aim: Aim,
    wants_more: impl Fn(&Tally, usize) -> bool,
    mut choose: impl FnMut(&Before, usize) -> Option<Direction>,
) {
    let mut play_game = |games_played| -> Result<(), Stop> {
        let mut launch = Launch::start(context, aim)?;
        for moves_made in 0.. {
            if !wants_more(&context.seen(), games_played) {
                break;
            }
            let Some(direction) = choose(&launch.game, moves_made) else { break };
            let result = launch.play(direction);
            // Many programs exit when a game ends, so an exit is an error only once one was judged a fault.
            let is_meant = |stop: &Stop| stop.is_ordinary_exit() && !context.seen().has_died;
            if result.as_ref().is_err_and(is_meant) || result? == Progress::Over {
                break;
            }
        }
        Ok(())
    };
    let mut stops = 0;
    for games_played in 0..MOST_GAMES {
        let is_hopeless =
            stops == MOST_STOPS || context.seen().unreadable_games() >= MOST_UNREADABLE;
        if is_hopeless || !context.may_launch() || !wants_more(&context.seen(), games_played) {
            break;
        }
        stops += usize::from(context.retry_if_busy(|| play_game(games_played)).is_err());
    }
}

/// A blocked direction to press, if too few have been tested. Full boards are counted separately, since a
/// program may wrongly take a blocked move there for a loss.
fn blocked_move(game: &Before, seen: &Tally) -> Option<Direction> {
    let (tried, mut wanted) = match free_cells(&game.cells) {
        0 => (&seen.blocked_on_full_boards, 1),
        _ => (&seen.blocked_on_open_boards, 3),
    };
    if seen.is_in_doubt(Check::Blocked) || seen.is_in_doubt(Check::Loss) {
        wanted *= 5;
    }
    let is_wanted = |&direction: &Direction| {
        tried[direction as usize] < wanted && slide_cells(&game.cells, direction).is_none()
    };
    Direction::ALL.into_iter().find(is_wanted).filter(|_| game.is_sure())
}

/// The move that tests the least-tried kinds of row or column, now and on the next move.
fn most_interesting(game: &Before, seen: &Tally, random: &mut Random) -> Option<Direction> {
    let mut best = None;
    for slid in legal_moves(&game.cells) {
        let next_boards = with_new_tile(&slid.cells);
        let mut later = 0.0;
        for next in &next_boards {
            let interests = Direction::ALL.map(|direction| seen.lines.interest(next, direction));
            later += interests.into_iter().fold(0.0, f32::max) / next_boards.len() as f32;
        }
        let now = seen.lines.interest(&game.cells, slid.direction);
        let merit = now + 0.5 * later + random.random_range(0.0..0.2);
        if best.is_none_or(|(_, highest)| merit > highest) {
            best = Some((slid.direction, merit));
        }
    }
    best.map(|(direction, _)| direction)
}

/// The solver's choice. It leans towards untried merges, and away from the program's known faults.
fn solvers_move(game: &Before, context: &Context) -> Option<Direction> {
    let values = evaluate(&board_of(&game.cells)?, SpawnRule::Coursework, Effort::Instant);
    // The tally is locked only after the slow search, so that other threads don't have to wait.
    let seen = context.seen();
    let merit = |slid: &Slid| {
        let may_lose = free_cells(&slid.cells) <= 2 && seen.has_failed(Check::Loss);
        // A move made just as a test may lose the game, so it is tried only while there is time for another.
        let is_worth_trying = context.clock.is_in_first_half()
            && !seen.has_failed(Check::Moves)
            && seen.lines.is_worth_trying(&game.cells, slid.direction);
        let weight = if is_worth_trying {
            1.5
        } else if may_lose || seen.lines.is_broken(&game.cells, slid.direction) {
            0.9
        } else {
            1.0
        };
        weight * values.get(slid.direction).unwrap_or(0.0)
    };
    let best = legal_moves(&game.cells).into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b)));
    best.map(|slid| slid.direction)
}
