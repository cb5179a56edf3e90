//! Checks a class: which student comes next, and when each row is printed.

use std::collections::VecDeque;
use std::env;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use super::command_line::arguments_for;
use super::marks::MarksFolder;
use super::student::{CheckOutcome, Student};
use super::table::Table;
use super::workers::Workers;
use crate::cli::Comparison;
use crate::commands::long_work::LongWork;
use crate::commands::{Failure, complain, json};
use crate::compare::{Screens, quoted};
use crate::interrupt::is_interrupted;

/// Checking a student is mostly waiting, so several students can be checked on one core.
const JOBS_FOR_A_CORE: usize = 4;
/// Each check opens dozens of pseudo-terminals, and macOS has only about 500.
const MOST_JOBS: usize = 8;

/// Gives the exit status, which is the highest of any student's.
pub fn check_class(
    comparison: &Comparison,
    table: Table,
    mut marks: Option<MarksFolder>,
    screens: Screens,
    out: &mut impl Write,
) -> Result<u8, Failure> {
    let count = comparison.programs.len();
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs =
        comparison.jobs.map_or((JOBS_FOR_A_CORE * cores).min(MOST_JOBS), usize::from).min(count);
    let _ = writeln!(io::stderr(), "Checking {count} students, {jobs} at a time.");
    if !comparison.output.json {
        writeln!(out, "{}", table.heading())?;
    }
    let mut print_row = |nth, student: &Student| {
        if comparison.output.json {
            json::print(out, student)
        } else {
            writeln!(out, "{}", table.row(nth, student))
        }
    };

    let work = LongWork::start(count as u64, "students")?;
    let mut workers = Workers::new(comparison);
    let mut queue: VecDeque<usize> = (0..count).collect();
    let mut students: Vec<Option<Student>> = vec![None; count];
    let mut is_final = vec![false; count];
    let mut printed = 0;
    let mut machine_trouble = None;
    while machine_trouble.is_none() {
        while let Some(&nth) = queue.front() {
            let is_second_check = students[nth].is_some();
            let most = if is_second_check { jobs.div_ceil(2) } else { jobs };
            if workers.count() >= most || is_interrupted() {
                break;
            }
            workers.spawn(nth).map_err(Failure::Start)?;
            queue.pop_front();
        }
        let Some((nth, result)) = workers.next_result().map_err(Failure::Start)? else { break };
        if result.outcome == CheckOutcome::MachineTrouble {
            machine_trouble = result.error.clone();
        }
        // If the machine was too busy for some check, the student is queued for one more try.
        if students[nth].is_none() && result.was_busy() {
            queue.push_back(nth);
        } else {
            is_final[nth] = true;
            work.step_done();
        }
        match &mut students[nth] {
            Some(first) => first.merge(result, comparison),
            none => *none = Some(result),
        }
        if let (Some(marks), Some(student)) = (&mut marks, &students[nth]) {
            work.without_bar(|| marks.enter(nth, student))?;
        }
        while let (Some(true), Some(Some(student))) = (is_final.get(printed), students.get(printed))
        {
            work.without_bar(|| print_row(printed, student))?;
            printed += 1;
        }
    }
    drop(workers);
    drop(work);

    for (nth, student) in students.iter().enumerate().skip(printed) {
        if let Some(student) = student {
            print_row(nth, student)?;
        }
    }
    if !comparison.output.json {
        write!(out, "{}", table.ending(&students, screens))?;
    }
    out.flush()?;
    if let Some(cause) = machine_trouble {
        complain(&cause);
    }
    say_who_is_left(comparison, &students);
    Ok(students.iter().flatten().map(|student| student.status).max().unwrap_or(0))
}

fn say_who_is_left(comparison: &Comparison, students: &[Option<Student>]) {
    let mut left: Vec<&Path> = Vec::new();
    for (path, student) in comparison.programs.iter().zip(students) {
        if !student.as_ref().is_some_and(|student| student.outcome.is_students_own()) {
            left.push(path);
        }
    }
    if !left.is_empty() {
        let words = env::args_os().take(1).chain(arguments_for(comparison, &left));
        let command = words.map(quoted).collect::<Vec<_>>().join(" ");
        complain(&format!(
            "{} of {} were not checked. To check them:\n{command}",
            left.len(),
            students.len()
        ));
    }
}
