//! Which tiles the C program should deal. It seeds from the clock, so any second of its launch
//! may be the seed; each tile that appears rules out the wrong ones.
#![allow(unsafe_code)]

use std::ops::RangeInclusive;
use std::sync::Mutex;

/// How many results of `rand` are computed for each seed. No test uses this many.
const ROLLS: usize = 4000;

pub struct Dealer {
    /// What `rand` returns after each seed that is still possible.
    streams: Vec<Vec<usize>>,
    dealt: usize,
}

/// The clock as the C program reads it, which can lag Rust's by a moment.
pub fn c_time() -> i64 {
    // SAFETY: `time` accepts a null pointer.
    unsafe { libc::time(std::ptr::null_mut()) }
}

impl Dealer {
    pub fn new(seeds: RangeInclusive<i64>) -> Dealer {
        static GENERATOR: Mutex<()> = Mutex::new(());
        let _alone = GENERATOR.lock();
        let mut streams = Vec::new();
        for seed in seeds {
            // SAFETY: the lock keeps other threads away from libc's generator.
            unsafe { libc::srand(seed as u32) };
            // SAFETY: as above.
            streams.push((0..ROLLS).map(|_| unsafe { libc::rand() } as usize).collect());
        }
        Dealer { streams, dealt: 0 }
    }

    /// The board after the next `count` tiles. Only the seeds that lead to the board `seen` are kept; if
    /// none does, all are kept, and the result differs from `seen`.
    pub fn deal(&mut self, board: [i64; 16], count: usize, seen: [i64; 16]) -> [i64; 16] {
        let first = self.dealt;
        let dealt_from = |stream: &Vec<usize>| {
            let mut cells = board;
            // A tile takes two results of `rand`: first its value, and then its cell.
            for rolls in stream.chunks(2).skip(first).take(count) {
                let free: Vec<usize> = (0..16).filter(|&nth| cells[nth] == 0).collect();
                cells[free[rolls[1] % free.len()]] = if rolls[0] % 2 == 0 { 2 } else { 4 };
            }
            cells
        };
        if self.streams.iter().any(|stream| dealt_from(stream) == seen) {
            self.streams.retain(|stream| dealt_from(stream) == seen);
        }
        self.dealt += count;
        dealt_from(&self.streams[0])
    }
}
