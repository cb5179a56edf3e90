//! `2048 simulate`: many games, on every core.

use std::io::Write;
use std::time::Instant;

use curses_2048::rules::{Dice, GameId, Mover, Seed, Size, Tile, init_game};
use curses_2048::solver::Strategy;
use rayon::prelude::*;

use super::Failure;
use super::long_work::LongWork;
use super::tally::{Report, Tally};
use crate::chance::random_seed;
use crate::cli::{Format, Options, Simulation};
use crate::player::Settings;

pub fn run(
    simulation: &Simulation,
    options: &Options,
    format: Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let settings = options.over(Settings::default());
    let (size, strategy) = (settings.category.size, settings.chooser.strategy);
    if simulation.stop_at.is_none() && could_be_endless(size, strategy) {
        let message = format!(
            "a {size} game by {strategy} could be endless; add --stop-at, such as --stop-at 2048"
        );
        return Err(Failure::WrongCall(message));
    }
    let seed = options.seed.map_or_else(random_seed, Seed);
    // Rayon takes 0 for one thread to a core.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(simulation.threads.map_or(0, usize::from))
        .build();
    let pool = pool.map_err(|error| format!("cannot start the threads: {error}"))?;

    let requested = simulation.games.get().into();
    let work = LongWork::start(requested, "games")?;
    // Threads take one game at a time, since games differ widely in length.
    let tally = pool.install(|| {
        (0..requested)
            .take_while(|_| !work.is_interrupted())
            .par_bridge()
            .filter_map(|number| {
                play_out(&settings, seed.branch(number), simulation.stop_at, &work)
            })
            .reduce(Tally::default, Tally::merge)
    });
    drop(work);

    let report = Report { tally, requested, settings, seed };
    match format {
        Format::Text => write!(out, "{report}")?,
        Format::Json => writeln!(out, "{}", report.to_json())?,
    }
    Ok(())
}

/// From these sizes on, a game can last millions of moves.
fn could_be_endless(size: Size, strategy: Strategy) -> bool {
    size.side() >= if strategy == Strategy::Solver { 5 } else { 7 }
}

/// None if the game was interrupted.
fn play_out(
    settings: &Settings,
    seed: Seed,
    stop_at: Option<Tile>,
    work: &LongWork,
) -> Option<Tally> {
    let started = Instant::now();
    let mut game = init_game(
        GameId(seed.0),
        settings.category.size,
        settings.category.spawn,
        seed,
        Dice::Seeded,
    );
    while stop_at.is_none_or(|tile| game.board().top_tile() < Some(tile))
        && let Some(direction) = settings.chooser.choose_in(&game)
    {
        game.play(direction, Mover::Autoplay, Dice::Seeded);
        if work.is_interrupted() {
            return None;
        }
    }
    work.step_done();
    Some(Tally::of_game(game.position(), started.elapsed()))
}
