//! Tiles and points.

use std::num::NonZeroU8;
use std::{fmt, ops};

/// A power of two, kept as its exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU8);

impl Tile {
    /// The tile that wins the game.
    pub const GOAL: Tile = Tile::from_exponent(11).unwrap();
    /// Far beyond any game. Two of these don't merge, so no sum can overflow.
    pub const MAX: Tile = Tile(NonZeroU8::new(44).unwrap());

    /// The tile 2 to this power. None for 0, and beyond [`Tile::MAX`].
    pub const fn from_exponent(exponent: u8) -> Option<Tile> {
        match NonZeroU8::new(exponent) {
            Some(exponent) if exponent.get() <= Tile::MAX.exponent() => Some(Tile(exponent)),
            _ => None,
        }
    }

    /// None unless the value is a power of two from 2 to [`Tile::MAX`].
    pub fn from_value(value: u64) -> Option<Tile> {
        if value.is_power_of_two() { Tile::from_exponent(value.ilog2() as u8) } else { None }
    }

    /// 1 for a 2, 2 for a 4, and so on.
    pub const fn exponent(self) -> u8 {
        self.0.get()
    }

    /// The number on the tile.
    pub const fn value(self) -> u64 {
        1 << self.exponent()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Points. A merge earns the value of the tile that it makes. A sum stops at `u64::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub u64);

impl ops::Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
