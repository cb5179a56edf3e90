//! A plan is a function that launches the program and chooses keys, to test what is still untested. It gives
//! no verdict. It may ignore a `Stop` error, since the launch has recorded it for the judge.

pub mod games;
pub mod idle;
pub mod menus;

type Random = rand::rngs::Xoshiro256PlusPlus;

/// A plan gives up when this many of its launches have crashed, hung or reached a wrong screen.
const MOST_STOPS: usize = 3;
