//! The one definition of the command line. Help, the man page and completions come from it.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;
use curses_2048::rules::{Seed, Tile};
use strum::VariantArray;

use crate::player::{Setting, Settings, UsedBy};

const EXAMPLES: &str = "\
Examples:
  2048                            Play; ? in a game lists the keys
  2048 --classic --seed 42        Play the C game after srand(42)
  2048 --size 5 --undo unlimited  Play on 5x5, and take back any move
  2048 review                     Say what mattered in the last game
  2048 replay previous.txt        Step through an earlier game
  2048 --board '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'
  2048 simulate --games 100 --strategy solver --stop-at 2048";

/// What the command line asks for.
pub enum Request {
    Play { board: Option<String> },
    PlayClassic,
    Analyze { board: Vec<String>, format: Format },
    Simulate { simulation: Simulation, format: Format },
    Replay { file: Option<PathBuf> },
    Review { file: Option<PathBuf>, format: Format },
    ExportC { file: PathBuf },
    Generate { what: Generated },
}

pub enum Generated {
    ManPage,
    Completions(Shell),
}

pub struct Simulation {
    pub games: NonZeroU32,
    pub stop_at: Option<Tile>,
    pub threads: Option<u16>,
}

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
}

/// The options that every command accepts.
#[derive(Default)]
pub struct Options {
    pub seed: Option<Seed>,
    pub data_dir: Option<PathBuf>,
    settings: Vec<(Setting, String)>,
}

impl Options {
    /// The settings, with each one that has a flag replaced.
    pub fn over(&self, mut settings: Settings) -> Settings {
        for (setting, value) in &self.settings {
            settings.set(*setting, value).expect("the parser has checked the value");
        }
        settings
    }

