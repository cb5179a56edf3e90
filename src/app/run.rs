//! Opens the terminal and runs a screen. However that ends, saves and gives the terminal back.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use super::console::RealConsole;
use super::{App, Leave};
use crate::session::Setup;
use crate::store::{Folder, NotSaved, Stored};

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("cannot start: {0}")]
    Start(#[from] io::Error),
    #[error(transparent)]
    NotSaved(NotSaved),
    #[error("{0}\nThis is a bug; the game was saved.")]
    Panic(String),
    #[error("{0}\nThis is a bug; {1}.")]
    PanicAndNotSaved(String, NotSaved),
}

/// Returns any messages about files that came too late to be shown. If `folder` is None, nothing is saved.
pub fn run(
    setup: Setup,
    stored: Stored,
    folder: Option<Folder>,
    first_screen: impl FnOnce(&mut App) -> Result<(), Leave>,
) -> Result<Vec<String>, RunError> {
    let mut app = App::new(Box::new(RealConsole::open(setup.mode)?), setup, stored, folder);

    // A panic's message is stored for later. If printed now, it would vanish when curses restores the screen.
    let panic_message = Arc::new(OnceLock::new());
    let hook_message = Arc::clone(&panic_message);
    panic::set_hook(Box::new(move |info| {
        hook_message.get_or_init(|| info.to_string());
    }));
    // Quit, a signal and a panic all lead to the same last steps.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| first_screen(&mut app)));
    drop(panic::take_hook());

    // Saving comes first, because a terminal that has stalled could hold up what follows.
    let saved = app.session.flush_and_archive();
    let notices = app.session.take_notices();
    drop(app);
    match (panic_message.get().cloned(), saved) {
        (None, saved) => saved.map(|()| notices).map_err(RunError::NotSaved),
        (Some(message), Ok(())) => Err(RunError::Panic(message)),
        (Some(message), Err(cause)) => Err(RunError::PanicAndNotSaved(message, cause)),
    }
}
