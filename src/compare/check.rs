//! The checks, each defined once.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Menu,
    NewGame,
    Moves,
    Blocked,
    NewTiles,
    Score,
    AutoMove,
    Win,
    Loss,
    Scores,
    Commands,
    Undo,
    AutoMoveAndTies,
    Wait,
    Saving,
    Looks,
}

/// The fixed facts about a check. The reference's checks use only `name`.
#[derive(Default)]
pub struct CheckDefinition {
    pub name: &'static str,
    /// Its column's heading in the table of a class.
    pub heading: &'static str,
    /// The check must pass this many cases to hold, since fewer could miss even a common bug.
    pub least_cases: usize,
    /// The report's sentence when too little was tested for a verdict. It must not blame the program.
    pub not_reached: &'static str,
}

impl Check {
    pub fn definition(self) -> CheckDefinition {
        let task = |name, heading, least_cases, not_reached| CheckDefinition {
            name,
            heading,
            least_cases,
            not_reached,
        };
        let reference_only = |name| CheckDefinition { name, ..CheckDefinition::default() };
        match self {
            Check::Menu => task("menu", "menu", 2, "Resume and Quit were tried too seldom."),
            Check::NewGame => task("new game", "new", 10, "Too few second games were tried."),
            Check::Moves => task("moves and merges", "moves", 100, "Too few merges were tried."),
            Check::Blocked => task("blocked moves", "block", 4, "Too few were tried."),
            Check::NewTiles => task("new tiles", "tiles", 100, "Too few moves were tried."),
            Check::Score => task("score", "score", 30, "Too few merges were tried."),
            Check::AutoMove => task("automatic move", "auto", 10, "Too few boards were tried."),
            Check::Win => task("win", "win", 1, "No game reached 2048."),
            Check::Loss => task("loss", "loss", 2, "Too few games reached a locked board."),
            Check::Scores => reference_only("score and highest score"),
            Check::Commands => reference_only("valid commands"),
            Check::Undo => reference_only("undo"),
            Check::AutoMoveAndTies => reference_only("the automatic move and its ties"),
            Check::Wait => reference_only("the 4-second wait"),
            Check::Saving => reference_only("saving and resuming"),
            Check::Looks => reference_only("wording and colours"),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.definition().name)
    }
}
