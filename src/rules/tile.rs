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

    pub const fn from_exponent(exponent: u8) -> Option<Tile> {
        match NonZeroU8::new(exponent) {
            Some(exponent) if exponent.get() <= Tile::MAX.exponent() => Some(Tile(exponent)),
            _ => None,
        }
    }

    pub fn from_value(value: u64) -> Option<Tile> {
        Tile::from_exponent(value.trailing_zeros() as u8).filter(|tile| tile.value() == value)
    }

    pub const fn exponent(self) -> u8 {
        self.0.get()
    }

    pub const fn value(self) -> u64 {
        1 << self.exponent()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Points. A merge earns the value of the tile that it makes.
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
