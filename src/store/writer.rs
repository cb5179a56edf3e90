//! Saves on a thread of its own, because a synced write takes several frames.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, thread};

use super::{Changes, Folder};

const RETRY: Duration = Duration::from_secs(2);

pub struct Writer {
    changes: mpsc::Sender<Changes>,
    reports: mpsc::Receiver<Result<(), String>>,
    thread: thread::JoinHandle<Result<(), String>>,
}

impl Writer {
    /// `wake` is called whenever there is a new report.
    pub fn start(mut folder: Folder, wake: impl Fn() + Send + 'static) -> io::Result<Writer> {
        let (changes, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let mut reported = Ok(());
            loop {
                let result = folder.flush();
                if result != reported {
                    reported = result;
                    let _ = outbox.send(reported.clone());
                    wake();
                }
                match inbox.recv_timeout(if reported.is_ok() { Duration::MAX } else { RETRY }) {
                    Ok(first) => {
                        [first].into_iter().chain(inbox.try_iter()).for_each(|c| folder.queue(c))
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return folder.flush(),
                }
            }
        })?;
        Ok(Writer { changes, reports, thread })
    }

    pub fn send(&self, changes: Changes) {
        // The thread outlives the sender unless it panicked, which `finish` passes on.
        let _ = self.changes.send(changes);
    }

    /// How saving stands, if that has changed since the last call.
    pub fn report(&self) -> Option<Result<(), String>> {
        self.reports.try_iter().last()
    }

    /// Waits until everything sent has been written, or has failed.
    pub fn finish(self) -> Result<(), String> {
        drop(self.changes);
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
