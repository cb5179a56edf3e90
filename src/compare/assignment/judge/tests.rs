//! Made-up observations, on which the modules below test the judge with no program running.

mod endings;
mod faults;
mod not_reached;

use std::time::Duration;

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};

use super::{Tally, judge};
use crate::compare::assignment::message::{Message, UsualText};
use crate::compare::assignment::observation::*;
use crate::compare::assignment::rules::slide_cells;
use crate::compare::cells::Cells;
use crate::compare::emulator::{Rows, Screenshot};
use crate::compare::stop::Stop;
use crate::compare::{Check, Report, Screens, Suite, Verdict, to_text};

/// Left is legal and scores 16. Up is blocked.
const OPEN: &str = "8 8 16 0";
const OPEN_AFTER_LEFT: &str = "16 16 0 2";
/// Left and right merge the 8s. Up and down are blocked.
const FULL: &str = "8 8 16 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
const NEARLY_LOST: &str = "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
const LOST: &str = "8 16 32 2 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
/// Left frees two cells. Up frees one, and scores more.
const TEMPTING: &str = "2 2 4 4 / 64 0 0 0 / 64 0 0 0";

/// Cells that are not given are empty.
fn cells(text: &str) -> Cells {
    let mut numbers = text.split_whitespace().flat_map(str::parse);
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

fn rows(text: &str) -> Rows {
    text.lines().map(|line| line.chars().collect()).collect()
}

/// A step after which each of these boards was shown for a second. "" is a screen with no board.
fn step(action: Action, before: &str, shown: &[&str]) -> Step {
    let before = Before { cells: cells(before), score: Some(0), certainty: Certainty::Settled };
    let gain = match action {
        Action::Move(direction) => {
            slide_cells(&before.cells, direction).map_or(0, |slid| slid.gain)
        }
        _ => 0,
    };
    let screen = Screenshot { text: "the screen".into(), size: (80, 24) };
    let mut step = Step { is_settled: true, screen, ..Step::new(action, before) };
    for text in shown {
        let cells = (!text.is_empty()).then(|| cells(text));
        step.result = Frame { cells, score: Some(gain), new_text: NewText::None };
        step.frames.push(Shown { frame: step.result, time: Duration::from_secs(1) });
        step.end_screen.has_board = cells.is_some();
    }
    step
}

fn key(direction: Direction, before: &str, shown: &[&str]) -> Step {
    step(Action::Move(direction), before, shown)
}

fn wait(before: &str, after: &str, seconds: u64) -> Step {
    let mut step = step(Action::Wait, before, &[after]);
    (step.waited, step.result.score) = (Duration::from_secs(seconds), None);
    step
}

impl Step {
    fn saying(mut self, text: &str, new_text: NewText) -> Step {
        self.end_screen.message = Message::read(&rows(text), &Rows::new(), &UsualText::default());
        self.result.new_text = new_text;
        self
    }

    fn announcing(self, text: &str) -> Step {
        self.saying(text, NewText::Ending)
    }

    fn scoring(mut self, score: i64) -> Step {
        self.result.score = Some(score);
        for shown in &mut self.frames {
            shown.frame.score = Some(score);
        }
        self
    }

    fn in_menu(mut self) -> Step {
        self.end_screen.is_menu = true;
        self
    }

    fn stopped(self, stop: Stop) -> Step {
        Step { stop: Some(stop), ..self }
    }
}

fn right_automatic_move() -> Step {
    wait(TEMPTING, "4 8 0 0 / 64 0 0 0 / 64 0 0 2", 4)
}

/// Enough passing cases for each check.
fn sound_steps() -> Vec<Step> {
    let mut steps = Vec::new();
    for (check, step) in [
        (Check::Moves, key(Left, OPEN, &[OPEN_AFTER_LEFT])),
        (Check::Blocked, key(Up, OPEN, &[OPEN])),
        (Check::NewGame, step(Action::NewGame, OPEN, &["2 0 4"])),
        (Check::AutoMove, right_automatic_move()),
        (Check::Win, key(Left, "1024 1024", &["2048 2"]).announcing("You win")),
        (Check::Loss, key(Left, NEARLY_LOST, &[LOST]).announcing("Game over")),
        (Check::Menu, step(Action::Quit, OPEN, &[]).stopped(Stop::exit_with(0, ""))),
    ] {
        steps.extend(vec![step; check.definition().least_cases]);
    }
    steps
}

fn usual_profile() -> Profile {
    Profile {
        keys: "wasd".parse().unwrap(),
        menu_key: None,
        shows_score: true,
        is_busy: false,
        has_short_timer: false,
    }
}

/// Judges one launch for each step in `sound`, plus `times` launches that each consist of `steps`.
fn report_on(sound: Vec<Step>, steps: &[Step], times: usize, profile: &Profile) -> Report {
    let launches = sound.into_iter().map(|step| vec![step]).chain(vec![steps.to_vec(); times]);
    let observations = launches.map(|steps| Observation { aim: Aim::Win, steps }).collect();
    judge(observations, &UsualText::default(), profile)
}

fn report_with(steps: &[Step], times: usize) -> Report {
    report_on(sound_steps(), steps, times, &usual_profile())
}

fn not_holding(report: &Report) -> Vec<(Check, Verdict)> {
    let verdicts = Suite::Assignment.checks().iter().map(|&check| (check, report.verdict(check)));
    verdicts.filter(|(_, verdict)| *verdict != Verdict::Holds).collect()
}

#[track_caller]
fn assert_only(mut report: Report, check: Check, verdict: Verdict, words: &str) {
    assert_eq!(not_holding(&report), [(check, verdict)], "{words}");
    let findings = report.findings(check);
    let detail = findings.failure.as_ref().or(findings.gap.as_ref()).unwrap();
    assert!(detail.contains(words), "{words:?} is not in: {detail}");
    assert!(verdict != Verdict::Fails || findings.screen.as_ref().unwrap().text == "the screen");
}
