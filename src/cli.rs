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
  2048 --classic --seed 42        Play the C game after srand(42)
  2048 --size 5 --undo unlimited  Play on 5x5, and take back any move
  2048 compare ~/tema2/2048       Check your own solution of the assignment
  2048 review                     Say what mattered in the last game
  2048 replay previous.txt        Step through an earlier game
  2048 --board '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'
  2048 simulate --games 100 --strategy solver --stop-at 2048";

/// Slide and merge tiles to reach 2048
#[derive(Parser)]
#[command(name = "2048", version, after_help = EXAMPLES)]
#[command(args_override_self = true, max_term_width = 100)]
pub struct Cli {
    /// Be the C program, cell for cell; goes only with --seed, --idle and --data-dir
    #[arg(long, conflicts_with = "board")]
    pub classic: bool,
    /// Open a practice game on this board, written as for analyze, or on the one in this file (- for
    /// standard input)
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
    /// Take all chance from this seed [default: random]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse().map(Seed))]
    pub seed: Option<Seed>,
    /// The folder of the player's files [default: . if it has ascii_art.txt, else the user's data
    /// folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
    /// These flags come from [`Setting::about`].
    #[arg(skip)]
    settings: Vec<(Setting, String)>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each direction's result, and the strategy's choice
    #[command(after_help = "Example:\n  2048 analyze --strategy solver \
                            '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'")]
    Analyze {
        /// Rows split by / or new lines, a list, a table, or a file of boards; 0, . and _ are
        /// empty [default: -, the boards on standard input]
        #[arg(allow_negative_numbers = true)]
        board: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Play another 2048, and check it against the assignment
    #[command(
        after_help = "Examples:\n  2048 compare --build class/*/\n  2048 compare ./my2048 --start-keys 'Down Enter' \
                            --move-keys wasd -- --no-colour"
    )]
    Compare(Comparison),
    /// Play many games without a screen, and sum them up
    #[command(after_help = "Example:\n  2048 simulate --games 20 --strategy solver \
                            --spawn original --seed 1")]
    Simulate(Simulation),
    /// Step through a saved game and its review
    Replay {
        /// A save [default: the latest game in the data folder]
        file: Option<PathBuf>,
    },
    /// Print a saved game's review
    Review {
        /// A save [default: the latest game in the data folder]
        file: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Write the saved game in the C program's format
    ExportC {
        /// Where to write it
        file: PathBuf,
    },
    /// Print the man page, or a shell's completions
    Generate { what: Generated },
}

#[derive(Args)]
pub struct Comparison {
    /// The compiled program, or a folder that holds one; several give a table. Each runs in a copy of
    /// its folder, which is no sandbox
    #[arg(required = true, value_name = "PROGRAM", value_hint = ValueHint::AnyPath)]
    pub programs: Vec<PathBuf>,
    /// Run each folder's Makefile in a private copy, and check the program that it makes
    #[arg(long)]
    pub build: bool,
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
    /// How long to play each program, from 30 [default: 100, and longer for a game on its way to 2048]
    #[arg(long, value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u64).range(30..=86_400))]
    pub time_limit: Option<u64>,
    /// Print the program's screen under each failure
    #[arg(long)]
    pub screens: bool,
    /// Succeed only if it is also the same as the C reference in every check
    #[arg(long)]
    pub reference: bool,
    /// How many random games to compare with the reference's
    #[arg(long, value_name = "N", default_value_t = 5)]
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
            command = command.arg(arg.clone().hide(!used.contains(&arg.get_id().as_str())));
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
        "analyze" => &["seed", "size", "spawn", "effort", "strategy", "ties"],
        "simulate" => &["seed", "size", "spawn", "effort", "strategy", "ties"],
        "replay" => &["data_dir", "theme", "glyphs", "keys", "effort"],
        "review" => &["data_dir", "effort"],
        "export-c" => &["data_dir"],
        _ => &[],
    }
}

fn setting_flag(setting: Setting) -> Arg {
    let (name, about) = (<&str>::from(setting), setting.about());
    let flag = Arg::new(name)
        .long(name)
        .global(true)
        .help_heading("Settings (each beats settings.toml for this run)")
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
