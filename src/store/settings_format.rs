//! settings.toml. Each line is parsed by itself, so that a typo loses only one setting, and a change from the
//! Settings screen leaves every other line as the player wrote it.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::{Spanned, Value};

use super::error::{Damage, FileError, Flaw};
use super::toml_file::{Parsed, check_version};
use crate::player::{Setting, Settings};

const VERSION: u64 = 1;
const NEW_FILE: &str =
    "# curses-2048 settings. `2048 --help` lists the names and values.\nversion = 1";

struct Assignment {
    key: String,
    value: String,
    value_span: Range<usize>,
}

/// None for a blank line or a comment.
fn assignment(line: &str) -> Result<Option<Assignment>, Flaw> {
    let table: BTreeMap<String, Spanned<Value>> =
        toml::from_str(&line.to_ascii_lowercase()).map_err(|_| Flaw::NotAnAssignment)?;
    let Some((key, value)) = table.into_iter().next() else { return Ok(None) };
    let text = match value.get_ref() {
        Value::String(text) => text.trim().into(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(on) => if *on { "on" } else { "off" }.into(),
        _ => return Err(Flaw::NotAnAssignment),
    };
    Ok(Some(Assignment { key, value: text, value_span: value.span() }))
}

pub fn parse(text: &str) -> Result<Parsed<Settings>, FileError> {
    check_version(text, VERSION)?;
    let mut parsed = Parsed::default();
    for (number, line) in (1..).zip(text.lines()) {
        if let Err(flaw) = apply(line, &mut parsed.value) {
            parsed.faults.push(Damage::Line(number, flaw));
        }
    }
    Ok(parsed)
}

fn apply(line: &str, settings: &mut Settings) -> Result<(), Flaw> {
    let Some(Assignment { key, value, .. }) = assignment(line)? else { return Ok(()) };
    match key.parse() {
        Ok(setting) => settings.set(setting, &value).map_err(|cause| Flaw::Setting(key, cause)),
        Err(_) if key == "version" => Ok(()),
        Err(_) => Err(Flaw::NotA(key, "a setting")),
    }
}

/// The file's text with `changes` applied. An invalid line for a changed setting is commented out.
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
