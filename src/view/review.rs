//! The review screen: a few sentences about the game, or the boards around one move.

use curses_2048::rules::{Board, Game, Position, Size, Turn, slide};
use curses_2048::solver::Verdict;

use super::board::{LastMove, Phase, board_display};
use super::canvas::{Canvas, Extent, Point, Rect};
use super::chart::Chart;
use super::game::survival_text;
use super::grid::Grid;
use super::story::{self, capitalised};
use super::style::Style;
use super::text::{Text, draw_rows, flow, wrapped_rows};
use super::{Command, Palette, TooSmall};
use crate::player::history::is_automatic;

const BOARDS: i32 = 3;
const BOARD_GAP: i32 = 2;
const NARROWEST: i32 = 40;
const WIDEST: i32 = 180;
/// The chart's rows come out of the boards' room if they can, and out of what is left if not.
const USUAL_CHART_ROWS: i32 = 3;
const MOST_CHART_ROWS: i32 = 10;
/// Every move has this many rows of words, so that the boards stay put from one to the next.
const WORD_ROWS: usize = 2;

pub struct ReviewScene<'a> {
    pub game: &'a Game,
    /// Those that are ready.
    pub verdicts: &'a [Verdict],
    /// The turn on show, from 0, and the position before it. None for the summary.
    pub turn: Option<(usize, Position)>,
    /// The position after that turn, or at the start.
    pub position: Position,
    /// Which board to show where there is room for only one.
    pub board_choice: usize,
    /// In place of the reason: what the screen is doing, or an answer to the last key.
    pub note: String,
    pub keys: Vec<Command>,
}

struct Picture {
    label: Text,
    board: Board,
    /// Marks the new tile.
    last_move: Option<LastMove>,
}

/// Gives the number of boards that it had no room for.
pub fn review_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &ReviewScene,
) -> Result<usize, TooSmall> {
    let screen = canvas.extent();
    let size = scene.position.board.size();
    let width = screen.width.min(WIDEST);
    let (title, mut words, mut pictures) = match scene.turn {
        None => summary(palette, scene, width),
        Some((nth, before)) => one_move(palette, scene, nth, &before, width),
    };
    words.resize(words.len().max(WORD_ROWS), Text::default());
    let mut keys =
        flow(scene.keys.iter().filter(|key| key.is_valid).map(|key| key.text(palette)), width);
    keys.truncate(2);

    // The title, the boards' labels, and the row under the chart are one each.
    let fixed_rows = 3 + (words.len() + keys.len()) as i32;
    let least = Grid::least_extent(size);
    let needed = Extent::new(least.width.max(NARROWEST), least.height + 3 + WORD_ROWS as i32 + 3);
    let room = Extent::new(width, screen.height - fixed_rows);
    let fit = fit_boards(size, palette, room);
    if !screen.holds(needed) || room.height < 1 {
        return Err(TooSmall { needed });
    }
    let all_count = pictures.len();
    match fit {
        Some((_, 1)) => pictures = vec![pictures.swap_remove(scene.board_choice % all_count)],
        Some(_) => {}
        // A long summary has taken the room of a very large board.
        None => pictures.clear(),
    }

    let board = fit.map_or(Extent::new(0, 0), |(grid, _)| grid.area().extent());
    let boards_width = BOARDS * (board.width + BOARD_GAP) - BOARD_GAP;
    let spare_rows = room.height - board.height;
    let air = i32::from(spare_rows >= USUAL_CHART_ROWS + 3);
    let chart_rows = (spare_rows - 3 * air).min(MOST_CHART_ROWS);
    let text_width = words.iter().chain(&keys).map(Text::width).fold(boards_width, i32::max);
    let whole =
        Extent::new(text_width.min(width), fixed_rows + board.height + chart_rows + 3 * air)
            .centred_in(screen.at_origin());

    title.draw(canvas, whole.row(0));
    canvas.cursor = Some(whole.corner());
    let label_row = whole.row(1 + air);
    if let Some((grid, _)) = fit {
        for (nth, picture) in (0..).zip(&pictures) {
            let x = whole.x + nth * (board.width + BOARD_GAP);
            picture.label.draw(canvas, Rect { x, width: whole.right() - x, ..label_row });
            let grid = grid.at(Point::new(x, label_row.y + 1));
            board_display(canvas, palette, &grid, &picture.board, picture.last_move.as_ref());
        }
    }

    let pointer = scene.turn.map(|(nth, _)| nth);
    let chart =
        Chart { verdicts: scene.verdicts, turn_count: scene.game.record.played().len(), pointer };
    let gap = vec![Text::default(); air as usize];
    let rows =
        [gap.clone(), words, gap, chart.rows(palette, whole.width, chart_rows), keys].concat();
    let top = label_row.y + 1 + board.height;
    draw_rows(canvas, Rect { y: top, height: whole.bottom() - top, ..whole }, &rows);
    Ok(all_count - pictures.len())
}

