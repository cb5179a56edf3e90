//! What every screen stands on: the event loop, the shared state, the profile and the keys.

pub mod bindings;
mod console;
mod event_loop;
mod input;
mod keyboard;
mod profile;
mod run;
mod session;

#[cfg(test)]
pub use console::Waker;
pub use console::{Console, Now};
pub use event_loop::{App, Input, Leave};
pub use input::{InputStyle, Word};
pub use profile::{Item, Profile};
pub use run::run;
pub use session::Session;
