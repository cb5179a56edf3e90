//! The review screen: a few sentences about the game, or the boards around one move.

use curses_2048::rules::{Board, Direction, Game, Position, Turn, slide};
use curses_2048::solver::Judgement;

use super::board::{LastMove, Phase, board_display, font_for};
use super::canvas::{Canvas, Extent, Point, Rect};
use super::chart::Chart;
use super::grid::Grid;
use super::story::{self, outlook_text};
use super::style::{Charset, Style};
use super::text::{Text, draw_rows, flow, wrapped_rows};
use super::{Command, Palette, TooSmall};
use crate::player::coaching::{habit, turning_point};
use crate::player::history::is_automatic;

const BOARDS: i32 = 3;
const BOARD_GAP: i32 = 2;
const NARROWEST: i32 = 40;
const WIDEST: i32 = 280;
/// The chart's rows come out of the boards' room if they can, and out of what is left if not.
const USUAL_CHART_ROWS: i32 = 3;
const MOST_CHART_ROWS: i32 = 10;
/// Every move has this many rows of words, so that the boards stay put from one to the next.
const WORD_ROWS: usize = 2;

pub struct ReviewScene<'a> {
    pub game: &'a Game,
    /// Those that are ready.
    pub judgements: &'a [Judgement],
    /// The turn on show, from 0, and the position before it. None for the summary.
    pub turn: Option<(usize, Position)>,
    /// The position after that turn, or at the start.
    pub position: Position,
    /// In place of the reason: what the screen is doing, or an answer to the last key.
    pub note: String,
}

pub struct Picture {
    pub label: Text,
    pub board: Board,
    /// Marks the new tile.
    pub last_move: Option<LastMove>,
}

/// All that a screen of the review shows.
pub struct Sheet<'a> {
    pub title: Text,
    pub pictures: Vec<Picture>,
    /// The row above the sentences.
    pub figures: Option<Text>,
    pub sentences: Vec<(String, Style)>,
    pub chart: Chart<'a>,
}

pub fn review_sheet<'a>(palette: &Palette, scene: &ReviewScene<'a>) -> Sheet<'a> {
    let mut sheet = match scene.turn {
        None => summary(palette, scene),
        Some((nth, before)) => one_move(palette, scene, nth, &before),
    };
    if !scene.note.is_empty() {
        // Under a move there is room for one sentence.
        sheet.sentences.truncate(if scene.turn.is_some() { 0 } else { 2 });
        sheet.sentences.push((scene.note.clone(), palette.accent));
    }
    sheet
}

/// Gives the number of boards that it had no room for. `board_choice` says which of them to show.
pub fn review_display(
    canvas: &mut Canvas,
    palette: &Palette,
    sheet: Sheet,
    board_choice: usize,
    keys: &[Command],
) -> Result<usize, TooSmall> {
    let screen = canvas.extent();
    let Sheet { title, mut pictures, figures, sentences, chart } = sheet;
    let size = pictures[0].board.size();
    let width = screen.width.min(WIDEST);
    let mut words = Vec::from_iter(figures);
    for (sentence, style) in sentences {
        words.extend(wrapped_rows(&sentence, style, width));
    }
    words.resize(words.len().max(WORD_ROWS), Text::default());
    let mut keys =
        flow(keys.iter().filter(|key| key.is_valid).map(|key| key_text(palette, key)), width);
    keys.truncate(2);

    // The title, the boards' labels, and the row under the chart are one each.
    let fixed_rows = 3 + (words.len() + keys.len()) as i32;
    let least = Grid::least_extent(size);
    let needed = Extent::new(least.width.max(NARROWEST), least.height + 3 + WORD_ROWS as i32 + 3);
    let room = Extent::new(width, screen.height - fixed_rows);
    let fit = fit_boards(&pictures[0].board, palette, room);
    if !screen.holds(needed) || room.height < 1 {
        return Err(TooSmall { needed });
    }
    let all_count = pictures.len();
    match fit {
        Some((_, 1)) => pictures = vec![pictures.swap_remove(board_choice % all_count)],
        Some((_, 2)) if all_count > 2 => _ = pictures.remove(2 - board_choice % 2),
        Some(_) => {}
        // A long summary has taken the room of a very large board.
        None => pictures.clear(),
    }

    let board = fit.map_or(Extent::new(0, 0), |(grid, _)| grid.area().extent());
    let boards_width =
        fit.map_or(BOARDS, |(_, count)| count.max(2)) * (board.width + BOARD_GAP) - BOARD_GAP;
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

    let gap = vec![Text::default(); air as usize];
    let rows =
        [gap.clone(), words, gap, chart.rows(palette, whole.width, chart_rows), keys].concat();
    let top = label_row.y + 1 + board.height;
    draw_rows(canvas, Rect { y: top, height: whole.bottom() - top, ..whole }, &rows);
    Ok(all_count - pictures.len())
}

