//! `2048 simulate`: many games, on every core.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{io, panic, thread};

use curses_2048::rules::{GameId, Mover, RandomSource, Seed, Size, Tile, init_game};
use curses_2048::strategy::Strategy;

use super::long_work::LongWork;
use super::tally::{SimulationReport, Totals};
use super::{Failure, json};
use crate::cli::{Options, Simulation};
use crate::interrupt::is_interrupted;
use crate::player::Settings;
use crate::random::random_seed;

pub fn run(
    simulation: &Simulation,
    options: &Options,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let settings = options.over(Settings::default());
    let size = settings.category.size;
    let strategy = settings.chooser.strategy;
    if simulation.stop_at.is_none() && could_be_endless(size, strategy) {
        return Err(Failure::Endless(size, strategy));
    }
    let seed = options.seed.unwrap_or_else(random_seed);
    let requested = simulation.games.get().into();
    let work = LongWork::start(requested, "games")?;
    let tally = play_games(simulation, &settings, seed, &work);
    drop(work);
    let report =
        SimulationReport { tally: tally.map_err(Failure::Start)?, requested, settings, seed };
    if simulation.output.json {
        json::print(out, &report.to_json())?;
    } else {
        write!(out, "{report}")?;
    }
    Ok(())
}

fn play_games(
    simulation: &Simulation,
    settings: &Settings,
    seed: Seed,
    work: &LongWork,
) -> io::Result<Totals> {
    // Threads take one game at a time, since games differ widely in length.
    let next_game = AtomicU64::new(0);
    let play_some = || {
        let mut tally = Totals::default();
        loop {
            let number = next_game.fetch_add(1, Ordering::Relaxed);
            if number >= simulation.games.get().into() {
                return tally;
            }
            match play_out(settings, seed.branch(number), simulation.stop_at, work) {
                Some(game) => tally = tally.merge(game),
                None => return tally,
            }
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..simulation.threads.map_or(cores, usize::from) {
            threads.push(thread::Builder::new().spawn_scoped(scope, play_some)?);
        }
        let mut total = Totals::default();
        for thread in threads {
            total =
                total.merge(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        Ok(total)
    })
}

/// Whether the board is so large that a game by this strategy can last millions of moves.
fn could_be_endless(size: Size, strategy: Strategy) -> bool {
    let least_side = match strategy {
        Strategy::Solver => 5,
        Strategy::Tips => 6,
        _ => 7,
    };
    size.side() >= least_side
}

/// Plays one game until it ends or reaches the tile `stop_at`. None if it was interrupted.
fn play_out(
    settings: &Settings,
    seed: Seed,
    stop_at: Option<Tile>,
    work: &LongWork,
) -> Option<Totals> {
    if is_interrupted() {
        return None;
    }
    let started = Instant::now();
    let mut game = init_game(
        GameId(seed.0),
        settings.category.size,
        settings.category.spawn,
        seed,
        RandomSource::Seeded,
    );
    while stop_at.is_none_or(|tile| game.board().top_tile() < Some(tile)) {
        let Some(direction) = settings.chooser.choose_in(&game) else { break };
        game.play(direction, Mover::Autoplay, RandomSource::Seeded);
        if is_interrupted() {
            return None;
        }
    }
    work.step_done();
    Some(Totals::of_game(game.position(), started.elapsed()))
}
