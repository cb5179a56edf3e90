//! A progress bar for long commands. Ctrl-C stops the work, and the results so far are still printed.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::interrupt::catch_signals;

pub struct LongWork {
    bar: ProgressBar,
}

impl LongWork {
    /// The bar shows only if standard error is a terminal.
    pub fn start(steps: u64, unit: &'static str) -> Result<LongWork, Failure> {
        catch_signals().map_err(Failure::Start)?;
        let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} {msg}, {elapsed} so far");
        let style = style.expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::new(steps).with_style(style).with_message(unit);
        bar.enable_steady_tick(Duration::from_secs(1));
        Ok(LongWork { bar })
    }

    /// Takes the bar off the screen while something is printed.
    pub fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn step_done(&self) {
        self.bar.inc(1);
    }
}

impl Drop for LongWork {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
