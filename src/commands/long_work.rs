//! A progress bar, and a Ctrl-C that stops the work but not the report.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::Failure;

pub struct LongWork {
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
}

impl LongWork {
    /// The bar shows only if standard error is a terminal.
    pub fn start(steps: u64, unit: &'static str) -> Result<LongWork, Failure> {
        let interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted)).map_err(Failure::Start)?;
        let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} {msg}, {eta} left");
        let style = style.expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::new(steps).with_style(style).with_message(unit);
        bar.tick();
        Ok(LongWork { bar, interrupted })
    }

    pub fn step_done(&self) {
        self.bar.inc(1);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

impl Drop for LongWork {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
