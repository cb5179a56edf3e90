//! Draws small boards side by side, each under its labels, with rings on the cells that the text refers to.

use curses_2048::rules::{Board, Cell, Direction, Size, paths_from, slide};

use crate::view::Palette;
use crate::view::board::{LastMove, board_display, mark_display};
use crate::view::canvas::{BoxLine, Canvas, Extent, Glyph, Point, Rect};
use crate::view::grid::Grid;
use crate::view::text::{Text, draw_rows};

const BOARD_GAP: i32 = 1;

#[derive(Clone)]
pub struct LabelledBoard {
    /// The rows above the board.
    pub labels: Vec<Text>,
    pub board: Board,
    pub marks: Vec<Cell>,
    /// If this is set, the move's new tile is drawn small.
    pub last_move: Option<LastMove>,
}

impl LabelledBoard {
    pub fn new(labels: Vec<Text>, board: Board, marks: Vec<Cell>) -> LabelledBoard {
        LabelledBoard { labels, board, marks, last_move: None }
    }

    /// The board after one more move, with the same tiles marked.
    pub fn after(&self, direction: Direction, labels: Vec<Text>) -> LabelledBoard {
        let marks =
            paths_from(&self.board, direction, &self.marks).iter().map(|path| path.to).collect();
        LabelledBoard::new(labels, board_after(&self.board, direction), marks)
    }
}

/// The board after a move, before its new tile appears. A blocked move leaves it as it is.
pub fn board_after(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}

/// How many boards fit side by side in `columns`. It is never less than one.
pub fn boards_that_fit(size: Size, columns: i32) -> usize {
    ((columns + BOARD_GAP) / (Grid::least_extent(size).width + BOARD_GAP)).max(1) as usize
}

/// Draws the boards as large as they fit, from the top of the area. Gives the rows that they took.
pub fn boards_display(
    canvas: &mut Canvas,
    palette: &Palette,
    area: Rect,
    boards: &[LabelledBoard],
) -> i32 {
    let Some(first) = boards.first() else { return 0 };
    let label_rows = boards.iter().map(|board| board.labels.len() as i32).max().unwrap_or(0);
    let step = (area.width + BOARD_GAP) / boards.len() as i32;
    let room = Extent::new(step - BOARD_GAP, area.height - label_rows);
    let Some(grid) = Grid::fitting(first.board.size(), palette, room) else { return 0 };

    let margin = (room.width - grid.area().width) / 2;
    for (nth, LabelledBoard { labels, board, marks, last_move }) in (0..).zip(boards) {
        let x = area.x + nth * step + margin;
        let width = step - margin - grid.border.width;
        draw_rows(canvas, Rect { x: x + grid.border.width, width, ..area }, labels);
        // With no background colour and no border, two boards would run together, so a line divides them.
        if nth > 0 && palette.tray.is_none() && grid.border.width == 0 {
            let divider = Rect { x: x - 1, y: area.y + label_rows, width: 1, ..grid.area() };
            canvas.repeat(divider, Glyph::Line(BoxLine::Vertical), palette.dim);
        }
        let grid = grid.at(Point::new(x, area.y + label_rows));
        board_display(canvas, palette, &grid, board, last_move.as_ref());
        for &cell in marks {
            mark_display(canvas, palette, &grid, cell);
        }
    }
    label_rows + grid.area().height
}
