//! `2048 export-c`: writes the latest save in the C program's format.

use std::path::Path;

use super::{Failure, load_saves};
use crate::cli::Options;
use crate::store::{self, c_format};

pub fn run(file: &Path, options: &Options) -> Result<(), Failure> {
    let (saves, _) = load_saves(None, options)?;
    let bytes = c_format::write(&saves[0])?;
    // Only an empty file or a C save is replaced. A user could easily name the game's own save.txt,
    // and its turns would be lost.
    let is_replaceable = match store::read_bytes(file) {
        Ok(None) => true,
        Ok(Some(old)) => old.is_empty() || c_format::resembles(&old),
        Err(_) => false,
    };
    if !is_replaceable {
        return Err(Failure::WouldOverwrite(file.into()));
    }
    store::replace(file, &bytes).map_err(|error| Failure::Write(file.into(), error))
}
