//! Learns a network's weights by playing: TD(λ) on the boards just after each slide, with
//! temporal-coherence learning rates.
//!
//! Most games start from a board that an earlier game reached, and a lost game restarts near its end. That
//! spends the effort on hard positions. Some games start from the beginning, so openings are learnt too.

use std::marker::PhantomData;

use super::bitboard::{Bitboard, MoveTable};
use super::configs::{Config, EpisodeKind, Start};
use super::features::{Features, logistic};
use super::network::one_move_earlier;
use super::weights;
use crate::rules::{Board, Generator, Seed, Size, Tile, pick_tile};

/// The λ of TD(λ). At 0, a board learns only from the next board's value; at 1, only from how the game ended.
const LAMBDA: f32 = 0.7;
/// Added to a divisor in `update`, so that weights don't change wildly where a value is near 0 or 1.
const DAMPING: f32 = 0.05;
/// A lost game is replayed from this many tenths of the way through, unless it was under `SHORTEST_RESTART`.
const RESTART_TENTHS: usize = 9;
const SHORTEST_RESTART: usize = 20;
/// What is left of each weight's error history when a round starts. Without this fading the
/// learning rates fall towards zero, and progress stalls.
const HISTORY_KEPT: f32 = 0.05;
/// A stretch is a range of tile sums, such as 1024 to 2047. This many stretches have starting boards saved.
const STRETCHES: usize = 33;
const BOARDS_A_STRETCH: usize = 500;
/// Training starts this many times as often in a stretch whose boards hold one more large tile.
const HARDER: f32 = 1.4;
const DROPPED: u32 = u32::MAX;

/// A weight learns fast while its errors agree in sign, and slowly once they cancel.
#[derive(Clone, Copy, Default)]
struct History {
    error: f32,
    magnitude: f32,
    /// How often the weight was used, or `DROPPED`.
    visits: u32,
}

#[derive(Clone, Copy)]
struct TrainingMove<const SIDE: usize> {
    after: Bitboard<SIDE>,
    /// If this move was careless, the one that should have been played.
    instead_of: Option<Bitboard<SIDE>>,
}

pub struct Learner<F, const SIDE: usize, const SHAPES: usize> {
    config: &'static Config,
    table: MoveTable<SIDE>,
    weights: Vec<f32>,
    histories: Vec<History>,
    /// Boards to start from, for each stretch of the game.
    starts: Vec<Vec<Bitboard<SIDE>>>,
    generator: Generator,
    features: PhantomData<F>,
}

impl<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize> Learner<F, SIDE, SHAPES> {
    pub fn new(config: &'static Config, seed: Seed) -> Self {
        Learner {
            config,
            table: MoveTable::get(),
            weights: vec![0.0; F::WEIGHT_COUNT],
            histories: vec![History::default(); F::WEIGHT_COUNT],
            starts: vec![Vec::new(); STRETCHES],
            generator: seed.generator(),
            features: PhantomData,
        }
    }

    /// Learns from at least `moves` moves. `learning_rate` scales every learning rate.
    pub fn train_round(&mut self, moves: usize, learning_rate: f32) {
        for history in &mut self.histories {
            history.error *= HISTORY_KEPT;
            history.magnitude *= HISTORY_KEPT;
        }
        let mut played = 0;
        while played < moves {
            for episode in self.config.episodes {
                for _ in 0..episode.repeats {
                    played += self.run_episode(episode, learning_rate);
                }
            }
        }
    }

    /// Sets the least used weights to 0 for good, until the rest pack into `config.most_bytes`. Training can
    /// go on, and the remaining weights then make up for the dropped ones.
    pub fn prune(&mut self) {
        // Leave 2% spare, because the remaining weights grow with more training and then take more bits.
        let least_visits = self.least_visits_that_fit(self.config.most_bytes / 100 * 98);
        for (weight, history) in self.weights.iter_mut().zip(&mut self.histories) {
            if history.visits < least_visits {
                (*weight, history.visits) = (0.0, DROPPED);
            }
        }
    }

    /// The bytes of the weights file. The least used weights are left out to fit `config.most_bytes`.
    pub fn packed_weights(&self) -> Vec<u8> {
        self.pack(self.least_visits_that_fit(self.config.most_bytes))
    }

