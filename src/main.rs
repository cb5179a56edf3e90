//! 2048 in a terminal, ported from a C program that was written as coursework. `--classic` looks just
//! like that program. docs/architecture.md maps the code, and this table says where each C function went:
//!
//! | C function                    | File                                                 |
//! |-------------------------------|------------------------------------------------------|
//! | `main`                        | main.rs, then commands/play.rs                       |
//! | `menu`, `menu_option`         | screens/menu.rs                                      |
//! | `game`, `game_option`         | screens/game.rs                                      |
//! | `final_msg`                   | screens/ending.rs                                    |
//! | `menu_display`                | view/menu.rs, and view/coursework.rs for `--classic` |
//! | `game_display`                | view/game.rs, and view/coursework.rs                 |
//! | `panel_display`               | view/panel.rs and coursework.rs, as `display_panel`  |
//! | `ascii_display`               | view/menu_parts.rs                                   |
//! | `up`, `down`, `left`, `right` | rules/moves.rs                                       |
//! | `new_number`                  | rules/spawn.rs                                       |
//! | `init_game`, `check`          | rules/game.rs                                        |
//! | `best_option`                 | rules/best_option.rs                                 |
//! | `count_zero`, `update_v`      | rules/board.rs, as `free_count` and `free_cells`     |
//! | `copy`                        | rules/board.rs, where `Board` is `Copy`              |
//! | `file_existed`                | store/opening.rs, as `open`                          |

mod app;
mod cli;
mod commands;
mod compare;
mod interrupt;
mod mode;
mod player;
mod random;
mod screens;
mod session;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod view;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Cli, Command};
use commands::{Failure, analyze, export, generate, play, review, simulate};

/// The C program's `main` is this and `commands::play`.
fn main() -> ExitCode {
    let result = match cli::parse(env::args_os()) {
        Ok(cli) => run(cli),
        // clap returns `--help` and `--version` as errors too.
        Err(help) if !help.use_stderr() => {
            write!(io::stdout(), "{help}").map(|()| ExitCode::SUCCESS).map_err(Failure::Output)
        }
        Err(error) => Err(Failure::Usage(error)),
    };
    interrupt::die_if_interrupted();
    match result {
        Ok(status) => status,
        // A closed pipe, as after `| head`, is no error.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            commands::complain(&failure.to_string());
            ExitCode::from(failure.status())
        }
    }
}

fn run(cli: Cli) -> Result<ExitCode, Failure> {
    let options = &cli.options;
    let out = &mut io::stdout().lock();
    match cli.command {
        None if cli.classic => play::classic(options),
        None => match cli.board {
            Some(board) => play::practice(&board, options),
            None => play::default(options),
        },
        // These two choose their own exit status.
        Some(Command::Analyze { board, output }) => {
            return analyze::run(&board, options, output, out);
        }
        Some(Command::Compare(comparison)) => return commands::compare::run(&comparison, out),
        Some(Command::Simulate(simulation)) => simulate::run(&simulation, options, out),
        Some(Command::Replay { file }) => play::replay(file, options),
        Some(Command::Review { file, output }) => review::run(file, options, output, out),
        Some(Command::ExportC { file }) => export::run(&file, options),
        Some(Command::Generate { what }) => generate::run(what, out),
    }?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
