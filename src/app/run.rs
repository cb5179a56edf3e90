//! Opens the terminal and runs a screen. However that ends, saves and gives the terminal back.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use super::{App, Leave, Session};
use crate::store::Folder;
use crate::term::Terminal;

/// Without a folder, nothing is written.
pub fn run(
    session: Session,
    folder: Option<Folder>,
    first_screen: impl FnOnce(&mut App) -> Result<(), Leave>,
) -> Result<(), String> {
    let terminal =
        Terminal::open(session.profile.extras).map_err(|error| format!("cannot start: {error}"))?;
    let mut app = App::new(session, Box::new(terminal));
    if let Some(folder) = folder {
        app.save_to(folder);
    }

    // A panic's message is held back, or it would vanish with curses' screen.
    let panic_message = Arc::new(OnceLock::new());
    let hook_message = Arc::clone(&panic_message);
    panic::set_hook(Box::new(move |info| {
        hook_message.get_or_init(|| info.to_string());
    }));
    // Quit, a signal and a panic all lead to the same last steps.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| first_screen(&mut app)));
    drop(panic::take_hook());

    let saved = app.close().map_err(|cause| format!("the game was not saved: {cause}"));
    match (panic_message.get(), saved) {
        (None, saved) => saved,
        (Some(message), Ok(())) => Err(format!("{message}\nThis is a bug; the game was saved.")),
        (Some(message), Err(failure)) => Err(format!("{message}\nThis is a bug; {failure}.")),
    }
}
