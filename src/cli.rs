//! The one definition of the command line. Help, the man page and completions come from it.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint};
use curses_2048::rules::{Seed, Tile};
use strum::VariantArray;

use crate::compare::MoveKeys;
use crate::player::{Setting, Settings};

const EXAMPLES: &str = "\
Examples:
  2048                            Play; ? in a game lists the keys
  2048 --classic                  Play it as the C program looks
  2048 --size 5 --undo unlimited  Play on 5x5, and take back any move
  2048 compare ~/tema2/2048       Check a solution of the assignment
  2048 review                     Print the last game's review
  2048 replay                     Step through the last game
  2048 --board '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'
  2048 simulate --games 100 --strategy solver --stop-at 2048";

/// Slide and merge tiles to reach 2048
#[derive(Parser)]
#[command(name = "2048", version, after_help = EXAMPLES)]
#[command(args_override_self = true, max_term_width = 100)]
pub struct Cli {
    /// Look and play like the C program that this game ports, without its faults: type a letter, then
    /// Enter. It takes no setting but --idle
    #[arg(long, conflicts_with = "board")]
    pub classic: bool,
    /// Start a practice game on this board, or on the one in this file (- for standard input)
    #[arg(long)]
    pub board: Option<String>,
    #[command(flatten)]
    pub options: Options,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// The options that may stand before a command or after it.
#[derive(Args)]
pub struct Options {
    /// Make a run repeatable: the same number brings the same new tiles and the same random moves
    /// [default: random]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse().map(Seed))]
    pub seed: Option<Seed>,
    /// The folder for saves, scores and settings [default: the current one if it holds ascii_art.txt,
    /// else curses-2048 in the user's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
    /// These flags come from [`Setting::about`].
    #[arg(skip)]
    settings: Vec<(Setting, String)>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show what each move does to a board, and which is best
    #[command(after_help = "Example:\n  2048 analyze --strategy solver \
                            '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'")]
    Analyze {
        /// A board with / between its rows, or a file of boards; a cell with 0, . or _ is
        /// empty [default: standard input]
        #[arg(allow_negative_numbers = true)]
        board: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Check a student's 2048, or a whole class, against the assignment
    #[command(
        after_help = "Examples:\n  2048 compare --build --out marks class/*\n  2048 compare ./my2048 \
                            --start-keys 'Down Enter' -- --no-colour"
    )]
    Compare(Box<Comparison>),
    /// Let a strategy play many games, and print how well it did
    #[command(after_help = "Example:\n  2048 simulate --games 20 --strategy solver \
                            --spawn original --seed 1")]
    Simulate(Simulation),
    /// Step through a saved game and its review
    Replay {
        /// A save [default: the latest game in the data folder]
        file: Option<PathBuf>,
    },
    /// Print a saved game's mistakes, and the next tip to learn
    Review {
        /// A save [default: the latest game in the data folder]
        file: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Write the latest game as a save.txt that the C program can load
    ExportC {
        /// Where to write it
        file: PathBuf,
    },
    /// Print the man page, or a shell's completions
    Generate { what: Generated },
}

/// The default of `compare --games`.
pub const USUAL_GAMES: u64 = 5;

#[derive(Args, Clone)]
pub struct Comparison {
    /// The compiled program, or a folder or a zip that holds one; several give a table. Each runs in a copy of
    /// its folder, which is no sandbox
    #[arg(required = true, value_name = "PROGRAM", value_hint = ValueHint::AnyPath)]
    pub programs: Vec<PathBuf>,
    /// Run each student's Makefile in a private copy, and check the program that it makes
    #[arg(long)]
    pub build: bool,
    /// The program to check, where a folder holds or builds several
    #[arg(long, value_name = "NAME")]
    pub program: Option<PathBuf>,
    /// Write each student's report, and a spreadsheet of the marks, to this folder. A later run replaces
    /// only the rows of the students that it is given
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// How many students to check at once [default: four for each core, and at most 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    pub jobs: Option<u16>,
    /// The program's own arguments
    #[arg(last = true)]
    pub arguments: Vec<OsString>,
    /// The keys from its first screen to a game, such as 'Enter Ana+Enter' [default: found out]
    #[arg(long, value_name = "KEYS")]
    pub start_keys: Option<String>,
    /// Its keys for up, left, down and right, such as wasd or arrows [default: found out]
    #[arg(long, value_name = "KEYS")]
    pub move_keys: Option<MoveKeys>,
    /// Its key for going from a game to the menu, such as Esc or q+Enter [default: found out]
    #[arg(long, value_name = "KEY")]
    pub menu_key: Option<String>,
    /// How long to play each program; at least 30 [default: 100, and longer for a game on its way to 2048]
    #[arg(long, value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u64).range(30..=86_400))]
    pub time_limit: Option<u64>,
    /// Print the program's screen under each failure
    #[arg(long)]
    pub screens: bool,
    /// Give status 0 only if it also behaves exactly like the C program that this game ports
    #[arg(long)]
    pub reference: bool,
    /// How many random games to play in the comparison with that C program
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=10_000))]
    pub games: u64,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Simulation {
    /// How many games to play
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub games: NonZeroU32,
    /// End each game when it makes this tile
    #[arg(long, value_name = "TILE", allow_negative_numbers = true)]
    pub stop_at: Option<Tile>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args, Clone, Copy)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

