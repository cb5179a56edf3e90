//! The player's files. docs/files.md specifies each format.
//!
//! A write takes three steps: `snapshot` reads what is on disk, `plan` turns that and the changes
//! into a list of writes, and `folder` carries them out. `writer` does so on a thread of its own.

mod banner;
pub mod c_format;
mod c_sharing;
mod disk;
mod error;
mod folder;
mod game_list;
pub mod games;
mod lock;
mod opening;
mod plan;
mod reviews_format;
mod save_format;
mod scores_format;
mod settings_format;
mod snapshot;
mod toml_file;
mod writer;

#[cfg(test)]
mod tests;

pub use disk::{decode_text, read_bytes, replace};
pub use error::{FileError, NotSaved, StoreError};
pub use folder::Folder;
pub use game_list::{GameList, Listing, Source};
pub use lock::Lock;
pub use opening::{Stored, data_folder, open, read_latest};
pub use plan::Changes;
pub use snapshot::{read_save, read_settings};
pub use writer::{SaveStatus, Writer};

pub const SAVE: &str = "save.txt";
const PREVIOUS: &str = "previous.txt";
const SCORES: &str = "scores.toml";
const SETTINGS: &str = "settings.toml";
const REVIEWS: &str = "reviews.toml";
const BANNER: &str = "ascii_art.txt";
const GAMES: &str = "games";
/// Our own save, in a folder where save.txt is the C program's.
const RECORD: &str = "record.txt";
/// The C saves that we have found in save.txt, or have written there.
const SEEN: &str = "save.txt.seen";
const LOCK: &str = ".2048-lock";
const C_SOURCE: &str = "2048.c";
