//! What the review's summary and its page for a move share: the margins, and the keys at the foot.

use curses_2048::coach::Judgement;
use curses_2048::rules::Game;

use super::list::MomentList;
use crate::view::canvas::{Canvas, Extent, Rect};
use crate::view::text::{Text, draw_rows, flow, wrapped_rows};
use crate::view::{Command, Palette};

pub const NARROWEST: i32 = 40;
/// The empty columns on each side.
const MARGIN: i32 = 2;
/// Boards side by side can't use more rows than this, unless the window is very wide.
const USUAL_MOST_ROWS: i32 = 34;
/// The rows to allow for the note and the keys at the bottom of a page.
pub const FOOT_ROWS: i32 = 3;

pub struct ReviewScene<'a> {
    pub game: &'a Game,
    /// The judgements that are ready.
    pub judgements: &'a [Judgement],
    /// Empty until every move has been judged.
    pub list: &'a MomentList,
    /// A message in reply to the last key, such as "No more moments."
    pub note: String,
    pub keys: Vec<Command>,
}

/// The part of the screen inside the margins.
pub fn page_area(screen: Extent, widest: i32) -> Rect {
    let width = (screen.width - 2 * MARGIN).clamp(NARROWEST, widest);
    Extent::new(width, screen.height.min(USUAL_MOST_ROWS.max(screen.width / 4)))
        .centred_in(screen.at_origin())
}

/// Draws the note and the keys at the foot of a page, and gives the area above them.
pub fn foot_display(
    canvas: &mut Canvas,
    palette: &Palette,
    page: Rect,
    scene: &ReviewScene,
) -> Rect {
    let mut keys: Vec<Text> =
        scene.keys.iter().filter(|key| key.is_valid).map(|key| key.text(palette)).collect();
    // The last two keys are help and the way back, so a narrow window drops the ones before them.
    while flow(keys.clone(), page.width).len() >= FOOT_ROWS as usize && keys.len() > 2 {
        keys.remove(keys.len() - 3);
    }
    let mut rows = wrapped_rows(&scene.note, palette.accent, page.width);
    rows.resize(rows.len().max(1), Text::default());
    rows.extend(flow(keys, page.width));

    let height = rows.len() as i32;
    draw_rows(canvas, Rect { y: page.bottom() - height, height, ..page }, &rows);
    Rect { height: page.height - height, ..page }
}
