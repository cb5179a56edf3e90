//! Whether a program waits for keys in a busy loop. If so, its timer may count processor time.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::compare::emulator::Emulator;
use crate::compare::pty::Process;

const SAMPLE_TIME: Duration = Duration::from_millis(400);
/// A program is in a busy loop if it uses more than this fraction of the processor time that one would get.
const LEAST_PART: f32 = 0.5;

/// Kills the program, and says whether it was in a busy loop during `idle_time`, when it got no keys. Its
/// processor time is divided by that time only, since it may have slept in its menu. A loaded machine gives
/// every process less time, so the result is compared with a busy loop that we run now.
pub fn never_sleeps(mut terminal: Emulator, idle_time: Duration) -> bool {
    let share = terminal.kill().div_duration_f32(idle_time);
    share > LEAST_PART * share_of_busy_loop().unwrap_or(1.0)
}

/// The fraction of a processor that a busy loop gets right now. None if the loop can't be started.
fn share_of_busy_loop() -> Option<f32> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "while :; do :; done"]);
    let mut process = Process::start(command, (80, 24), true).ok()?;
    let started_at = Instant::now();
    thread::sleep(SAMPLE_TIME);
    let time_alive = started_at.elapsed();
    Some(process.kill()?.processor_time.div_duration_f32(time_alive))
}