/// The grid, and how many boards stand side by side.
fn fit_boards(size: Size, palette: &Palette, room: Extent) -> Option<(Grid, i32)> {
    let usual_chart = (room.height / 5).max(USUAL_CHART_ROWS);
    for (count, chart_rows) in [(BOARDS, usual_chart), (BOARDS, 1), (1, usual_chart), (1, 1)] {
        let width = (room.width + BOARD_GAP) / count - BOARD_GAP;
        if let Some(grid) =
            Grid::fitting(size, palette, Extent::new(width, room.height - chart_rows))
        {
            return Some((grid, count));
        }
    }
    None
}

fn plain_picture(label: impl Into<String>, style: Style, board: Board) -> Picture {
    Picture { label: Text::new(label, style), board, last_move: None }
}

fn summary(palette: &Palette, scene: &ReviewScene, width: i32) -> (Text, Vec<Text>, Vec<Picture>) {
    let (game, end) = (scene.game, scene.game.position());
    let title = Text::new(
        format!("Review: move {} of {}", scene.position.moves, end.moves),
        palette.text.bold(),
    );
    let title = title.then(format!("  {} points", end.score), palette.dim);
    let (done, total) = (scene.verdicts.len(), game.record.played().len());
    let words = if !scene.note.is_empty() {
        wrapped_rows(&scene.note, palette.accent, width)
    } else if done < total {
        wrapped_rows(&format!("Reviewing move {done} of {total}..."), palette.dim, width)
    } else {
        let mut words =
            wrapped_rows(&story::summary(game, scene.verdicts), palette.text, width.min(100));
        words.extend(wrapped_rows(story::SURVIVAL_MEANS, palette.dim, width));
        words
    };
    let pictures = vec![
        plain_picture("The start", palette.dim, scene.position.board),
        plain_picture("The end", palette.dim, end.board),
    ];
    (title, words, pictures)
}

fn one_move(
    palette: &Palette,
    scene: &ReviewScene,
    nth: usize,
    before: &Position,
    width: i32,
) -> (Text, Vec<Text>, Vec<Picture>) {
    let turn @ Turn { direction, spawn, .. } = scene.game.record.played()[nth];
    let verdict = scene.verdicts.get(nth);
    let mistake = verdict.and_then(|verdict| verdict.mistake.as_deref());
    let slid = |direction| slide(&before.board, direction).expect("the move is legal").board;

    let numbers = format!("Move {} of {}", scene.position.moves, scene.game.position().moves);
    let mut title = Text::new(numbers, palette.text.bold());
    let mut words = Vec::new();
    match (verdict, mistake) {
        (Some(verdict), Some(mistake)) => {
            title.push(format!("  {}", capitalised(mistake.grade)), palette.bad.bold());
            title.push(format!(": {}", story::fall(verdict, mistake)), palette.text);
        }
        (Some(_), None) if is_automatic(&turn) => {
            title.push("  Automatic, so not judged", palette.dim)
        }
        (Some(_), None) => title.push("  Sound", palette.good),
        (None, _) => title.push("  Not reviewed yet", palette.dim),
    }
    title.push(format!("  {} points", scene.position.score), palette.dim);
    if let Some(verdict) = verdict {
        words.push(survival_text(palette, &verdict.survival, mistake.map(|mistake| mistake.best)));
    }
    if !scene.note.is_empty() {
        words.extend(wrapped_rows(&scene.note, palette.accent, width));
    } else if let Some(reason) = mistake.and_then(story::reason) {
        words.extend(wrapped_rows(&reason, palette.text, width));
    }

    let who = if is_automatic(&turn) { "The game played" } else { "You played" };
    let played_style = if mistake.is_some() { palette.bad } else { palette.text };
    let last_move = LastMove { before: before.board, direction, spawn, phase: Phase::Still };
    let third = match mistake {
        Some(mistake) => {
            plain_picture(format!("Better: {}", mistake.best), palette.good, slid(mistake.best))
        }
        None => Picture {
            label: Text::new(format!("Then came a new {}", spawn.tile), palette.dim),
            board: scene.position.board,
            last_move: Some(last_move),
        },
    };
    let pictures = vec![
        plain_picture("Before", palette.dim, before.board),
        plain_picture(format!("{who} {direction}"), played_style, slid(direction)),
        third,
    ];
    (title, words, pictures)
}
