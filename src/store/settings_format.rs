//! settings.toml. Each line is read as TOML by itself, so that one slip costs one setting, and a
//! change from the Settings screen leaves every other line as the player wrote it.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{SETTINGS, Unusable};
use crate::player::{Setting, Settings};

const VERSION: u64 = 1;
const NEW_FILE: &str =
    "# curses-2048 settings. `2048 --help` lists the names and values.\nversion = 1";
/// More than this would bury the menu.
const MOST_COMPLAINTS: usize = 3;

struct Assignment {
    key: String,
    value: String,
    value_span: Range<usize>,
}

/// None for a blank line or a comment.
fn assignment(line: &str) -> Result<Option<Assignment>, &'static str> {
    const EXPECTED: &str = "expected a name, = and a value, with any word in quotes";
    let line = line.to_ascii_lowercase();
    let table = DeTable::parse(&line).map_err(|_| EXPECTED)?.into_inner();
    let Some((key, value)) = table.into_iter().next() else { return Ok(None) };
    let text = match value.get_ref() {
        DeValue::String(text) => text.trim().into(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(on) => if *on { "on" } else { "off" }.into(),
        _ => return Err(EXPECTED),
    };
    Ok(Some(Assignment { key: key.into_inner().into(), value: text, value_span: value.span() }))
}

/// The settings, and a complaint about each bad line.
pub fn parse(text: &str) -> Result<(Settings, Vec<String>), Unusable> {
    let mut settings = Settings::default();
    let mut complaints = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let result = match assignment(line) {
            Ok(None) => Ok(()),
            Ok(Some(Assignment { key, value, .. })) => {
                if let Ok(setting) = key.parse() {
                    settings.set(setting, &value).map_err(|cause| format!("{key} {cause:.90}"))
                } else if key == "version"
                    && let Ok(version @ 1..) = value.parse()
                {
                    Unusable::check_version(version, VERSION)?;
                    Ok(())
                } else {
                    Err(format!("\"{key:.24}\" is not a setting"))
                }
            }
            Err(cause) => Err(cause.into()),
        };
        if let Err(cause) = result
            && complaints.len() < MOST_COMPLAINTS
        {
            complaints.push(format!("{SETTINGS} line {number}: {cause}. Using the default."));
        }
    }
    Ok((settings, complaints))
}

/// The file with some values changed. A bad line for one of them is kept as a comment.
pub fn edit(text: &str, changes: &BTreeMap<Setting, String>) -> String {
    let text = if text.trim().is_empty() { NEW_FILE } else { text };
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    for (&setting, value) in changes {
        let literal =
            if value.parse::<f64>().is_ok() { value.clone() } else { format!("\"{value}\"") };
        let mut is_written = false;
        let names_it = |line: &&mut String| {
            line.split('=')
                .next()
                .is_some_and(|key| key.trim().trim_matches(['"', '\'']).parse() == Ok(setting))
        };
        for line in lines.iter_mut().filter(names_it) {
            match assignment(line) {
                Ok(Some(old)) if Settings::default().set(setting, &old.value).is_ok() => {
                    line.replace_range(old.value_span, &literal);
                    is_written = true;
                }
                _ => line.insert_str(0, "# "),
            }
        }
        if !is_written {
            lines.push(format!("{setting} = {literal}"));
        }
    }
    lines.join("\n") + "\n"
}
