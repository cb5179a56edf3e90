//! The game screen.

use super::board::{board_display, font_for, pointer_display};
use super::canvas::{Canvas, Rect};
use super::layout::{Status, arrange};
use super::panel::{display_panel, display_status_lines, least_panel};
use super::review::wording::outlook_text;
use super::scene::{Message, Scene};
use super::text::{Text, flow, wrapped_rows};
use super::{Palette, TooSmall, coursework};
use crate::mode::Mode;

/// Draws the board and the panel. The C program's `game_display`.
pub fn game_display(
    canvas: &mut Canvas,
    palette: &Palette,
    mode: Mode,
    scene: &Scene,
) -> Result<(), TooSmall> {
    match mode {
        Mode::Classic => coursework::game_display(canvas, palette, scene),
        Mode::Default => centred_game_display(canvas, palette, scene),
    }
}

fn centred_game_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &Scene,
) -> Result<(), TooSmall> {
    let board = &scene.position.board;
    let arrangement = arrange(board.size(), palette, canvas.extent(), least_panel(palette, scene))?;
    let grid = &arrangement.grid;
    if let Message::Objection(objection) = &scene.message {
        // The preview's label takes the row above the board.
        let y = (grid.area().y - 1).max(0);
        let board = Rect { y, height: grid.area().bottom() - y, ..grid.area() };
        let area = match arrangement.status {
            Status::Panel(_) => board.grown(board.x.min(3), 0),
            Status::Lines { above, .. } => Rect { x: above.x, width: above.width, ..board },
        };
        objection.preview_display(canvas, palette, area);
    } else {
        board_display(canvas, palette, grid, board, scene.last_move.as_ref());
    }
    if let Message::Hint(hint) = &scene.message {
        pointer_display(canvas, palette, grid, hint.advice.direction);
    }
    message_display(canvas, palette, arrangement.message, scene);
    match arrangement.status {
        Status::Panel(panel) => {
            let has_large_digits =
                palette.has_half_blocks() && font_for(palette, grid, board).is_some();
            display_panel(canvas, palette, panel, scene, has_large_digits);
        }
        Status::Lines { above, below } => {
            display_status_lines(canvas, palette, above, below, scene)
        }
    }
    Ok(())
}

fn message_display(canvas: &mut Canvas, palette: &Palette, area: Rect, scene: &Scene) {
    let columns = canvas.extent().width;
    let lines = match &scene.message {
        Message::Words(words) => wrapped_rows(words, palette.text, columns),
        Message::Objection(objection) => objection.rows(palette, columns),
        Message::Hint(hint) => {
            let advice = &hint.advice;
            let figures = outlook_text(palette, advice, Some(advice.direction)).wrapped(columns);
            let words = Text::new(&hint.sentence, palette.accent.bold()).wrapped(columns);
            flow([words, figures].concat(), columns)
        }
    };
    canvas.cursor = Some(area.corner());
    for (down, line) in (0..area.height).zip(&lines) {
        let taken = line.draw_centred(canvas, canvas.area().row(area.y + down));
        if down == 0 {
            canvas.cursor = Some(taken.corner());
        }
    }
}
