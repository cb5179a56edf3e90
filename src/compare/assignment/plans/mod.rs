//! Which launches are made, and which keys they type. A plan steers towards what has not been seen
//! yet, and gives no verdict. It may ignore a stop, since the launch has recorded it.

pub mod games;
pub mod idle;
pub mod menus;

type Random = rand::rngs::Xoshiro256PlusPlus;

/// A plan gives up when so many of its launches have crashed, hung or reached a wrong screen.
const MOST_STOPS: usize = 3;
