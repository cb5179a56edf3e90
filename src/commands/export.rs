//! `2048 export-c`.

use std::path::Path;

use super::{Failure, load_save, save_path};
use crate::cli::Options;
use crate::store::{self, c_format};

pub fn run(file: &Path, options: &Options) -> Result<(), Failure> {
    let bytes = c_format::write(&load_save(&save_path(None, options)?)?)?;
    // The likeliest slip is to name our own save.txt, whose turns the C format can't hold.
    let is_replaceable = store::read_bytes(file)
        .is_ok_and(|old| old.is_none_or(|old| old.is_empty() || c_format::resembles(&old)));
    if !is_replaceable {
        return Err(
            format!("{} exists and is not a C save; choose another name", file.display()).into()
        );
    }
    store::replace(file, &bytes)
        .map_err(|error| format!("cannot write {}: {error}", file.display()).into())
}
