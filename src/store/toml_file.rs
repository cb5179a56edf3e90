//! Helpers for the TOML files: checking the version, and parsing in parts so that a typo loses little.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{self, Damage, FileError, Flaw};

/// The data that could be parsed from a file, and the errors in the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parsed<T> {
    pub value: T,
    /// One error for each part of the file that was skipped.
    pub faults: Vec<Damage>,
}

/// Fails if the file is from a newer version. Only the `version` line is parsed, since the rest of
/// such a file could hold anything.
pub fn check_version(text: &str, newest: u64) -> Result<(), FileError> {
    #[derive(Deserialize)]
    struct Header {
        version: Quoted<u64>,
    }
    let line = text.lines().map(str::to_lowercase).find(|line| line.trim().starts_with("version"));
    match toml::from_str(&line.unwrap_or_default()) {
        Ok(Header { version: Quoted(version @ 1..) }) => error::check_version(version, newest),
        _ => Ok(()),
    }
}

/// Parses some lines of a file. `first_line` is the line number at which they start, for error messages.
pub fn parse_part<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, Damage> {
    toml::from_str(text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let lines_before = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        Damage::Line(first_line + lines_before, Flaw::Toml(error))
    })
}

/// A value that is written as a string, and read with its quotes or without them.
#[derive(Clone, Copy)]
pub struct Quoted<T>(pub T);

impl<T: Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Quoted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Quoted<T>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected text, a date, or a whole number from 0")]
        enum Scalar {
            Text(String),
            Number(u64),
            Date(toml::value::Datetime),
        }
        let text = match Scalar::deserialize(deserializer)? {
            Scalar::Text(text) => text,
            Scalar::Number(number) => number.to_string(),
            Scalar::Date(date) => date.to_string(),
        };
        text.parse().map(Quoted).map_err(|cause| D::Error::custom(format!("{text:.24}: {cause}")))
    }
}

/// For a field that is written as a number, and read with quotes or without.
pub fn number<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    Quoted::deserialize(from).map(|Quoted(number)| number)
}
