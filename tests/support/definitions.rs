//! The program's commands, settings and choices, as it lists them itself. A test that goes through
//! one of these lists can't miss an item that is added later.

use super::player::Player;

/// The lines of `--help` from a heading to the next empty line.
fn help_section(heading: &str) -> Vec<String> {
    let help = String::from_utf8(Player::new().run("--help", "").stdout).unwrap();
    let lines = help.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    let section: Vec<String> = lines.take_while(|line| !line.is_empty()).map(Into::into).collect();
    assert!(!section.is_empty(), "no {heading} in:\n{help}");
    section
}

/// Every command but `help`, in the order of `--help`.
pub fn commands() -> Vec<String> {
    let mut names = Vec::new();
    for line in help_section("Commands:") {
        // A description that wraps goes on further to the right.
        let name = line[2..].split(' ').next().unwrap();
        if !name.is_empty() && name != "help" {
            names.push(name.to_owned());
        }
    }
    names
}

/// The name of every setting, in the order of the Settings screen.
pub fn settings() -> Vec<String> {
    let mut names = Vec::new();
    for line in help_section("Settings") {
        if let Some(flag) = line.trim_start().strip_prefix("--") {
            names.push(flag.split(' ').next().unwrap().to_owned());
        }
    }
    names
}

/// The values that may follow a flag or a command, such as `--theme`. Its error lists them.
pub fn choices(argument: &str) -> Vec<String> {
    let output = Player::new().run(&format!("{argument} nonesuch"), "");
    let message = String::from_utf8(output.stderr).unwrap();
    let (_, rest) = message.split_once("[possible values: ").expect(&message);
    let (list, _) = rest.split_once(']').unwrap();
    list.split(", ").map(Into::into).collect()
}
