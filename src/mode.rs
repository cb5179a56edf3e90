//! The two ways to play.

/// Both modes share the rules, the game's loop and the files. Where they differ, a `match` says
/// how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Default,
    /// The C program, cell for cell.
    Classic,
}
