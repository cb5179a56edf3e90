//! Scripted players, who follow some tips and otherwise play in a style of their own.

use curses_2048::coach::{Orientation, Tip, Tips};
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;

use crate::{RULE, new_game};

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Random,
    /// Left or down, else right, else up.
    Corner,
    /// The most points, but up only if nothing else moves.
    Greedy,
}

#[derive(Clone, Debug)]
pub struct Pupil {
    pub style: Style,
    pub tips: Vec<Tip>,
    pub orientation: Orientation,
    /// How many moves in a hundred are played at random.
    pub slips: u64,
}

impl Pupil {
    pub fn new(style: Style, tips: &[Tip]) -> Pupil {
        Pupil { style, tips: tips.into(), orientation: Orientation::USUAL, slips: 0 }
    }

    pub fn choose(&self, game: &Game) -> Direction {
        let random = |nth: u64| game.tie_seed().branch(nth).0 % 100;
        let (style, known) = if random(4) < self.slips {
            (Style::Random, vec![])
        } else {
            (self.style, self.tips.clone())
        };
        let is = |direction, usual| u64::from(direction == self.orientation.turned(usual));
        let liking = |&direction: &Direction| match style {
            Style::Random => 0,
            Style::Corner => 2 * (is(direction, Left) + is(direction, Down)) + is(direction, Right),
            Style::Greedy => {
                (1 - is(direction, Up)) * (1 + slide(game.board(), direction).unwrap().gain.0)
            }
        };
        let tips = Tips { orientation: self.orientation, rule: RULE };
        let moves = tips.narrow(known, game.board(), &Direction::ALL);
        moves
            .into_iter()
            .max_by_key(|direction| (liking(direction), random(*direction as u64)))
            .unwrap()
    }

    /// A whole game, to its loss or its 2048.
    pub fn play(&self, seed: u64) -> Game {
        let mut game = new_game(seed);
        while game.outcome() == Outcome::Playing {
            game.play(self.choose(&game), Mover::Player, RandomSource::Seeded);
        }
        game
    }
}
