//! ascii_art.txt, the menu's banner.

use std::path::Path;

use super::disk;

const BUILT_IN: &str = include_str!("../../ascii_art.txt");
const ROWS: usize = 8;

/// The player's banner, or the built-in one if theirs is missing, unreadable or blank.
pub fn read(path: &Path) -> Vec<String> {
    let bytes = disk::read_bytes(path).ok().flatten().unwrap_or_default();
    let banner = rows(&disk::decode_text(&bytes));
    if banner.iter().all(|row| row.trim().is_empty()) { rows(BUILT_IN) } else { banner }
}

/// The banner's first rows, each cut to 1000 characters as a guard against a huge file.
fn rows(text: &str) -> Vec<String> {
    text.lines().take(ROWS).map(|row| row.chars().take(1000).collect()).collect()
}
