//! 2048 in a terminal. docs/architecture.md maps the code.

mod app;
mod chance;
mod cli;
mod commands;
mod player;
mod screens;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod view;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Options, Request};
use commands::{Failure, analyze, export, generate, play, review, simulate};

/// The C program's `main` is this and `commands::play`.
fn main() -> ExitCode {
    let result = match cli::parse(env::args_os()) {
        Ok((request, options)) => run(request, &options),
        // Help and the version come this way too.
        Err(help) if !help.use_stderr() => write!(io::stdout(), "{help}").map_err(Failure::Output),
        Err(error) => Err(Failure::WrongCall(
            error.to_string().trim_start_matches("error: ").trim_end().into(),
        )),
    };
    let (status, message) = match result {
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

fn run(request: Request, options: &Options) -> Result<(), Failure> {
    let out = &mut io::stdout().lock();
    match request {
        Request::Play { board: None } => play::default(options),
        Request::Play { board: Some(board) } => play::practice(&board, options),
        Request::PlayClassic => play::classic(options),
        Request::Analyze { board, format } => analyze::run(&board, options, format, out),
        Request::Simulate { simulation, format } => {
            simulate::run(&simulation, options, format, out)
        }
        Request::Replay { file } => play::replay(file, options),
        Request::Review { file, format } => review::run(file, options, format, out),
        Request::ExportC { file } => export::run(&file, options),
        Request::Generate { what } => generate::run(what, out),
    }?;
    Ok(out.flush()?)
}
