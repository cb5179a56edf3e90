//! `2048 generate`: prints the man page or a shell's completion script, for `make install`.

use std::io::Write;

use clap_complete::Shell;
use clap_mangen::Man;

use super::Failure;
use crate::cli::{self, Generated};
use crate::player::Settings;
use crate::screens::game_key_lists;

const DESCRIPTION: &str = r".SH DESCRIPTION
Slide the tiles up, down, left or right.
Two equal tiles that meet merge into one, and score its value.
A new tile appears after every move.
Make a 2048 tile to win.
You lose when nothing can move.
.PP
If you press nothing for 4 seconds, the game makes the move that frees most cells,
as the C program that it ports does.
Undo takes back all such moves at once.
To turn them off, choose Settings in the menu, or start the game with \fB\-\-idle off\fR.
.PP
The game is saved as you play.
Afterwards, its review shows your mistakes and names the next tip to learn.
How to Play, in the menu, teaches the tips.";

const FILES: &str = r".SH FILES
The files are in the folder that \fB\-\-data\-dir\fR names,
or else in the current folder if that holds \fIascii_art.txt\fR.
Otherwise they are in \fI~/.local/share/curses\-2048\fR on Linux,
where \fBXDG_DATA_HOME\fR can replace \fI~/.local/share\fR,
and in \fI~/Library/Application Support/curses\-2048\fR on macOS.
.TP
.I save.txt
The latest game, and the highest scores.
.TP
.I games/
Every game, one file each.
.TP
.I previous.txt
The game that was last replaced.
.TP
.I scores.toml
The leaderboards and totals.
.TP
.I reviews.toml
The accuracy of each reviewed game.
.TP
.I settings.toml
The settings, as lines such as \fBsize = 5\fR.";

/// Words for the arrow keys, because a man page may be shown without Unicode.
const ARROW_NAMES: [(&str, &str); 4] = [("↑", "Up"), ("↓", "Down"), ("←", "Left"), ("→", "Right")];

pub fn run(what: Generated, out: &mut impl Write) -> Result<(), Failure> {
    let shell = match what {
        Generated::Man => return man_page(out),
        Generated::Bash => Shell::Bash,
        Generated::Zsh => Shell::Zsh,
        Generated::Fish => Shell::Fish,
    };
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli::command(), "2048", &mut script);
    Ok(out.write_all(&script)?)
}

/// One page for everything: clap_mangen's own would refer to a page for each command.
fn man_page(out: &mut impl Write) -> Result<(), Failure> {
    let cli = cli::command().disable_help_subcommand(true);
    // The page has no date. Without these quotes, the version would move up into the date's field.
    let page = Man::new(cli.clone()).date("\"\"").section("6").manual("Games");
    page.render_title(out)?;
    // Turn off hyphenation, because an added hyphen would look like part of a flag or a path.
    writeln!(out, ".nh\n.ad l")?;
    page.render_name_section(out)?;
    synopsis(&cli, out)?;
    writeln!(out, "{DESCRIPTION}\n.SH KEYS")?;
    for list in game_key_lists(Settings::default().keys) {
        writeln!(out, ".SS {}", list.heading)?;
        let mut table = String::new();
        for command in list.commands {
            let mut keys = command.key.replace(' ', ", ");
            for (arrow, name) in ARROW_NAMES {
                keys = keys.replace(arrow, name);
            }
            table += &format!("{keys:18}{}\n", command.label);
        }
        verbatim(out, &table)?;
    }
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in cli.get_subcommands() {
        let mut command = command
            .clone()
            .bin_name(format!("2048 {}", command.get_name()))
            .disable_help_flag(true)
            .term_width(72);
        writeln!(out, ".SS {}", command.get_name())?;
        verbatim(out, &command.render_help().to_string())?;
    }
    writeln!(out, "{FILES}\n.SH EXAMPLES")?;
    let examples = cli.get_after_help().map(ToString::to_string).unwrap_or_default();
    verbatim(out, examples.trim_start_matches("Examples:\n"))
}

/// clap_mangen's own synopsis leaves out the flags' values.
fn synopsis(cli: &clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    writeln!(out, ".SH SYNOPSIS\n\\fB2048\\fR")?;
    for flag in cli.get_arguments() {
        let name = flag.get_long().unwrap_or_default().replace('-', "\\-");
        let value = flag.get_value_names().filter(|_| flag.get_action().takes_values());
        let value = value.map_or(String::new(), |names| format!("\\ \\fI{}\\fR", names[0]));
        writeln!(out, "[\\fB\\-\\-{name}\\fR{value}]")?;
    }
    Ok(writeln!(out, "[\\fICOMMAND\\fR]")?)
}

fn verbatim(out: &mut impl Write, text: &str) -> Result<(), Failure> {
    let escaped = text.trim_end().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    Ok(writeln!(out, ".nf\n{escaped}\n.fi")?)
}
