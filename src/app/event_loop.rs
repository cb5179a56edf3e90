//! Draw, save, wait, act; and however that ends, save and give the terminal back.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use chrono::Local;

use super::{App, Now};
use crate::store::{Folder, Writer};
use crate::term::{Event, Terminal};

/// Keys come in bursts, and each save is synced. A kill loses this much play, and one write.
const SAVE_GAP: Duration = Duration::from_millis(300);

fn now() -> Now {
    // In this order, a wait for the next second can't end just short of it.
    let wall = Local::now().naive_local();
    Now { instant: Instant::now(), wall }
}

/// Runs until the player leaves. Without a folder, nothing is written.
pub fn run(mut app: App, folder: Option<Folder>) -> Result<(), String> {
    let cannot_start = |error| format!("cannot start: {error}");
    let mut terminal = Terminal::open(app.session.profile.mouse).map_err(cannot_start)?;
    terminal.define_colours(app.palette(terminal.colours()).definitions);
    let start_writer = |folder| Writer::start(folder, terminal.waker()?);
    let writer = folder.map(start_writer).transpose().map_err(cannot_start)?;

    // A panic's message is held back, or it would vanish with curses' screen.
    let panic_message = Arc::new(OnceLock::new());
    let hook_message = Arc::clone(&panic_message);
    panic::set_hook(Box::new(move |info| drop(hook_message.set(info.to_string()))));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| {
        event_loop(&mut app, &mut terminal, writer.as_ref())
    }));
    drop(panic::take_hook());

    // Saving comes first: a terminal that has stalled could hold up everything after it.
    let saved = writer.map_or(Ok(()), |writer| {
        save(&mut app, Some(&writer));
        writer.finish().map_err(|cause| format!("the game was not saved: {cause}"))
    });
    drop(terminal);
    panic_message.get().map_or(saved.clone(), |message| {
        Err(format!(
            "{message}\nThis is a bug; {}.",
            saved.err().unwrap_or("the game was saved".into())
        ))
    })
}

fn event_loop(app: &mut App, terminal: &mut Terminal, writer: Option<&Writer>) {
    let mut next_save = Instant::now();
    while app.is_running() {
        if let Some(report) = writer.and_then(Writer::report) {
            app.session.save_failure = report.err();
        }
        let frame_time = now();
        app.tick(frame_time);
        terminal.show(app.draw(terminal.extent(), terminal.colours(), frame_time));

        if app.session.has_changes() && frame_time.instant >= next_save {
            save(app, writer);
            next_save = frame_time.instant + SAVE_GAP;
        }
        let save_at = app.session.has_changes().then_some(next_save);
        let mut events =
            VecDeque::from(terminal.wait(app.wake_at(frame_time).into_iter().chain(save_at).min()));
        while let Some(event) = events.pop_front() {
            match event {
                Event::Key(key) => app.key(key, now()),
                Event::Suspend => {
                    save(app, writer);
                    events.extend(terminal.suspend());
                }
                Event::Resumed => app.restart_timers(now()),
                Event::Leave => return,
            }
        }
    }
}

fn save(app: &mut App, writer: Option<&Writer>) {
    let changes = app.session.take_changes();
    if let Some(writer) = writer {
        writer.send(changes);
    }
}
