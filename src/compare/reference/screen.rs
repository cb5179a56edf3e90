//! Reads the game off the screen by place and not by wording, so that a changed label fails one
//! check and spares the others.

use curses_2048::rules::Board;

use crate::compare::cells::{Cells, board_of};
use crate::compare::emulator::Emulator;

const BOARD_COLUMNS: usize = 40;
const BOARD_ROWS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    /// The board has a message on it, but with neither "won" nor "lost".
    Unclear,
}

/// What a game screen shows.
#[derive(Clone, Debug, PartialEq)]
pub struct GameScreen {
    pub cells: Cells,
    pub highest: i64,
    pub score: i64,
    pub moves: i64,
    /// The letters of the commands on offer.
    pub commands: String,
    pub ending: Option<Ending>,
}

impl GameScreen {
    /// None if a cell holds something that is no tile.
    pub fn board(&self) -> Option<Board> {
        board_of(&self.cells)
    }
}

/// The rows with their trailing spaces, so that every place on the screen has a character.
fn whole_rows(terminal: &Emulator) -> Vec<Vec<char>> {
    terminal.styled_rows().iter().map(|row| row.iter().map(avt::Cell::char).collect()).collect()
}

/// Whether a frame has its corners where the reference's panel has.
pub fn has_panel(terminal: &Emulator) -> bool {
    let rows = whole_rows(terminal);
    (rows[0][BOARD_COLUMNS], rows[BOARD_ROWS - 1][BOARD_COLUMNS]) == ('┌', '└')
}

/// None if the screen is not the game's.
pub fn read_game(terminal: &Emulator) -> Option<GameScreen> {
    let rows = whole_rows(terminal);
    let mut counts = Vec::new();
    let mut commands = String::new();
    let mut board_words = String::new();
    for row in &rows[..BOARD_ROWS] {
        let (board, panel) = row.split_at(BOARD_COLUMNS);
        board_words.extend(board.iter().filter(|c| c.is_ascii_alphabetic()));
        let text: String = panel.iter().filter(|c| c.is_ascii()).collect();
        let words: Vec<&str> = text.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [letter, _, ..] if letter.len() == 1 => commands += &letter.to_lowercase(),
            [_, .., last] => counts.extend(last.parse::<i64>()),
            _ => {}
        }
    }
    let [highest, score, moves, ..] = counts[..] else { return None };

    let words = board_words.to_lowercase();
    let ending = if words.is_empty() {
        None
    } else if words.contains("won") {
        Some(Ending::Won)
    } else if words.contains("lost") {
        Some(Ending::Lost)
    } else {
        Some(Ending::Unclear)
    };
    let cells = std::array::from_fn(|nth| number_in_cell(&rows, nth));
    Some(GameScreen { cells, highest, score, moves, commands, ending })
}

fn number_in_cell(rows: &[Vec<char>], nth: usize) -> i64 {
    let (width, height) = (BOARD_COLUMNS / 4, BOARD_ROWS / 4);
    let mut digits = String::new();
    for row in &rows[nth / 4 * height..][..height] {
        let part = &row[nth % 4 * width..][..width];
        digits.extend(part.iter().filter(|&&c| c.is_ascii_digit() || c == '-'));
    }
    digits.parse().unwrap_or(0)
}

/// The place of the highlighted item, from 0. None unless the screen is a menu of three.
pub fn read_menu_choice(terminal: &Emulator) -> Option<usize> {
    let mut is_highlighted = Vec::new();
    for row in terminal.looks() {
        if let Some(letter) = row.iter().find(|look| look.character.is_ascii_alphabetic()) {
            is_highlighted.push(letter.paper != row[1].paper);
        }
    }
    match is_highlighted[..] {
        [true, false, false] => Some(0),
        [false, true, false] => Some(1),
        [false, false, true] => Some(2),
        _ => None,
    }
}
