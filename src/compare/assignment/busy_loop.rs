//! Whether a program waits for keys in a busy loop. If so, its timer may count processor time.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::compare::emulator::Emulator;
use crate::compare::pty::Process;

const SAMPLE_TIME: Duration = Duration::from_millis(400);
/// A program that sleeps between its frames uses less than this part of what a busy loop gets.
const LEAST_PART: f32 = 0.5;

/// Kills a program that was left alone in a game for `idle_time`. The rest of its life doesn't count,
/// since it may have slept in its menu. A busy machine gives it less processor time, so that time is
/// compared with what a busy loop of our own gets now.
pub fn never_sleeps(mut terminal: Emulator, idle_time: Duration) -> bool {
    let share = terminal.kill().div_duration_f32(idle_time);
    share > LEAST_PART * share_of_busy_loop().unwrap_or(1.0)
}

/// The part of the time for which it has a processor. None if it can't be started.
fn share_of_busy_loop() -> Option<f32> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "while :; do :; done"]);
    let mut process = Process::start(command, (80, 24), true).ok()?;
    let started_at = Instant::now();
    thread::sleep(SAMPLE_TIME);
    let time_alive = started_at.elapsed();
    Some(process.kill()?.processor_time.div_duration_f32(time_alive))
}