    fn least_visits_that_fit(&self, most_bytes: usize) -> u32 {
        let mut least_visits = 1;
        while self.pack(least_visits).len() > most_bytes {
            least_visits += least_visits / 10 + 1;
        }
        least_visits
    }

    fn pack(&self, least_visits: u32) -> Vec<u8> {
        let mut kept = Vec::new();
        for (weight, history) in self.weights.iter().zip(&self.histories) {
            kept.push(if history.visits >= least_visits { *weight } else { 0.0 });
        }
        weights::pack(&kept, self.config.coarseness)
    }

    /// Plays one training game and its restarts, and learns from them. Returns the number of moves played.
    fn run_episode(&mut self, episode: &EpisodeKind, learning_rate: f32) -> usize {
        let odds = episode.rule.weights(&Board::empty(Size::STANDARD));
        let mut start = self.first_board(episode, odds);
        let mut stretch = start.tile_sum() / self.config.stretch_sum;
        let mut played = 0;
        loop {
            let mut steps = Vec::new();
            let mut board = self.deal(start, odds);
            let mut next = self.best_move(board);
            while steps.len() < episode.most_moves {
                let Some(best) = next else { break };
                let step = self.perhaps_careless(board, best, episode);
                steps.push(step);
                if steps.len() % 16 == 0 && episode.careless_in_100 == 0 {
                    self.note_stretch(step.after, &mut stretch);
                }
                board = self.deal(step.after, odds);
                next = self.best_move(board);
            }
            self.learn(&steps, next, learning_rate);
            played += steps.len();
            if next.is_some() || steps.len() < SHORTEST_RESTART {
                return played;
            }
            start = steps[steps.len() * RESTART_TENTHS / 10].after;
        }
    }

    fn first_board(&mut self, episode: &EpisodeKind, odds: &[(Tile, u32)]) -> Bitboard<SIDE> {
        let stretch = match episode.start {
            Start::NewGame => 0,
            Start::Anywhere => self.choose_stretch(),
        };
        if stretch == 0 {
            return match self.config.first_tile {
                Some(tile) => self.deal(Bitboard(0), &[(tile, 1)]),
                None => self.deal(Bitboard(0), odds),
            };
        }
        let boards = &self.starts[stretch];
        boards[self.generator.next() as usize % boards.len()]
    }

    /// Chooses where a game starts: in the opening, or in a stretch that some game has reached.
    /// Hard stretches are chosen more often. Each 1 in the binary form of a stretch's number stands
    /// for a large tile that takes up a cell.
    fn choose_stretch(&mut self) -> usize {
        loop {
            let stretch = self.generator.next() as usize % STRETCHES;
            let tiles_fewer = STRETCHES.ilog2() - stretch.count_ones();
            let is_taken = self.generator.next() as f32 / u32::MAX as f32
                <= HARDER.powi(-(tiles_fewer as i32));
            if is_taken && (stretch == 0 || !self.starts[stretch].is_empty()) {
                return stretch;
            }
        }
    }

    /// If the game has just entered a new stretch, saves the board for later games to start from.
    fn note_stretch(&mut self, board: Bitboard<SIDE>, last_stretch: &mut usize) {
        let stretch = board.tile_sum() / self.config.stretch_sum;
        if stretch <= *last_stretch || stretch >= STRETCHES {
            return;
        }
        *last_stretch = stretch;
        let boards = &mut self.starts[stretch];
        if boards.len() < BOARDS_A_STRETCH {
            boards.push(board);
        } else {
            boards[self.generator.next() as usize % BOARDS_A_STRETCH] = board;
        }
    }

    /// Sometimes plays a random move, not `best`, so that training sees the untidy boards that people reach.
    fn perhaps_careless(
        &mut self,
        board: Bitboard<SIDE>,
        best: Bitboard<SIDE>,
        episode: &EpisodeKind,
    ) -> TrainingMove<SIDE> {
        if episode.careless_in_100 > 0 && self.generator.next() % 100 < episode.careless_in_100 {
            match self.table.moves(board)[self.generator.next() as usize % 4] {
                Some(after) if after != best => {
                    return TrainingMove { after, instead_of: Some(best) };
                }
                _ => {}
            }
        }
        TrainingMove { after: best, instead_of: None }
    }

