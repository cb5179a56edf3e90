//! The layout that the review and its puzzles share: a title, up to three boards side by side,
//! some words, a chart and the keys.

use curses_2048::coach::{Judgement, Reason};

use super::chart::{Chart, LABEL_ROWS};
use super::contrast::{MarkedBoard, contrast};
use super::wording::{Headline, outlook_text};
use crate::view::board::{LastMove, board_display, mark_display};
use crate::view::canvas::{Canvas, Extent, Point, Rect};
use crate::view::grid::Grid;
use crate::view::style::{Charset, Style};
use crate::view::text::{Text, draw_rows, flow, wrapped_rows};
use crate::view::{Command, Palette, TooSmall, require};

const MOST_BOARDS: i32 = 3;
const BOARD_GAP: i32 = 2;
const NARROWEST: i32 = 40;
/// The empty columns on each side, as on the game's screen.
const MARGIN: i32 = 3;
const USUAL_WIDTH: i32 = 80 - 2 * MARGIN;
const WIDEST: i32 = 280;
/// The title has one row, and the boards' labels have another.
const HEADING_ROWS: i32 = 2;
const MOST_KEY_ROWS: usize = 2;
/// Under a move's boards, words get at least this many rows, so that the boards stay in place as the
/// words change.
const WORD_ROWS: usize = 6;
/// In a low window, words may be cut to this many rows.
const FEWEST_WORD_ROWS: usize = 4;
/// The chart's plot has at least this many rows.
const LEAST_PLOT_ROWS: i32 = 2;
/// The plot gets one row for this many rows of the window.
const ROWS_FOR_A_PLOT_ROW: i32 = 12;

#[derive(Default)]
pub struct Sheet<'a> {
    pub title: Text,
    /// Sentences between the title and the boards.
    pub remarks: Vec<(String, Style)>,
    /// This stands out above the boards.
    pub headline: Option<Headline>,
    /// There is at least one, and all have the same size of board.
    pub pictures: Vec<Picture>,
    /// The later moves of the better move's line. Each in turn can take the place of the last picture.
    pub line: Vec<Picture>,
    /// A summary opens on its first picture if not all of them fit. Other sheets open on their last.
    pub is_summary: bool,
    pub sentences: Vec<(String, Style)>,
    /// The outlook of each move, shown under the sentences.
    pub figures: Option<Text>,
    pub chart: Option<Chart<'a>>,
    /// An answer to the last key, shown above the keys.
    pub note: String,
}

impl Sheet<'_> {
    /// Shows the played move beside the better one, and says what tells them apart.
    pub fn compare(&mut self, palette: &Palette, judgement: &Judgement) {
        let (advice, reason) = (&judgement.advice, judgement.reason());
        let words = judgement.explanation(reason.as_ref());
        self.sentences.push((words, palette.text));
        self.figures = Some(outlook_text(palette, advice, Some(advice.direction)));
        self.set_compared_pictures(palette, "Before", judgement, reason.as_ref());
    }

    pub fn set_compared_pictures(
        &mut self,
        palette: &Palette,
        first_label: &str,
        Judgement { advice, turn, .. }: &Judgement,
        reason: Option<&Reason>,
    ) {
        let [first, second, third] = contrast(advice, turn.direction, reason);
        let line = match reason {
            Some(Reason::MissesLine { line, .. }) => &line.moves[..],
            _ => &[],
        };
        let mut board = third.clone();
        for (nth, &way) in line.iter().enumerate().skip(1) {
            board = board.after(way);
            let label = format!("Then {way} ({} of {})", nth + 1, line.len());
            self.line.push(Picture::new(label, palette.good, board.clone()));
        }
        self.pictures = vec![
            Picture::new(first_label, palette.dim, first),
            Picture::new(format!("You played {}", turn.direction), palette.bad, second),
            Picture::new(format!("Better: {}", advice.direction), palette.good, third),
        ];
    }
}

pub struct Picture {
    pub label: Text,
    pub board: MarkedBoard,
    /// If this is set, the move's new tile is drawn small.
    pub last_move: Option<LastMove>,
}