/// The grid, and how many boards stand side by side.
fn fit_boards(board: &Board, palette: &Palette, room: Extent) -> Option<(Grid, i32)> {
    let usual_chart = (room.height / 5).max(USUAL_CHART_ROWS);
    let fitting = |count: i32, chart_rows: i32| {
        let width = (room.width + BOARD_GAP) / count - BOARD_GAP;
        let room = Extent::new(width, room.height - chart_rows);
        Some((Grid::fitting(board.size(), palette, room)?, count))
    };
    // Large digits are worth a board fewer.
    let has_large_digits = |(grid, _): &(Grid, i32)| font_for(palette, grid, board).is_some();
    let large = [BOARDS, 2]
        .into_iter()
        .filter_map(|count| fitting(count, usual_chart))
        .find(has_large_digits);
    let mut others = [(BOARDS, usual_chart), (BOARDS, 1), (1, usual_chart), (1, 1)].into_iter();
    large.or_else(|| others.find_map(|(count, chart_rows)| fitting(count, chart_rows)))
}

/// In ASCII the down arrow is a `v`, which is a key of this screen.
fn key_text(palette: &Palette, command: &Command) -> Text {
    let key = match palette.charset {
        Charset::Blocks | Charset::Cells => command.key.clone(),
        Charset::Ascii => command.key.replace('↑', "Up").replace('↓', "Down"),
    };
    Command::new(key, command.label).text(palette)
}

pub fn plain_picture(label: impl Into<String>, style: Style, board: Board) -> Picture {
    Picture { label: Text::new(label, style), board, last_move: None }
}

/// The board after a legal move, and before its new tile.
pub fn slid(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}

fn chart<'a>(scene: &ReviewScene<'a>, pointer: Option<usize>) -> Chart<'a> {
    Chart { judgements: scene.judgements, turn_count: scene.game.record.played().len(), pointer }
}

fn summary<'a>(palette: &Palette, scene: &ReviewScene<'a>) -> Sheet<'a> {
    let (game, judgements) = (scene.game, scene.judgements);
    let (done, total) = (judgements.len(), game.record.played().len());
    let mut pictures = vec![plain_picture("The end", palette.dim, *game.board())];
    let mut sentences = vec![(format!("Reviewing move {done} of {total}..."), palette.dim)];
    if done == total {
        sentences =
            story::summary(game, judgements).into_iter().map(|line| (line, palette.text)).collect();
        if let Some(key) =
            turning_point(judgements).or_else(|| habit(judgements).map(|habit| habit.example))
        {
            let label = format!("Before move {}", key.move_number());
            pictures.insert(0, plain_picture(label, palette.dim, key.before.board));
        }
    }
    let title = Text::new("Review", palette.text.bold());
    Sheet { title, pictures, figures: None, sentences, chart: chart(scene, None) }
}

fn one_move<'a>(
    palette: &Palette,
    scene: &ReviewScene<'a>,
    nth: usize,
    before: &Position,
) -> Sheet<'a> {
    let turn @ Turn { direction, spawn, .. } = scene.game.record.played()[nth];
    let judgement = scene.judgements.get(nth);
    let blame = judgement.and_then(story::blame);
    // A small loss is shown only if there is something to say about it.
    let is_small_loss =
        |judgement: &&Judgement| judgement.reason.is_some() && judgement.loss() >= 1.0;
    let faulty = if blame.is_some() { judgement } else { judgement.filter(is_small_loss) };
    let better = faulty.map(|judgement| judgement.advice.direction);

    let numbers = format!("Move {} of {}  ", scene.position.moves, scene.game.position().moves);
    let mut title = Text::new(numbers, palette.text.bold());
    match (&blame, faulty) {
        _ if judgement.is_none() => title.push("Not reviewed yet", palette.dim),
        _ if is_automatic(&turn) => title.push("Automatic, so not judged", palette.dim),
        (Some(blame), _) => title.push(blame, palette.bad.bold()),
        (None, Some(small)) => {
            title.push(format!("Gave up {}", story::points(small.loss())), palette.text)
        }
        (None, None) => title.push("Sound", palette.good),
    }
    title.push(format!("  Score {}", scene.position.score), palette.dim);

    let who = if is_automatic(&turn) { "The game played" } else { "You played" };
    let played_style = if blame.is_some() { palette.bad } else { palette.text };
    let last_move = LastMove { before: before.board, direction, spawn, phase: Phase::Still };
    let third = match better {
        Some(way) => {
            plain_picture(format!("Better: {way}"), palette.good, slid(&before.board, way))
        }
        None => Picture {
            label: Text::new(format!("Then came a new {}", spawn.tile), palette.dim),
            board: scene.position.board,
            last_move: Some(last_move),
        },
    };
    let size = before.board.size();
    Sheet {
        title,
        pictures: vec![
            plain_picture("Before", palette.dim, before.board),
            plain_picture(
                format!("{who} {direction}"),
                played_style,
                slid(&before.board, direction),
            ),
            third,
        ],
        figures: judgement
            .map(|judgement| outlook_text(palette, &judgement.advice.outlook, size, better)),
        sentences: Vec::from_iter(
            faulty.and_then(story::reason).map(|reason| (reason, palette.text)),
        ),
        chart: chart(scene, Some(nth)),
    }
}