    /// Walks a game backwards, moving each board's value towards what followed it. `next` is the
    /// move after the last, or none if the game was lost.
    fn learn(
        &mut self,
        steps: &[TrainingMove<SIDE>],
        next: Option<Bitboard<SIDE>>,
        learning_rate: f32,
    ) {
        let mut target = match next {
            Some(after) => one_move_earlier(logistic(self.sum_in_order(after))),
            None => 0.0,
        };
        for step in steps.iter().rev() {
            let mut value = self.update(step.after, target, learning_rate);
            match step.instead_of {
                // After a random move, the earlier boards learn from the best move's value instead.
                Some(best) => value = logistic(self.sum_in_order(best)),
                None => value += LAMBDA * (target - value),
            }
            target = one_move_earlier(value);
        }
    }

    /// Adds a board's weights one by one. Another order would round differently and change the trained file.
    fn sum_in_order(&self, board: Bitboard<SIDE>) -> f32 {
        let mut sum = 0.0;
        for &at in F::of(board).as_flattened() {
            sum += self.weights[at];
        }
        sum
    }

    /// Adjusts the weights so that the board's value moves towards `target`, and returns the new value.
    fn update(&mut self, board: Bitboard<SIDE>, target: f32, learning_rate: f32) -> f32 {
        let features = F::of(board);
        let features = features.as_flattened();
        let mut sum = self.sum_in_order(board);
        // Dividing by the logistic's slope turns the error in the value into an error in the sum of weights.
        let value = logistic(sum);
        let error = (target - value) / (value * (1.0 - value) + DAMPING);
        // Few histories are in the cache. A short loop lets the processor fetch them all at once.
        for &at in features {
            let visits = &mut self.histories[at].visits;
            *visits += u32::from(*visits < DROPPED - 1);
        }
        for &at in features {
            let history = &mut self.histories[at];
            if history.visits == DROPPED {
                continue;
            }
            let rate =
                if history.magnitude > 0.0 { history.error.abs() / history.magnitude } else { 1.0 };
            history.error += error;
            history.magnitude += error.abs();
            let change = learning_rate * rate * error / features.len() as f32;
            self.weights[at] += change;
            sum += change;
        }
        logistic(sum)
    }

    /// The board after the best slide, or none if the game is lost.
    fn best_move(&self, board: Bitboard<SIDE>) -> Option<Bitboard<SIDE>> {
        let mut best = None;
        let mut highest = f32::NEG_INFINITY;
        for after in self.table.moves(board).into_iter().flatten() {
            let sum = self.sum(after);
            if sum > highest {
                (best, highest) = (Some(after), sum);
            }
        }
        best
    }

    /// Adds up a board's weights. Keeping a separate sum for each shape lets the processor do
    /// several additions at once.
    fn sum(&self, board: Bitboard<SIDE>) -> f32 {
        let weights = &self.weights[..F::WEIGHT_COUNT];
        let mut sums = [0.0; SHAPES];
        for indices in F::of(board) {
            for (sum, at) in sums.iter_mut().zip(indices) {
                *sum += weights[at];
            }
        }
        sums.iter().sum()
    }

    fn deal(&mut self, board: Bitboard<SIDE>, odds: &[(Tile, u32)]) -> Bitboard<SIDE> {
        let tile = pick_tile(odds, self.generator.next());
        let mut free = board.free_cells();
        let cell = free.nth(self.generator.next() as usize % free.len());
        board.with_tile(cell.expect("the place is below the count"), tile.exponent())
    }
}

#[test]
fn training_learns_and_depends_on_the_seed_alone() {
    let config = &super::configs::PLAY_3X3;
    let odds = config.episodes[0].rule.weights(&Board::empty(Size::STANDARD));
    let mean_length = |learner: &mut Learner<super::features::Play3x3, 3, 4>| {
        let mut moves = 0;
        for _ in 0..100 {
            let mut board = learner.deal(Bitboard(0), odds);
            while let Some(after) = learner.best_move(board) {
                board = learner.deal(after, odds);
                moves += 1;
            }
        }
        moves / 100
    };
    let train = |seed| {
        let mut learner = Learner::new(config, Seed(seed));
        let untrained = mean_length(&mut learner);
        learner.train_round(500_000, 1.0);
        assert!(mean_length(&mut learner) > untrained * 3 / 2);
        learner.packed_weights()
    };
    let first = train(1);
    assert!(first == train(1) && first != train(2));
}
