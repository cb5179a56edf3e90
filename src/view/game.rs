//! The game screen, and the message that ends a game.

use chrono::NaiveDateTime;
use curses_2048::rules::{Direction, Outcome, Position, Score};

use super::board::{LastMove, board_display};
use super::canvas::{Canvas, Extent, Point, Rect, clipped, width_of};
use super::layout::{Status, arrange};
use super::panel::{display_panel, display_status_lines};
use super::{Layout, Palette, TooSmall, coursework};

/// A key and what it does. One that is not valid now keeps its place, but is not shown.
pub struct Command {
    pub key: String,
    pub label: &'static str,
    pub is_valid: bool,
}

/// All that the game screen shows. The coursework's layout shows only what the C program does.
pub struct Scene {
    pub position: Position,
    pub highest: Score,
    pub commands: Vec<Command>,
    pub clock: NaiveDateTime,
    pub caption: String,
    pub last_move: Option<LastMove>,
    pub gain: Score,
    /// What the game is doing by itself, and what it last did.
    pub activity: [String; 2],
    pub message: String,
    /// A move to point out at the board's edge.
    pub pointer: Option<Direction>,
}

/// Draws the board and the panel, and gives the board's area.
pub fn game_display(
    canvas: &mut Canvas,
    palette: &Palette,
    layout: Layout,
    scene: &Scene,
) -> Result<Rect, TooSmall> {
    if layout == Layout::Coursework {
        return coursework::board_and_panel(canvas, palette, scene);
    }
    let board = &scene.position.board;
    let arrangement = arrange(board.size(), canvas.extent())?;
    board_display(canvas, palette, &arrangement.grid, board, scene.last_move.as_ref());
    let mut message = scene.message.clone();
    match arrangement.status {
        Status::Panel { board_frame, panel } => {
            canvas.frame(board_frame, palette.dim);
            if scene.pointer != Some(Direction::Up) {
                let caption = format!(" {} ", clipped(&scene.caption, board_frame.width - 4));
                canvas.centred_text(board_frame.row(0), &caption, palette.dim);
            }
            if let Some(direction) = scene.pointer {
                pointer_display(canvas, palette, board_frame, direction);
            }
            display_panel(canvas, palette, panel, scene);
        }
        Status::Lines { above, below } => {
            display_status_lines(canvas, palette, above, below, scene);
            if message.is_empty() {
                message = scene.activity.join("   ").trim().into();
            }
        }
    }
    let row = arrangement.message;
    let row = if width_of(&message) > row.width { canvas.area().row(row.y) } else { row };
    canvas.centred_text(row, &clipped(&message, row.width), palette.text);
    Ok(arrangement.grid.area)
}

fn pointer_display(canvas: &mut Canvas, palette: &Palette, frame: Rect, direction: Direction) {
    let mut side = |x, arrow| {
        for down in -1..=1 {
            canvas.text(Point::new(x, frame.y + frame.height / 2 + down), arrow, palette.chosen);
        }
    };
    match direction {
        Direction::Left => side(frame.x, "<"),
        Direction::Right => side(frame.right() - 1, ">"),
        Direction::Up => canvas.centred_text(frame.row(0), " ^ ^ ^ ", palette.chosen),
        Direction::Down => {
            canvas.centred_text(frame.row(frame.height - 1), " v v v ", palette.chosen)
        }
    }
}

/// Announces a win or a loss over the middle of the board.
pub fn final_msg(
    canvas: &mut Canvas,
    palette: &Palette,
    layout: Layout,
    board: Rect,
    outcome: Outcome,
) {
    let has_won = outcome == Outcome::Won;
    match layout {
        Layout::Coursework => {
            let area = Extent::new(18, 4).centred_in(board);
            canvas.fill(area, palette.text);
            canvas.frame(area, palette.text);
            canvas.centred_text(
                area.row(1),
                if has_won { "You  won" } else { "You lost" },
                palette.text,
            );
            canvas.centred_text(area.row(2), "Press  enter", palette.text);
        }
        Layout::Centred => {
            // Three rows fit between the numbers of a 4x4 board, and hide none of them.
            let area = Extent::new(28, 3).centred_in(board);
            canvas.fill(area, palette.text);
            canvas.frame(area, palette.accent);
            canvas.fill(area.grown(-1, -1), palette.chosen);
            let text = if has_won { "You won!  Press Enter" } else { "You lost.  Press Enter" };
            canvas.centred_text(area.row(1), text, palette.chosen);
        }
    }
}
