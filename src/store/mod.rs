//! The player's files. docs/files.md specifies each format.

mod banner;
pub mod c_format;
mod c_sharing;
mod disk;
mod folder;
pub mod games;
mod opening;
mod reviews_format;
mod save_format;
mod scores_format;
mod settings_format;
mod toml_table;
mod writer;

#[cfg(test)]
mod tests;

pub use disk::{Unusable, decode_text, read_bytes, replace};
pub use folder::{Changes, Folder};
pub use opening::{Reading, Stored, data_folder, open, read_latest, read_settings};
pub use writer::{Urgency, Writer};

use std::path::Path;

use crate::player::{Reviews, Save};

pub const SAVE: &str = "save.txt";
const PREVIOUS: &str = "previous.txt";
const SCORES: &str = "scores.toml";
const SETTINGS: &str = "settings.toml";
const REVIEWS: &str = "reviews.toml";
const BANNER: &str = "ascii_art.txt";
const GAMES: &str = "games";
/// The port's own save, in a folder where save.txt is the C program's.
const RECORD: &str = "record.txt";
/// A copy of the C program's save.txt as the port last left it.
const SEEN: &str = "save.txt.seen";

/// Reads a save of either program, and changes nothing. None if there is no such file.
pub fn read_save(path: &Path) -> Result<Option<Save>, Unusable> {
    match read_bytes(path)? {
        Some(bytes) => Ok(Some(parse_save(&bytes)?)),
        None => Ok(None),
    }
}

pub fn read_reviews(folder: &Path) -> Result<Reviews, Unusable> {
    match read_bytes(&folder.join(REVIEWS))? {
        Some(bytes) => reviews_format::parse(&decode_text(&bytes)),
        None => Ok(Reviews::new()),
    }
}

fn parse_save(bytes: &[u8]) -> Result<Save, Unusable> {
    if c_format::resembles(bytes) {
        c_format::parse(bytes)
    } else {
        save_format::parse(&decode_text(bytes))
    }
}