impl Options {
    pub fn has_flag(&self, setting: Setting) -> bool {
        self.settings.iter().any(|&(given, _)| given == setting)
    }

    /// The settings, with each one that has a flag replaced.
    pub fn over(&self, mut settings: Settings) -> Settings {
        for (setting, value) in &self.settings {
            settings.set(*setting, value).expect("the parser has checked the value");
        }
        settings
    }
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let matches = command().try_get_matches_from(arguments.map(as_value_if_board))?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    for &setting in Setting::VARIANTS {
        if let Some(value) = matches.get_one::<String>(setting.into()) {
            cli.options.settings.push((setting, value.clone()));
        }
    }
    if cli.command.is_some() && (cli.classic || cli.board.is_some()) {
        let flag = if cli.classic { "--classic" } else { "--board" };
        let message = format!("{flag} is a way to play, and goes with no command");
        return Err(command().error(ErrorKind::ArgumentConflict, message));
    }
    Ok(cli)
}

/// A board such as `- - 2 4 / ...` starts as an option does. A space before it changes nothing else.
fn as_value_if_board(argument: OsString) -> OsString {
    let text = argument.to_string_lossy();
    let after_dashes = text.trim_start_matches('-');
    let is_board =
        text.starts_with('-') && after_dashes.starts_with([' ', ',', ';', '\t', '\n', '|', '+']);
    if is_board { format!(" {text}").into() } else { argument }
}

/// [`Cli`] with a flag for each setting.
pub fn command() -> clap::Command {
    let cli = Cli::command().args(Setting::VARIANTS.iter().copied().map(setting_flag));
    let global: Vec<Arg> = cli.get_arguments().filter(|arg| arg.is_global_set()).cloned().collect();
    cli.mut_subcommands(|mut command| {
        let used = global_flags_used_by(command.get_name());
        for arg in &global {
            let mut arg = arg.clone().hide(!used.contains(&arg.get_id().as_str()));
            // These commands ignore settings.toml, so that a script gives the same answer for anyone.
            if matches!(command.get_name(), "analyze" | "simulate") {
                arg = arg.help_heading(None);
            }
            if command.get_name() == "analyze" && arg.get_id() == "size" {
                arg = arg.help(
                    "9 or 16 reads a line of that many values as a row, and not as a whole board",
                );
            }
            command = command.arg(arg);
        }
        command
    })
    .mut_arg("classic", |classic| {
        let others = Setting::VARIANTS.iter().filter(|&&setting| setting != Setting::Idle);
        classic.conflicts_with_all(others.map(<&str>::from))
    })
}

/// A command's help shows only these. It accepts the others too.
fn global_flags_used_by(command: &str) -> &'static [&'static str] {
    match command {
        "analyze" | "simulate" => &["seed", "size", "spawn", "effort", "strategy", "ties"],
        "replay" => &["data_dir", "theme", "glyphs", "keys", "effort"],
        "review" => &["data_dir", "effort"],
        "export-c" => &["data_dir"],
        _ => &[],
    }
}

fn setting_flag(setting: Setting) -> Arg {
    let name = <&str>::from(setting);
    let about = setting.about();
    let flag = Arg::new(name)
        .long(name)
        .global(true)
        .help_heading("Settings (each overrides settings.toml for this run)")
        .help(format!("{} [default: {}]", about.help, Settings::default().get(setting)));
    match about.number_name {
        None => flag
            .value_name("NAME")
            .ignore_case(true)
            .value_parser(PossibleValuesParser::new(about.choices)),
        Some(number_name) => {
            flag.value_name(number_name).allow_negative_numbers(true).value_parser(
                move |text: &str| Settings::default().set(setting, text).map(|()| text.to_owned()),
            )
        }
    }
}
