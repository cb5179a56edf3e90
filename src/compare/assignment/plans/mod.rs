//! Which launches are made, and which keys they type. A plan steers towards what has not been seen
//! yet, and gives no verdict. It may ignore a stop, since the launch has recorded it.

pub mod games;
pub mod idle;
pub mod menus;

use super::trial::Trial;
use crate::compare::stop::Stop;

type Random = rand::rngs::Xoshiro256PlusPlus;

/// A plan gives up when so many of its launches have crashed, hung or gone astray.
const MOST_STOPS: usize = 3;

/// Starts a piece of work again whenever a busy machine spoils it, while there is time.
fn retry_if_busy<T>(trial: &Trial, mut work: impl FnMut() -> Result<T, Stop>) -> Result<T, Stop> {
    loop {
        match work() {
            Err(Stop::Busy) if trial.may_launch() => {}
            result => return result,
        }
    }
}
