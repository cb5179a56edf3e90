//! `2048 generate`: what `make install` puts beside the binary.

use std::io::Write;

use clap_complete::Shell;
use clap_mangen::Man;

use super::Failure;
use crate::cli::{self, Generated};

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
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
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
    writeln!(out, ".SH EXAMPLES")?;
    let examples = cli.get_after_help().map(ToString::to_string).unwrap_or_default();
    verbatim(out, examples.trim_start_matches("Examples:\n"))
}

fn verbatim(out: &mut impl Write, text: &str) -> Result<(), Failure> {
    let escaped = text.trim_end().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    Ok(writeln!(out, ".nf\n{escaped}\n.fi")?)
}