impl Picture {
    pub fn new(label: impl Into<String>, style: Style, board: MarkedBoard) -> Picture {
        Picture { label: Text::new(label, style), board, last_move: None }
    }
}

/// Which of a sheet's boards are in view: a window may be too narrow for all of them, and a line of
/// play is shown one move at a time.
#[derive(Clone, Copy, Default)]
pub struct BoardPager {
    /// How often the player has asked for other boards.
    turns: usize,
    /// How many boards had no room when the sheet was last drawn.
    hidden: usize,
    /// How often the player has asked for the next move of the line.
    pub line_steps: usize,
}

impl BoardPager {
    pub fn turn(&mut self) {
        self.turns += 1;
    }

    /// The index of the first board in view. Each turn moves it on by one, and then back to 0.
    fn first_in_view(self, opens_on_first: bool) -> usize {
        let at_first = if opens_on_first { 0 } else { self.hidden };
        (at_first + self.turns) % (self.hidden + 1)
    }
}

/// Draws a sheet. If some boards have no room, it adds the key that turns `pager` to `keys`.
pub fn sheet_display(
    canvas: &mut Canvas,
    palette: &Palette,
    mut sheet: Sheet,
    pager: &mut BoardPager,
    keys: &[Command],
) -> Result<(), TooSmall> {
    let screen = canvas.extent();
    let size = sheet.pictures[0].board.board.size();
    let least_board = Grid::least_extent(size);
    let least_width = least_board.width.max(NARROWEST);
    let least_height =
        HEADING_ROWS + least_board.height + (FEWEST_WORD_ROWS + MOST_KEY_ROWS) as i32;
    require(screen, Extent::new(least_width, least_height))?;

    // The number of boards depends on the width alone, so a wider window never shows fewer.
    let width = (screen.width - 2 * MARGIN).clamp(least_width, WIDEST);
    let slots = ((width + BOARD_GAP) / (least_board.width + BOARD_GAP)).clamp(1, MOST_BOARDS);
    pager.hidden = sheet.pictures.len().saturating_sub(slots as usize);
    let mut keys = keys.to_vec();
    if !sheet.line.is_empty() {
        keys.insert(0, Command::new("b", "step through the line"));
    }
    if let Some(step) = (pager.line_steps % (sheet.line.len() + 1)).checked_sub(1) {
        sheet.pictures.pop();
        sheet.pictures.push(sheet.line.swap_remove(step));
    }
    let (above, mut words) = word_rows(palette, &sheet, width);
    let mut foot = wrapped_rows(&sheet.note, palette.accent, width);
    let keys = key_rows(palette, &keys, *pager, width);
    if foot.is_empty() && keys.len() < MOST_KEY_ROWS {
        foot.push(Text::default());
    }
    foot.extend(keys);

    // The smallest boards and the keys come first, then the words, the top margin and the chart.
    let mut free_rows = screen.height - 1 - (above.len() + foot.len()) as i32;
    let wanted_rows = if sheet.is_summary { words.len() } else { words.len().max(WORD_ROWS) };
    words
        .resize(wanted_rows.min((free_rows - least_board.height).max(0) as usize), Text::default());
    free_rows -= words.len() as i32;
    let margin = usize::from(free_rows > least_board.height);
    free_rows -= margin as i32;
    let plot_rows = (screen.height / ROWS_FOR_A_PLOT_ROW).max(LEAST_PLOT_ROWS);
    let chart = sheet.chart.filter(|_| free_rows - least_board.height >= plot_rows + LABEL_ROWS);
    let chart_rows = if chart.is_some() { plot_rows + LABEL_ROWS } else { 0 };
    let room = Extent::new((width + BOARD_GAP) / slots - BOARD_GAP, free_rows - chart_rows);
    let grid = Grid::fitting(size, palette, room);
    let board = grid.map_or(Extent::new(0, 0), |grid| grid.area().extent());

    // As far as there is room, an empty row goes before the chart, before the boards, and after the boards.
    let spare_rows = (room.height - board.height).clamp(0, 3);
    let gap = |nth| vec![Text::default(); usize::from(spare_rows >= nth)];
    let above = [vec![Text::default(); margin], above, gap(2)].concat();
    let boards_width = slots * (board.width + BOARD_GAP) - BOARD_GAP;
    let height = (screen.height - room.height + board.height + spare_rows).min(screen.height);
    let whole =
        Extent::new(boards_width.max(USUAL_WIDTH).min(width), height).centred_in(canvas.area());

    draw_rows(canvas, whole, &above);
    canvas.cursor = Some(whole.row(margin as i32).corner());
    let label_row = whole.row(above.len() as i32);
    if let Some(grid) = grid {
        // The boards are spread over the whole width.
        let step = (whole.width - board.width) / (slots - 1).max(1);
        for (slot, picture) in
            (0..slots).zip(&sheet.pictures[pager.first_in_view(sheet.is_summary)..])
        {
            let x = whole.x + slot * step;
            let width = if slot + 1 < slots { step - 1 } else { screen.width - x };
            picture.label.draw(canvas, Rect { x, width, ..label_row });
            picture_display(canvas, palette, &grid.at(Point::new(x, label_row.y + 1)), picture);
        }
    }

    let chart = chart.map_or(Vec::new(), |chart| chart.rows(palette, whole.width, plot_rows));
    let rows = [gap(3), words, gap(1), chart, foot].concat();
    let top = label_row.y + 1 + board.height;
    draw_rows(canvas, Rect { y: top, height: whole.bottom() - top, ..whole }, &rows);
    Ok(())
}

