//! Saves on a thread of its own, because a synced write takes several frames. The thread keeps its
//! own time, so a terminal that blocks the game can't hold up a save.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::{Changes, Folder, save_format};

/// Keys come in bursts, so a save waits this long for more of them.
const PLAYERS_GAP: Duration = Duration::from_millis(300);
/// About 110 MB an hour, before the file system adds its own share.
const AUTOMATIC_BYTES_A_SECOND: f64 = 30_000.0;
/// What a write costs beyond its text: a block of the disk, for each file of a shared folder.
const BYTES_A_WRITE: usize = 3 * 4096;
const RETRY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// The player did something.
    Soon,
    /// The game moved by itself. The longer it is, the less often it is saved.
    Unhurried,
}

#[derive(Default)]
struct Queue {
    changes: Changes,
    due: Option<Instant>,
    /// Why the last write failed.
    failure: Option<String>,
    is_closed: bool,
}

struct Shared {
    queue: Mutex<Queue>,
    queue_changed: Condvar,
    /// Held for the length of a write.
    folder: Mutex<Folder>,
}

pub struct Writer {
    path: PathBuf,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

/// A panic elsewhere is no reason not to save.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    /// Until [`Writer::start`], it writes only when told to.
    pub fn new(folder: Folder) -> Writer {
        let path = folder.path().into();
        let queue = Queue { due: Some(Instant::now() + PLAYERS_GAP), ..Queue::default() };
        let shared = Arc::new(Shared {
            queue: Mutex::new(queue),
            queue_changed: Condvar::new(),
            folder: Mutex::new(folder),
        });
        Writer { path, shared, thread: None }
    }

    pub fn has_started(&self) -> bool {
        self.thread.is_some()
    }

    /// `wake` is called whenever saving starts or stops failing.
    pub fn start(&mut self, wake: impl Fn() + Send + 'static) {
        let shared = Arc::clone(&self.shared);
        let started = thread::Builder::new().spawn(move || {
            while shared.wait_until_due() {
                let old_failure = lock(&shared.queue).failure.clone();
                if shared.write().err() != old_failure {
                    wake();
                }
            }
        });
        match started {
            Ok(thread) => self.thread = Some(thread),
            Err(error) => lock(&self.shared.queue).failure = Some(error.to_string()),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.path
    }

    pub fn send(&self, changes: Changes, urgency: Urgency) {
        let due = Instant::now() + gap(&changes, urgency);
        let mut queue = lock(&self.shared.queue);
        queue.changes.absorb(changes);
        if queue.due.is_none_or(|old| due < old) {
            queue.due = Some(due);
            self.shared.queue_changed.notify_one();
        }
    }

    pub fn failure(&self) -> Option<String> {
        lock(&self.shared.queue).failure.clone()
    }

    /// Writes all that was sent, and returns when it is on the disk or has failed.
    pub fn write_now(&self) -> Result<(), String> {
        self.shared.write()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        lock(&self.shared.queue).is_closed = true;
        self.shared.queue_changed.notify_one();
        // The folder's lock goes with the thread. A panic there has been reported already.
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

pub(super) fn gap(changes: &Changes, urgency: Urgency) -> Duration {
    match (urgency, &changes.save) {
        (Urgency::Unhurried, Some(save)) => {
            let bytes = save_format::longest_length(save) + BYTES_A_WRITE;
            Duration::from_secs_f64(bytes as f64 / AUTOMATIC_BYTES_A_SECOND)
        }
        _ => PLAYERS_GAP,
    }
}

impl Shared {
    /// False once the writer is gone.
    fn wait_until_due(&self) -> bool {
        let mut queue = lock(&self.queue);
        while !queue.is_closed {
            let wait = match queue.due {
                Some(due) if due <= Instant::now() => return true,
                Some(due) => due.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            let woken = self.queue_changed.wait_timeout(queue, wait);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        false
    }

    fn write(&self) -> Result<(), String> {
        let mut folder = lock(&self.folder);
        let mut queue = lock(&self.queue);
        folder.waiting.absorb(mem::take(&mut queue.changes));
        queue.due = None;
        drop(queue);

        let result = folder.flush();
        let mut queue = lock(&self.queue);
        queue.failure = result.clone().err();
        if result.is_err() && queue.due.is_none() {
            queue.due = Some(Instant::now() + RETRY);
            self.queue_changed.notify_one();
        }
        result
    }
}
