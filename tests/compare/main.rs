//! `make compare REF=path/to/2048 [GAMES=n]`: holds a C program to this port, one behaviour at a
//! time. docs/c-reference.md describes the checks.

mod checker;
#[allow(dead_code, reason = "the end-to-end tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::ExitCode;
use std::{env, fs};

use checker::{Program, Report};

const USUAL_GAMES: u64 = 5;

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let reference = arguments.next().unwrap_or_default().to_string_lossy().into_owned();
    let games = arguments.next().map(|games| games.to_string_lossy().into_owned());
    match compare(&reference, games) {
        Ok(report) => {
            // A closed pipe is no reason to change the verdict.
            let _ = write!(io::stdout(), "{report}");
            if report.is_all_same() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}

fn compare(reference: &str, games: Option<String>) -> Result<Report, String> {
    let games = match games.map(|games| games.parse()) {
        None => USUAL_GAMES,
        Some(Ok(games @ 1..=10_000)) => games,
        Some(_) => return Err("GAMES must be a number from 1 to 10000".into()),
    };
    let named = |cause: &str| format!("REF={} {cause}", reference.escape_debug());
    let path = fs::canonicalize(reference)
        .map_err(|_| named("does not exist; build the C program first"))?;
    let metadata = path.metadata().map_err(|error| named(&format!("can't be read: {error}")))?;
    let is_source = path.extension().is_some_and(|ending| ending == "c" || ending == "h");
    if is_source {
        return Err(named("is a source file; compile it, and name the program"));
    }
    if !metadata.is_file() || metadata.permissions().mode() & 0o111 == 0 {
        return Err(named("is not a program; name the file that the compiler made"));
    }

    let program = Program { path, arguments: Vec::new() };
    checker::try_out(&program).map_err(|stop| named(&stop.to_string()))?;
    let mut report = checker::check_rules_and_looks(&program, games);
    report.absorb(checker::check_idle_play(&program));
    Ok(report)
}
