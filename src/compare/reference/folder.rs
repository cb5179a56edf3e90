//! Makes a working folder like the C program's, with a save file that sets up the position to test.

use std::{fs, io};

use super::screen::GameScreen;
use crate::compare::cells::Cells;
use crate::compare::scratch::ScratchFolder;
use crate::compare::stop::Stop;

/// The folder gets an empty `2048.c`, because our own game saves in the C format only beside that file.
pub fn c_folder(saved: Option<&GameScreen>) -> Result<ScratchFolder, Stop> {
    let make = || -> io::Result<ScratchFolder> {
        let folder = ScratchFolder::new()?;
        fs::write(folder.path().join("2048.c"), "")?;
        let rows = (0..8).map(|row| format!("{:<40}\r\n", "#".repeat(40 - 3 * row)));
        fs::write(folder.path().join("ascii_art.txt"), rows.collect::<String>())?;
        if let Some(state) = saved {
            // The save offers no undo. Its undo board and undo score differ from the game's, which exposes a
            // program that fails to update them at the next move.
            let counts = [state.moves, state.score, 0, 0, state.highest];
            fs::write(folder.path().join("save.txt"), c_save(&state.cells, &[2; 16], counts))?;
        }
        Ok(folder)
    };
    make().map_err(|error| Stop::CannotCopy(error.into()))
}

/// The C program's 280 bytes. `counts` are moves, score, undo score, has-undo and highest score.
pub fn c_save(board: &Cells, undo_board: &Cells, counts: [i64; 5]) -> Vec<u8> {
    let mut rows = [0; 16];
    let mut columns = [0; 16];
    let mut free_count = 0;
    for (nth, &value) in (0..).zip(board) {
        if value == 0 {
            (rows[free_count], columns[free_count]) = (nth / 4, nth % 4);
            free_count += 1;
        }
    }
    let integers =
        [&board[..], undo_board, &rows, &columns, &[free_count as i64], &counts].concat();
    integers.into_iter().flat_map(|integer| (integer as i32).to_le_bytes()).collect()
}
