//! Learns the network's weights by playing: TD(λ) on the boards just after each slide, with
//! temporal-coherence learning rates. docs/solver.md gives the reasons.

use super::bitboard::{Bitboard, MoveTable};
use super::network::{WEIGHT_COUNT, features};
use super::weights;
use crate::rules::Seed;

const LAMBDA: f32 = 0.5;
/// A lost game starts again from its midpoint, until it is shorter than this.
const SHORTEST_RESTART: usize = 20;
/// What is left of each weight's error history when a round starts. Without this fading the
/// learning rates fall towards zero, and progress stalls.
const HISTORY_KEPT: f32 = 0.05;
const MOST_PACKED_BYTES: usize = 2_000_000;

/// One kind of training game.
#[derive(Clone, Copy)]
struct Lesson {
    fours_in_ten: u32,
    most_moves: usize,
    repeats: usize,
}

/// Restarts crowd out the start of the game, so openings get lessons of their own: most of them
/// with the coursework's spawns, under which a win is hardest.
const SYLLABUS: [Lesson; 4] = [
    Lesson { fours_in_ten: 1, most_moves: usize::MAX, repeats: 1 },
    Lesson { fours_in_ten: 1, most_moves: 1100, repeats: 2 },
    Lesson { fours_in_ten: 5, most_moves: 800, repeats: 8 },
    Lesson { fours_in_ten: 5, most_moves: 2800, repeats: 1 },
];

/// A weight learns fast while its errors agree in sign, and slowly once they cancel.
#[derive(Clone, Copy, Default)]
struct History {
    error: f32,
    magnitude: f32,
    visits: u32,
}

#[derive(Clone, Copy)]
struct Step {
    after: Bitboard,
    gain: f32,
}

/// The same seed and rounds give the same weights.
pub struct Trainer {
    table: MoveTable,
    weights: Vec<f32>,
    histories: Vec<History>,
    roll: Box<dyn FnMut() -> u32>,
}

impl Trainer {
    pub fn new(seed: Seed) -> Trainer {
        Trainer {
            table: MoveTable::new(),
            weights: vec![0.0; WEIGHT_COUNT],
            histories: vec![History::default(); WEIGHT_COUNT],
            roll: Box::new(seed.rolls()),
        }
    }

    /// Learns from at least `moves` moves.
    pub fn train_round(&mut self, moves: usize) {
        for history in &mut self.histories {
            history.error *= HISTORY_KEPT;
            history.magnitude *= HISTORY_KEPT;
        }
        let mut played = 0;
        while played < moves {
            for lesson in SYLLABUS {
                played += (0..lesson.repeats).map(|_| self.take_lesson(lesson)).sum::<usize>();
            }
        }
    }

    /// The contents of weights.bin: as many of the most used weights as fit in 2 MB.
    pub fn packed_weights(&self) -> Vec<u8> {
        let mut least_visits = 1;
        loop {
            let kept = self.weights.iter().zip(&self.histories).map(|(weight, history)| {
                if history.visits < least_visits {
                    0
                } else {
                    (weight / weights::STEP).round() as i16
                }
            });
            let bytes = weights::pack(&kept.collect::<Vec<_>>());
            if bytes.len() <= MOST_PACKED_BYTES {
                return bytes;
            }
            least_visits += least_visits / 10 + 1;
        }
    }

    fn take_lesson(&mut self, lesson: Lesson) -> usize {
        let mut start = self.deal(Bitboard(0), lesson);
        let mut played = 0;
        loop {
            let mut steps = Vec::new();
            let mut board = self.deal(start, lesson);
            let mut next = self.best_step(board);
            while let Some((step, _)) = next.filter(|_| steps.len() < lesson.most_moves) {
                steps.push(step);
                board = self.deal(step.after, lesson);
                next = self.best_step(board);
            }
            self.learn(&steps, next.map_or(0.0, |(_, worth)| worth));
            played += steps.len();
            if next.is_some() || steps.len() < SHORTEST_RESTART {
                return played;
            }
            start = steps[steps.len() / 2].after;
        }
    }

    /// Walks a game backwards, moving each board's value towards what followed it.
    fn learn(&mut self, steps: &[Step], mut target: f32) {
        for step in steps.iter().rev() {
            let error = target - self.value(step.after);
            let features = features(step.after);
            let features = features.as_flattened();
            for &at in features {
                let history = &mut self.histories[at];
                let rate = if history.magnitude > 0.0 {
                    history.error.abs() / history.magnitude
                } else {
                    1.0
                };
                self.weights[at] += rate * error / features.len() as f32;
                history.error += error;
                history.magnitude += error.abs();
                history.visits = history.visits.saturating_add(1);
            }
            target = step.gain + LAMBDA * target + (1.0 - LAMBDA) * self.value(step.after);
        }
    }

    fn best_step(&self, board: Bitboard) -> Option<(Step, f32)> {
        let moves = self.table.moves(board).into_iter().flatten();
        moves
            .map(|(after, gain)| (Step { after, gain }, gain + self.value(after)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    fn value(&self, board: Bitboard) -> f32 {
        let weights = &self.weights[..WEIGHT_COUNT];
        features(board)
            .iter()
            .map(|&[a, b, c, d]| (weights[a] + weights[b]) + (weights[c] + weights[d]))
            .sum()
    }

    fn deal(&mut self, board: Bitboard, lesson: Lesson) -> Bitboard {
        let exponent = if (self.roll)() % 10 < lesson.fours_in_ten { 2 } else { 1 };
        let mut free = board.free_cells();
        let cell = free.nth((self.roll)() as usize % free.len().max(1));
        cell.map_or(board, |cell| board.with_tile(cell, exponent))
    }
}

#[test]
fn training_learns_and_depends_on_the_seed_alone() {
    let mean_length = |trainer: &mut Trainer| {
        let mut moves = 0;
        for _ in 0..50 {
            let mut board = trainer.deal(Bitboard(0), SYLLABUS[0]);
            while let Some((step, _)) = trainer.best_step(board) {
                board = trainer.deal(step.after, SYLLABUS[0]);
                moves += 1;
            }
        }
        moves / 50
    };
    let train = |seed| {
        let mut trainer = Trainer::new(Seed(seed));
        let untrained = mean_length(&mut trainer);
        trainer.train_round(300_000);
        assert!(mean_length(&mut trainer) > untrained * 3 / 2);
        trainer.packed_weights()
    };
    let first = train(1);
    assert!(first == train(1) && first != train(2));
}
