//! What the commands' JSON has in common.

use std::io::{self, Write};

use curses_2048::rules::Direction;
use serde::Serialize;

/// One value for each direction. It is null in the JSON if that move is blocked.
#[derive(Serialize)]
pub struct ByDirection<T> {
    up: Option<T>,
    left: Option<T>,
    down: Option<T>,
    right: Option<T>,
}

impl<T> ByDirection<T> {
    pub fn new(value: impl Fn(Direction) -> Option<T>) -> ByDirection<T> {
        let [up, left, down, right] = Direction::ALL.map(value);
        ByDirection { up, left, down, right }
    }
}

pub fn print(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Rounds to `decimals` places, so that the JSON doesn't suggest more precision than there is.
pub fn rounded(number: f32, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (f64::from(number) * scale).round() / scale
}
