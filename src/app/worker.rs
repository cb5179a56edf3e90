//! The one thread that runs the solver, so that keys are answered meanwhile.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::{io, thread};

pub type Job = Box<dyn FnOnce() + Send>;

/// Runs each job that is sent to it, and then calls `wake`. A new job replaces one that is still
/// waiting, since a screen wants only the answer that it asked for last.
pub fn spawn_worker(wake: impl Fn() + Send + 'static) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::Builder::new().spawn(move || {
        while let Ok(job) = jobs.recv() {
            let latest = jobs.try_iter().last().unwrap_or(job);
            // A job that panics drops its channel, which tells the screen that is waiting for it.
            let _ = panic::catch_unwind(AssertUnwindSafe(latest));
            wake();
        }
    })?;
    Ok(sender)
}

#[test]
fn of_the_jobs_that_come_during_another_only_the_last_is_run() {
    let (events, log) = mpsc::channel();
    let (finish, may_finish) = mpsc::channel::<()>();
    let worker = spawn_worker(|| {}).unwrap();
    let job = |number: u32| -> Job {
        let events = events.clone();
        Box::new(move || events.send(number).unwrap())
    };
    let first = job(0);
    let long_job = move || {
        first();
        let _ = may_finish.recv();
    };
    worker.send(Box::new(long_job)).unwrap();
    assert_eq!(log.recv(), Ok(0));
    for number in 1..=100 {
        worker.send(job(number)).unwrap();
    }
    drop((finish, worker, events));
    assert_eq!(log.into_iter().collect::<Vec<_>>(), [100]);
}