    /// Options may stand before the command or after it. The later ones win.
    fn add(&mut self, matches: &ArgMatches) {
        self.seed = matches.get_one("seed").copied().map(Seed).or(self.seed);
        self.data_dir = matches.get_one("data-dir").cloned().or(self.data_dir.take());
        for &setting in Setting::VARIANTS {
            if let Some(value) = matches.get_one::<String>(setting.into()) {
                self.settings.push((setting, value.clone()));
            }
        }
    }
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<(Request, Options), clap::Error> {
    let arguments: Vec<OsString> = arguments.map(as_value_if_board).collect();
    // Building the parser is a good part of a plain start.
    if arguments.len() <= 1 {
        return Ok((Request::Play { board: None }, Options::default()));
    }
    let matches = command().try_get_matches_from(arguments)?;
    let mut options = Options::default();
    options.add(&matches);
    let board = matches.get_one::<String>("board").cloned();
    let is_classic = matches.get_flag("classic");
    let Some((name, matches)) = matches.subcommand() else {
        return Ok((
            if is_classic { Request::PlayClassic } else { Request::Play { board } },
            options,
        ));
    };
    if is_classic || board.is_some() {
        let flag = if is_classic { "--classic" } else { "--board" };
        let message = format!("{flag} is a way to play, and goes with no command");
        return Err(command().error(ErrorKind::ArgumentConflict, message));
    }
    options.add(matches);

    let format = || if matches.get_flag("json") { Format::Json } else { Format::Text };
    let file = || matches.get_one::<PathBuf>("FILE").cloned();
    let request = match name {
        "analyze" => {
            let board = matches.get_many("BOARD").unwrap_or_default().cloned().collect();
            Request::Analyze { board, format: format() }
        }
        "simulate" => {
            let simulation = Simulation {
                games: *matches.get_one("games").expect("it is required"),
                stop_at: matches.get_one("stop-at").copied(),
                threads: matches.get_one("threads").copied(),
            };
            Request::Simulate { simulation, format: format() }
        }
        "replay" => Request::Replay { file: file() },
        "review" => Request::Review { file: file(), format: format() },
        "export-c" => Request::ExportC { file: file().expect("it is required") },
        "generate" => {
            let what = matches.get_one::<String>("WHAT").expect("it is required");
            Request::Generate {
                what: what.parse().map_or(Generated::ManPage, Generated::Completions),
            }
        }
        _ => unreachable!("clap accepts only the commands that it was given"),
    };
    Ok((request, options))
}

/// A board such as `- - 2 4 / ...` starts as an option does. A space before it changes nothing else.
fn as_value_if_board(argument: OsString) -> OsString {
    let text = argument.to_string_lossy();
    let after_dashes = text.trim_start_matches('-');
    let is_board =
        text.starts_with('-') && after_dashes.starts_with([' ', ',', ';', '\t', '\n', '|', '+']);
    if is_board { format!(" {text}").into() } else { argument }
}

/// Which of the shared options a command's help shows. It accepts the others too.
#[derive(Clone, Copy)]
struct Uses {
    settings: Option<UsedBy>,
    seed: bool,
    data_dir: bool,
}

pub fn command() -> Command {
    let board = Arg::new("board").long("board").value_name("BOARD").help(
        "Open a practice game on this board, written as for analyze, or on the one in this file",
    );
    let mut classic = flag(
        "classic",
        "Be the C program, cell for cell; goes only with --seed, --idle and --data-dir",
    )
    .conflicts_with("board");
    for &setting in Setting::VARIANTS {
        if !setting.about().used_by.contains(&UsedBy::Classic) {
            classic = classic.conflicts_with(<&str>::from(setting));
        }
    }
    Command::new("2048")
        .about("Slide and merge tiles to reach 2048")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .max_term_width(100)
        .after_help(EXAMPLES)
        .args([classic, board])
        .args([seed_option(), data_dir_option()])
        .next_help_heading("Settings (each beats settings.toml for this run)")
        .args(Setting::VARIANTS.iter().copied().map(setting_option))
        .subcommands(subcommands())
}

/// Each command's options are built only if it is used, which shortens every start.
fn subcommands() -> [Command; 6] {
    [
        Command::new("analyze")
            .about("Show each direction's result, and the strategy's choice")
            .defer(analyze_options),
        Command::new("simulate")
            .about("Play many games without a screen, and sum them up")
            .defer(simulate_options),
        Command::new("replay")
            .about("Step through a saved game and its review")
            .defer(replay_options),
        Command::new("review").about("Print a saved game's review").defer(review_options),
        Command::new("export-c")
            .about("Write the saved game in the C program's format")
            .defer(export_options),
        Command::new("generate")
            .about("Print the man page, or a shell's completions")
            .defer(generate_options),
    ]
}

fn analyze_options(command: Command) -> Command {
    let board = Arg::new("BOARD").action(ArgAction::Append).allow_negative_numbers(true).help(
        "Rows split by / or new lines, a list, a table, or a file that holds one; 0, . and _ are \
         empty [default: the boards on standard input]",
    );
    let command = command.args([board, json_flag()]).after_help(
        "Example:\n  2048 analyze --strategy solver '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'",
    );
    let uses = Uses { settings: Some(UsedBy::Analyze), seed: true, data_dir: false };
    with_shared_options(command, uses)
}

fn simulate_options(command: Command) -> Command {
    let games = option("games", "N", "How many games to play")
        .required(true)
        .value_parser(value_parser!(NonZeroU32));
    let stop_at = option("stop-at", "TILE", "End each game when it makes this tile")
        .value_parser(value_parser!(Tile));
    let threads =
        option("threads", "N", "How many games to play at once [default: one for each core]")
            .value_parser(value_parser!(u16).range(1..=1024));
    let command = command.args([games, stop_at, threads, json_flag()]).after_help(
        "Example:\n  2048 simulate --games 20 --strategy solver --spawn original --seed 1",
    );
    let uses = Uses { settings: Some(UsedBy::Simulate), seed: true, data_dir: false };
    with_shared_options(command, uses)
}

fn replay_options(command: Command) -> Command {
    let uses = Uses { settings: Some(UsedBy::Replay), seed: false, data_dir: true };
    with_shared_options(command.arg(save_file()), uses)
}

fn review_options(command: Command) -> Command {
    let uses = Uses { settings: Some(UsedBy::Review), seed: false, data_dir: true };
    with_shared_options(command.args([save_file(), json_flag()]), uses)
}

fn export_options(command: Command) -> Command {
    let uses = Uses { settings: None, seed: false, data_dir: true };
    with_shared_options(command.arg(file("Where to write it").required(true)), uses)
}

fn generate_options(command: Command) -> Command {
    let what = Arg::new("WHAT").required(true).value_parser(["man", "bash", "zsh", "fish"]);
    with_shared_options(command.arg(what), Uses { settings: None, seed: false, data_dir: false })
}

fn with_shared_options(command: Command, uses: Uses) -> Command {
    let mut command =
        command.arg(seed_option().hide(!uses.seed)).arg(data_dir_option().hide(!uses.data_dir));
    for &setting in Setting::VARIANTS {
        let is_used = uses.settings.is_some_and(|user| setting.about().used_by.contains(&user));
        command = command.arg(setting_option(setting).hide(!is_used));
    }
    command
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).allow_negative_numbers(true).help(help)
}

fn file(help: &'static str) -> Arg {
    Arg::new("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath).help(help)
}

fn save_file() -> Arg {
    file("A save [default: the latest game in the data folder]")
}

fn json_flag() -> Arg {
    flag("json", "Print JSON")
}

fn seed_option() -> Arg {
    option("seed", "N", "Take all chance from this seed [default: random]")
        .value_parser(value_parser!(u64))
}

fn data_dir_option() -> Arg {
    let help = "The folder of the player's files [default: . if it has ascii_art.txt, else the user's \
                data folder]";
    option("data-dir", "DIR", help)
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::DirPath)
}

fn setting_option(setting: Setting) -> Arg {
    let about = setting.about();
    let help = format!("{} [default: {}]", about.help, Settings::default().get(setting));
    let arg = option(setting.into(), about.number_name.unwrap_or("NAME"), "").help(help);
    if about.number_name.is_none() {
        return arg.ignore_case(true).value_parser(PossibleValuesParser::new(about.choices));
    }
    arg.value_parser(move |text: &str| {
        Settings::default().set(setting, text).map(|()| text.to_owned())
    })
}