/// The rows above the boards, and those under them.
fn word_rows(palette: &Palette, sheet: &Sheet, width: i32) -> (Vec<Text>, Vec<Text>) {
    let width = width.min(USUAL_WIDTH);
    let rows_of = |sentences: &[(String, Style)]| {
        Vec::from_iter(
            sentences.iter().flat_map(|(words, style)| wrapped_rows(words, *style, width)),
        )
    };
    let mut above = sheet.title.clone().wrapped(width);
    let mut below = rows_of(&sheet.sentences);
    below.extend(sheet.figures.iter().flat_map(|figures| figures.clone().wrapped(width)));
    if !sheet.is_summary {
        // What has no room in the title goes under the boards, so that they stay in place.
        below.splice(..0, above.split_off(1));
    }
    above.extend(rows_of(&sheet.remarks));
    if let Some(Headline { title, advice, example }) = &sheet.headline {
        let bar = Text::new(format!(" {title}"), palette.chosen).padded(WIDEST, palette.chosen);
        above.extend([Text::default(), bar]);
        above.extend(rows_of(&[
            (advice.clone(), palette.text.bold()),
            (example.clone(), palette.text),
        ]));
    }
    (above, below)
}

fn key_rows(palette: &Palette, keys: &[Command], pager: BoardPager, width: i32) -> Vec<Text> {
    let mut texts = Vec::new();
    if pager.hidden > 0 {
        texts.push(Command::new("Tab", "boards").text(palette));
    }
    for command in keys.iter().filter(|command| command.is_valid) {
        // The ASCII form of the down arrow is `v`, which is also a key of the review.
        let key = match palette.charset {
            Charset::Blocks | Charset::Cells => command.key.clone(),
            Charset::Ascii => command.key.replace('↑', "Up").replace('↓', "Down"),
        };
        texts.push(Command::new(key, command.label).text(palette));
    }
    // The last two keys are help and the way back, so a narrow window drops the ones before them.
    while flow(texts.clone(), width).len() > MOST_KEY_ROWS && texts.len() > 2 {
        texts.remove(texts.len() - 3);
    }
    flow(texts, width)
}

fn picture_display(canvas: &mut Canvas, palette: &Palette, grid: &Grid, picture: &Picture) {
    let MarkedBoard { board, marks } = &picture.board;
    board_display(canvas, palette, grid, board, picture.last_move.as_ref());
    for &cell in marks {
        mark_display(canvas, palette, grid, cell);
    }
}
