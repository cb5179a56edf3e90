//! One game in the program, followed move by move. Play goes on from whatever the screen shows, so
//! that one fault does not spoil the moves after it.

use std::time::Duration;

use curses_2048::rules::{Direction, Outcome, check};

use super::judge::{self, has_automatic_move, is_sound, slid, with_new_tile};
use super::watch::{Frame, Watch, watch};
use super::words::{Words, words_on};
use super::{Trial, ending, start};
use crate::compare::Check;
use crate::compare::cells::{Cells, added_tiles, board_of};
use crate::compare::keys::name_of;
use crate::compare::terminal::{Rows, Stop, Terminal};

/// How long the right board must stay to be believed. At first, and after any surprise, it must
/// stay long enough for a second new tile to show.
const BRIEFLY: Duration = Duration::from_millis(1);
const A_WHILE: Duration = Duration::from_millis(40);
/// How long a blocked move is given to change anything.
const UNCHANGED: Duration = Duration::from_millis(300);
const CAREFUL_MOVES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    GoesOn,
    /// The game has ended, or can't be followed any further.
    Over,
}

pub struct Game<'a> {
    pub trial: &'a Trial<'a>,
    pub terminal: Terminal,
    /// Always a board of tiles.
    pub cells: Cells,
    pub score: Option<i64>,
    /// What the program shows while this game goes on.
    pub words: Words,
    /// The screen before the last key.
    pub last_rows: Rows,
    /// What else the board may be, if its new tile was read from a half-drawn frame. None if the
    /// board was not what the rules allow, and was only glanced at.
    alternatives: Option<Vec<Cells>>,
    careful_moves: usize,
    /// Legal moves that the program has refused on this board.
    pub refused: Vec<Direction>,
    /// Some programs drop a key that comes too soon after the last.
    delay: Duration,
}

