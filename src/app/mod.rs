//! What all screens share: the event loop, the key tables and the solver's thread.

pub mod bindings;
mod console;
mod event_loop;
mod input;
mod keyboard;
mod run;
mod worker;

#[cfg(test)]
pub use console::Waker;
pub use console::{Console, Now};
pub use event_loop::{App, Input, Leave};
pub use input::Word;
pub use run::{RunError, run};
#[cfg(test)]
pub use worker::Job;
