//! 2048 in a terminal. docs/architecture.md maps the code.

mod app;
mod chance;
mod cli;
mod commands;
mod player;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};
use commands::{Failure, analyze, export, generate, play, review, simulate};

fn main() -> ExitCode {
    let (status, message) = match run(Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has all that they want.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => (1, format!("cannot write the output: {error}")),
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::WrongCall(message)) => (2, message),
    };
    commands::complain(&message);
    ExitCode::from(status)
}

fn run(Cli { classic, options, command }: Cli) -> Result<(), Failure> {
    let out = &mut io::stdout().lock();
    match command {
        None if classic => play::classic(&options),
        None => play::default(&options),
        Some(_) if classic => {
            Err(Failure::WrongCall("--classic is a way to play, and goes with no command".into()))
        }
        Some(Command::Analyze { board, output }) => {
            analyze::run(&board, &options, output.format(), out)
        }
        Some(Command::Simulate { run, output }) => {
            simulate::run(&run, &options, output.format(), out)
        }
        Some(Command::Replay { file }) => play::replay(file, &options),
        Some(Command::Review { file, output }) => review::run(file, &options, output.format(), out),
        Some(Command::ExportC { file }) => export::run(&file, &options),
        Some(Command::Generate { what }) => generate::run(what, out),
    }?;
    Ok(out.flush()?)
}