impl<'a> Game<'a> {
    /// Launches the program, and starts a game in it.
    pub fn launch(trial: &'a Trial) -> Result<Game<'a>, Stop> {
        let interface = &trial.interface;
        let mut terminal = Terminal::in_copy(trial.program, interface.size)?;
        start::first_game(&mut terminal, trial.hints.start_keys.as_deref(), Some(&interface.grid))?;
        let mut game = Game {
            trial,
            terminal,
            cells: [0; 16],
            score: None,
            words: interface.words.clone(),
            last_rows: Vec::new(),
            alternatives: None,
            careful_moves: CAREFUL_MOVES,
            refused: Vec::new(),
            delay: Duration::ZERO,
        };
        game.judge_new_game()?;
        Ok(game)
    }

    pub fn read(&self) -> Frame {
        Frame::read(&self.terminal.rows(), &self.trial.interface, &self.words)
    }

    pub fn watch(&mut self, accepts: impl Fn(&Frame) -> Option<Duration>) -> Result<Watch, Stop> {
        watch(
            &mut self.terminal,
            |rows| Frame::read(rows, &self.trial.interface, &self.words),
            accepts,
        )
    }

    /// Goes on from a frame. False if it shows no board of tiles.
    pub fn adopt(&mut self, frame: &Frame, alternatives: Option<Vec<Cells>>) -> bool {
        let Some(cells) = frame.cells.filter(|cells| board_of(cells).is_some()) else {
            return false;
        };
        if cells != self.cells {
            self.refused.clear();
        }
        (self.cells, self.score, self.alternatives) = (cells, frame.score, alternatives);
        true
    }

    pub fn is_sure(&self) -> bool {
        self.alternatives.is_some()
    }

    pub fn judge_new_game(&mut self) -> Result<(), Stop> {
        let tile_count = |cells: &Cells| 16 - judge::free_cells(cells);
        let is_new = |frame: &Frame| {
            frame.cells.is_some_and(|cells| tile_count(&cells) == 2)
                && frame.score.unwrap_or(0) == 0
        };
        let has_failed = self.trial.evidence().has_failed(Check::NewGame);
        let watch = self.watch(|frame| {
            (is_new(frame) || (has_failed && frame.cells.is_some())).then_some(A_WHILE)
        })?;
        if !self.adopt(&watch.result, is_new(&watch.result).then(Vec::new)) {
            return Err(watch.exit.unwrap_or(Stop::Astray("showed no board after New Game")));
        }
        // An automatic move may have come since the first board that stayed.
        let mut shown = watch
            .frames
            .iter()
            .filter(|(frame, time)| frame.cells.is_some() && *time >= 5 * A_WHILE);
        let first = shown.next().map_or(watch.result, |(frame, _)| *frame);
        let cells = first.cells.unwrap_or(self.cells);
        let mut evidence = self.trial.evidence();
        let picture = judge::picture_of("New game", &cells);
        if is_new(&first) {
            evidence.pass(Check::NewGame);
        } else if watch.boards().all(|cells| tile_count(&cells) == 1) && !has_failed {
            evidence
                .convict(Check::NewGame, format!("A new game had one tile, not two.\n{picture}"));
        } else if !has_failed {
            let (tiles, score) = (tile_count(&cells), first.score.unwrap_or(0));
            let text = format!("A new game had {tiles} tiles and a score of {score}.\n{picture}");
            evidence.suspect(Check::NewGame, text);
        }
        Ok(())
    }

    /// Plays a move, legal or not, and judges what comes of it.
    pub fn play(&mut self, direction: Direction) -> Result<Progress, Stop> {
        let before = self.cells;
        let mut watch = self.press(direction)?;
        let is_refusal = |watch: &Watch| {
            let Frame { cells, says, .. } = watch.result;
            cells == Some(before)
                && says.is_none()
                && watch.exit.is_none()
                && slid(&before, direction).is_some()
        };
        if is_refusal(&watch) && !self.trial.evidence().has_enough_faults(Check::Moves) {
            watch = self.press(direction)?;
            if !is_refusal(&watch) {
                self.delay = (2 * self.delay).clamp(A_WHILE / 2, 10 * A_WHILE);
            }
        }
        if is_refusal(&watch) {
            return self.judge_refusal(direction);
        }

        let sound = watch.boards().filter(|cells| is_sound(&before, direction, cells)).last();
        let got = match watch.result {
            Frame { cells: Some(got), says: None, .. } if watch.exit.is_none() => got,
            _ => {
                // The program has left the game, perhaps without showing the last board.
                let unseen =
                    slid(&before, direction).map_or(vec![before], |(slid, _)| with_new_tile(&slid));
                ending::judge(self, &sound.map_or(unseen, |cells| vec![cells]), sound.is_some())?;
                return Ok(Progress::Over);
            }
        };
        let alternatives = if is_sound(&before, direction, &got) {
            self.judge_sound_move(direction, &got, watch.result.score);
            Some(slid(&before, direction).map_or(Vec::new(), |(slid, _)| with_new_tile(&slid)))
        } else {
            self.careful_moves = self.careful_moves.max(1);
            self.judge_wrong_move(direction, &got, &watch).then(Vec::new)
        };
        if !self.adopt(&watch.result, alternatives) {
            return Ok(Progress::Over);
        }
        if check(&judge::board(&got)) != Outcome::Playing {
            if self.is_sure() || self.watch(|_| None)?.result.cells == Some(got) {
                ending::judge(self, &[got], true)?;
            }
            return Ok(Progress::Over);
        }
        Ok(Progress::GoesOn)
    }

    /// Types a move, and waits for a sound result, or for one that is wrong in a way already known.
    fn press(&mut self, direction: Direction) -> Result<Watch, Stop> {
        self.terminal.pause(self.delay)?;
        if self.read().says.is_none() {
            self.last_rows = self.terminal.rows();
            self.words.extend(words_on(&self.last_rows));
        }
        let (before, trial) = (self.cells, self.trial);
        let expected = slid(&before, direction);
        let expected_score =
            self.score.map(|score| score.saturating_add(expected.map_or(0, |(_, gain)| gain)));
        let ignores_score = !self.is_sure()
            || expected_score.is_none()
            || trial.evidence().has_enough_faults(Check::Score);
        let settle = if expected.is_none() {
            UNCHANGED
        } else if self.careful_moves > 0 || !self.is_sure() {
            A_WHILE
        } else {
            BRIEFLY
        };
        self.careful_moves = self.careful_moves.saturating_sub(1);

        self.terminal.press(trial.interface.keys.get(direction))?;
        self.watch(|frame| match frame.cells {
            _ if frame.says.is_some() => Some(UNCHANGED),
            Some(got) if is_sound(&before, direction, &got) => {
                (ignores_score || frame.score == expected_score).then_some(settle)
            }
            Some(got) => {
                let is_known =
                    trial.evidence().has_enough_faults(judge::classify(&before, direction, &got).0);
                is_known.then_some(if got == before { UNCHANGED } else { A_WHILE })
            }
            None => None,
        })
    }

    fn cause(&self, direction: Direction) -> String {
        format!(
            "Moving {direction} with the key {}.",
            name_of(self.trial.interface.keys.get(direction))
        )
    }

    fn judge_sound_move(&self, direction: Direction, got: &Cells, score: Option<i64>) {
        let mut evidence = self.trial.evidence();
        let expected = slid(&self.cells, direction);
        let gain = expected.map_or(0, |(_, gain)| gain);
        let scores = self.score.zip(score).filter(|_| self.is_sure());
        let wrong_scores = scores
            .map(|(old, new)| [old, old.saturating_add(gain), new])
            .filter(|[_, right, new]| right != new);
        let slid = expected.map(|(slid, _)| slid);
        if let Some(slid) = &slid {
            evidence.lines.note(&self.cells, direction, slid, got);
            evidence.pass(Check::Moves);
            evidence.pass(Check::NewTiles);
        }
        let check = if slid.is_some() { Check::Score } else { Check::Blocked };
        if wrong_scores.is_some() {
            evidence.wrong_moves.push((check, direction));
        }
        if wrong_scores.is_some() && !evidence.has_enough_faults(check) {
            let picture = judge::picture(&self.cells, slid.as_ref(), got, wrong_scores);
            let text =
                format!("{} The score should rise by {gain}.\n{picture}", self.cause(direction));
            evidence.suspect(check, text);
        } else if wrong_scores.is_none() && (slid.is_none() || (gain > 0 && scores.is_some())) {
            evidence.pass(check);
        }
    }

    /// False if the board was only glanced at.
    fn judge_wrong_move(&self, direction: Direction, got: &Cells, watch: &Watch) -> bool {
        let before = &self.cells;
        let (check, what) = judge::classify(before, direction, got);
        let expected = slid(before, direction).map(|(slid, _)| slid);
        let mut evidence = self.trial.evidence();
        let is_known = evidence.has_enough_faults(check);
        let Some(alternatives) = &self.alternatives else { return !is_known };

        // The right board counts for nothing if a second new tile followed it.
        let is_innocent = |cells: &Cells| {
            (is_sound(before, direction, cells) && added_tiles(cells, got).is_none())
                || alternatives
                    .iter()
                    .any(|other| other != before && is_sound(other, direction, cells))
        };
        let others = || watch.boards().filter(|cells| cells != before);
        let lasting = watch.frames.iter().filter(|(frame, time)| {
            frame.cells.is_some_and(|cells| cells != *before) && *time > UNCHANGED
        });
        let has_moved_on = lasting.count() > 1;
        if has_moved_on
            || others().any(|cells| is_innocent(&cells))
            || has_automatic_move(before, direction, got)
        {
            return !is_known;
        }
        evidence.wrong_moves.push((check, direction));
        if let Some(slid) = &expected {
            evidence.lines.note(before, direction, slid, got);
            if check == Check::NewTiles {
                evidence.pass(Check::Moves);
            }
        }
        if !is_known {
            let picture = judge::picture(before, expected.as_ref(), got, None);
            evidence.suspect(check, format!("{} {what}\n{picture}", self.cause(direction)));
        }
        !is_known
    }

    /// A refused move is a fault of the moves only if the game goes on with another.
    fn judge_refusal(&mut self, direction: Direction) -> Result<Progress, Stop> {
        let before = self.cells;
        let is_misread = self.alternatives.is_none();
        self.refused.push(direction);
        let is_untried =
            |way: &Direction| slid(&before, *way).is_some() && !self.refused.contains(way);
        let Some(other) = Direction::ALL.into_iter().find(is_untried) else {
            ending::judge_frozen(self);
            return Ok(Progress::Over);
        };
        let progress = self.play(other)?;
        let expected = slid(&before, direction).map(|(slid, _)| slid);
        let mut evidence = self.trial.evidence();
        if let Some(slid) = expected.filter(|_| self.cells != before && !is_misread) {
            evidence.lines.note(&before, direction, &slid, &before);
            evidence.wrong_moves.push((Check::Moves, direction));
            if !evidence.has_enough_faults(Check::Moves) {
                let (_, what) = judge::classify(&before, direction, &before);
                let picture = judge::picture(&before, Some(&slid), &before, None);
                evidence
                    .suspect(Check::Moves, format!("{} {what}\n{picture}", self.cause(direction)));
            }
        }
        Ok(progress)
    }
}
