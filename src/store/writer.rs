//! Saves on a thread of its own, because a synced write takes several frames. The thread has its own timer,
//! so a save is made even while a stalled terminal blocks the main thread.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use curses_2048::rules::Game;

use super::error::{DataKind, NotSaved};
use super::{Changes, Folder, StoreError, save_format};
use crate::player::history;

/// Keys come in bursts, so a save waits this long for more of them.
const USUAL_DELAY: Duration = Duration::from_millis(300);
const RETRY_DELAY: Duration = Duration::from_secs(2);
/// How fast automatic moves may write to the disk: about 110 MB an hour.
const AUTOMATIC_BYTES_A_SECOND: f64 = 30_000.0;
/// What one save costs besides its text: a disk block for each file that it may write.
const BYTES_A_WRITE: usize = 6 * 4096;
/// Each message may hold a whole game, so a disk that hangs must not let them pile up.
const MOST_MESSAGES: usize = 256;

pub type SaveStatus = Result<(), NotSaved>;

struct FlushResult {
    status: SaveStatus,
    notices: Vec<String>,
    unsaved_games: Vec<Arc<Game>>,
}

enum Request {
    Change(Box<Changes>),
    FlushSoon,
    /// Write now. The thread drops the sender when it has finished, which wakes the caller.
    Flush(Sender<()>),
    Close,
}

pub struct Writer {
    path: PathBuf,
    messages: SyncSender<Request>,
    reports: Receiver<FlushResult>,
    /// The latest report, plus any earlier notices that the player has not been shown yet.
    latest: FlushResult,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    /// `wake` is called when there is something to show: a notice, a failure, or the end of a failure.
    pub fn spawn(folder: Folder, wake: impl Fn() + Send + 'static) -> Writer {
        let (messages, inbox) = mpsc::sync_channel(MOST_MESSAGES);
        let (outbox, reports) = mpsc::channel();
        let path = folder.path().into();
        let thread = thread::Builder::new().spawn(move || run(folder, &inbox, &outbox, wake)).ok();
        let latest = FlushResult { status: Ok(()), notices: Vec::new(), unsaved_games: Vec::new() };
        Writer { path, messages, reports, latest, thread }
    }

    pub fn folder(&self) -> &Path {
        &self.path
    }

    pub fn send(&mut self, changes: Changes) {
        self.post(Request::Change(Box::new(changes)));
    }

    /// Automatic moves are saved after a long delay. This cuts that delay short.
    pub fn flush_soon(&mut self) {
        self.post(Request::FlushSoon);
    }

    /// Writes all that was sent, and returns when it is on the disk or has failed.
    pub fn flush(&mut self) -> SaveStatus {
        let (done, wait) = mpsc::channel();
        self.post(Request::Flush(done));
        let _ = wait.recv();
        self.status()
    }

    /// Whether the most recent write succeeded.
    pub fn status(&mut self) -> SaveStatus {
        self.read_reports();
        self.latest.status.clone()
    }

    /// What the player should be told. Each notice is given once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.read_reports();
        mem::take(&mut self.latest.notices)
    }

    /// The games that the most recent write failed to put in the games folder, oldest first.
    pub fn unsaved_games(&mut self) -> &[Arc<Game>] {
        self.read_reports();
        &self.latest.unsaved_games
    }

    fn read_reports(&mut self) {
        for report in self.reports.try_iter() {
            let earlier = mem::replace(&mut self.latest, report);
            self.latest.notices.splice(..0, earlier.notices);
        }
    }

    fn post(&mut self, message: Request) {
        if self.messages.send(message).is_err() {
            self.read_reports();
            let cause = Arc::new(StoreError::WriterGone);
            self.latest.status = Err(NotSaved { part: DataKind::Save, cause });
        }
    }
}

impl Drop for Writer {
    /// Waits for the thread to end, because the thread holds the folder's lock.
    fn drop(&mut self) {
        self.post(Request::Close);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn run(
    mut folder: Folder,
    inbox: &Receiver<Request>,
    outbox: &Sender<FlushResult>,
    wake: impl Fn(),
) {
    let mut due = Some(Instant::now() + USUAL_DELAY);
    let mut is_failing = false;
    loop {
        let message = match due.map(|due| due.checked_duration_since(Instant::now())) {
            None => inbox.recv().map_err(RecvTimeoutError::from),
            Some(Some(wait)) => inbox.recv_timeout(wait),
            Some(None) => Err(RecvTimeoutError::Timeout),
        };
        // `flush` waits until its sender is dropped, so `_done` is kept until the write has ended.
        let _done = match message {
            Ok(Request::Change(changes)) => {
                let latest = Instant::now() + delay(&changes);
                due = Some(due.map_or(latest, |due| due.min(latest)));
                folder.queue(*changes);
                continue;
            }
            Ok(Request::FlushSoon) => {
                due = due.map(|due| due.min(Instant::now() + USUAL_DELAY));
                continue;
            }
            Ok(Request::Flush(done)) => Some(done),
            Err(RecvTimeoutError::Timeout) => None,
            Ok(Request::Close) | Err(RecvTimeoutError::Disconnected) => return,
        };
        let status = folder.flush();
        let was_failing = is_failing;
        is_failing = status.is_err();
        due = is_failing.then(|| Instant::now() + RETRY_DELAY);
        let has_news = is_failing || was_failing || !folder.notices.is_empty();
        let _ = outbox.send(FlushResult {
            status,
            notices: mem::take(&mut folder.notices),
            unsaved_games: folder
                .pending
                .archived
                .iter()
                .map(|kept| Arc::clone(&kept.game))
                .collect(),
        });
        if has_news {
            wake();
        }
    }
}

/// How long changes may wait to be written. After an automatic move, a longer game waits longer.
pub(super) fn delay(changes: &Changes) -> Duration {
    let game: Option<&Game> = changes.save.as_ref().and_then(|save| save.game.as_deref());
    match game {
        Some(game) if history::last_move_was_automatic(game) && changes.archived.is_empty() => {
            let bytes = save_format::longest_length(game) + BYTES_A_WRITE;
            Duration::from_secs_f64(bytes as f64 / AUTOMATIC_BYTES_A_SECOND)
        }
        _ => USUAL_DELAY,
    }
}
