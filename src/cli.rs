//! The one definition of the command line. Help, the man page and completions come from it.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use curses_2048::rules::{Size, SpawnRule, Ties, Tile, UndoDepth};
use curses_2048::solver::{Chooser, Effort, Strategy};
use strum::VariantNames;

use crate::player::{Animation, Category, Idle, Settings, Theme};

const NOT_CLASSIC: [&str; 8] =
    ["strategy", "ties", "effort", "size", "spawn", "undo", "theme", "animation"];

const EXAMPLES: &str = "\
Examples:
  2048                            Play; ? in a game lists the keys
  2048 --classic --seed 42        Play the C game after srand(42)
  2048 --size 5 --undo unlimited  Play on 5x5, and take back any move
  2048 review                     List the last game's costliest moves
  2048 replay previous.txt        Step through an earlier game
  2048 analyze '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'
  2048 simulate --games 100 --strategy solver --stop-at 2048";

/// Slide and merge tiles to reach 2048
#[derive(Parser)]
#[command(name = "2048", version, args_override_self = true)]
#[command(after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    /// Be the C program, cell for cell; goes only with --seed, --idle and --data-dir
    #[arg(long, conflicts_with_all = NOT_CLASSIC)]
    pub classic: bool,
    #[command(flatten)]
    pub options: Options,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Game options (each beats settings.toml for this run)")]
pub struct Options {
    /// Deal new games from this seed [default: random]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Keep the player's files here
    /// [default: . if it has ascii_art.txt, else the user's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
    /// Wait this long before the automatic move: 0.001 to 3600, or off [default: 4]
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    idle: Option<Idle>,
    /// How the automatic move is chosen [default: free-cells]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<Strategy>())]
    strategy: Option<Strategy>,
    /// Which of equal moves to take; first is up, left, down, right [default: first]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<Ties>())]
    ties: Option<Ties>,
    /// How far the solver looks [default: normal]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<Effort>())]
    effort: Option<Effort>,
    /// Cells along each side of a new board: 3 to 16 [default: 4]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// Which tiles a new game deals [default: coursework]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<SpawnRule>())]
    spawn: Option<SpawnRule>,
    /// Moves that can be taken back: a count, or unlimited [default: 1]
    #[arg(long, global = true, value_name = "DEPTH", allow_negative_numbers = true)]
    undo: Option<UndoDepth>,
    /// The colours [default: coursework]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<Theme>())]
    theme: Option<Theme>,
    /// Whether tiles slide [default: on]
    #[arg(long, global = true, ignore_case = true, value_parser = named::<Animation>())]
    animation: Option<Animation>,
}

impl Options {
    /// The settings, with each one that has a flag replaced.
    pub fn over(&self, settings: Settings) -> Settings {
        let Settings { category, idle, chooser, undo, theme, animation } = settings;
        Settings {
            category: Category {
                size: self.size.unwrap_or(category.size),
                spawn: self.spawn.unwrap_or(category.spawn),
            },
            idle: self.idle.unwrap_or(idle),
            chooser: Chooser::new(
                self.strategy.unwrap_or(chooser.strategy),
                self.ties.unwrap_or(chooser.ties),
                self.effort.unwrap_or(chooser.effort),
            ),
            undo: self.undo.unwrap_or(undo),
            theme: self.theme.unwrap_or(theme),
            animation: self.animation.unwrap_or(animation),
        }
    }
}

fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each direction's result, and the strategy's choice
    #[command(after_help = "Example:
  2048 analyze --strategy solver '2 2 4 _ / _ _ _ _ / _ _ _ _ / _ _ _ 8'")]
    Analyze {
        /// Values in reading order, split by spaces, commas or /; 0, . and _ are empty
        /// [default: each line of standard input]
        #[arg(allow_negative_numbers = true)]
        board: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Play many games without a screen, and sum them up
    #[command(after_help = "Example:
  2048 simulate --games 200 --strategy solver --spawn original --seed 1")]
    Simulate {
        #[command(flatten)]
        run: Simulation,
        #[command(flatten)]
        output: Output,
    },
    /// Step through a saved game
    Replay {
        /// A save [default: save.txt in the data folder]
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
    },
    /// List a saved game's costliest moves
    Review {
        /// A save [default: save.txt in the data folder]
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Write the saved game in the C program's format
    ExportC {
        /// Where to write it
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
    /// Print the man page, or a shell's completions
    Generate { what: Generated },
}

#[derive(Args)]
pub struct Simulation {
    /// How many games to play
    #[arg(long, value_name = "N")]
    pub games: NonZeroU32,
    /// End each game when it makes this tile
    #[arg(long, value_name = "TILE")]
    pub stop_at: Option<Tile>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
}

impl Output {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}
