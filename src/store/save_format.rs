//! The text save: save.txt, previous.txt, record.txt and each file in the games folder.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::iter::Peekable;
use std::str::{FromStr, SplitAsciiWhitespace};
use std::sync::Arc;

use curses_2048::coach::Tip;
use curses_2048::rules::{
    Board, Cell, Game, GameId, Mover, Position, Record, Score, Seed, Spawn, Tile, Turn, Tutoring,
};

use super::error::{Damage, FileError, Flaw, check_version};
use crate::player::{Category, Save};

const HEADER: &str = "curses-2048 save";
const NEWEST_VERSION: u64 = 5;
/// The largest score or move count that is read. It leaves room to play on within TOML's 64-bit integers.
const LARGEST_COUNT: u64 = 1 << 62;

pub fn write(save: &Save) -> String {
    let mut text = String::new();
    write_to(&mut text, save).expect("writing to a String can't fail");
    text
}

/// An upper bound on the length of this game's lines in a save, found without writing them.
pub fn longest_length(game: &Game) -> usize {
    const HEAD: usize = 4096;
    const TURN: usize = "right 4 16 16 solver idle\n".len();
    HEAD + TURN * (game.record.played().len() + game.record.undone().len())
}

fn write_to(out: &mut String, save: &Save) -> fmt::Result {
    writeln!(out, "{HEADER} {NEWEST_VERSION}")?;
    for (category, score) in &save.highest {
        writeln!(out, "highest {category} {score}")?;
    }
    if let Some(tip) = save.tutor.tip {
        writeln!(out, "practising {}", tip.number())?;
    }
    for (keyword, boards) in
        [("stopped", &save.tutor.stopped), ("corrected", &save.tutor.corrected)]
    {
        for board in boards {
            writeln!(out, "{keyword} {board:#}")?;
        }
    }
    if let Some(game) = &save.game {
        let start = game.record.start();
        let now = game.position();
        writeln!(out, "game {}", game.id.0)?;
        writeln!(out, "rules {}", Category::of(game))?;
        writeln!(out, "seed {} {}", game.seed, game.tile_origin)?;
        writeln!(out, "stage {}", game.stage)?;
        for aid in &game.aids {
            writeln!(out, "helped {aid}")?;
        }
        if game.tutoring != Tutoring::default() {
            let Tutoring { stopped, put_right } = game.tutoring;
            writeln!(out, "tutor stopped {stopped} corrected {put_right}")?;
        }
        writeln!(out, "start score {} moves {}", start.score, start.moves)?;
        writeln!(out, "board {:#}", start.board)?;
        writeln!(out, "# direction, new tile, its row and column, who moved")?;
        for Turn { direction, spawn, mover } in
            game.record.played().iter().chain(game.record.undone())
        {
            let (row, column) = (spawn.cell.row + 1, spawn.cell.column + 1);
            writeln!(out, "{direction} {} {row} {column} {mover}", spawn.tile)?;
        }
        writeln!(out, "now score {} moves {}", now.score, now.moves)?;
    }
    writeln!(out, "end")
}

pub fn has_header(text: &str) -> bool {
    text.trim_start().starts_with(HEADER)
}

/// The game's ID, from the first lines of a save.
pub fn game_id(text: &str) -> Option<GameId> {
    let number = text.lines().find_map(|line| line.trim().strip_prefix("game"))?;
    number.trim().parse().ok().map(GameId)
}

pub fn parse(text: &str) -> Result<Save, FileError> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    let mut lines = numbered
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| SaveLine { number, words: line.split_ascii_whitespace() })
        .peekable();

    let mut header = lines.next().ok_or(Damage::Empty)?;
    if HEADER.starts_with(text.trim()) {
        return Err(Damage::CutShort.into());
    } else if !HEADER.split(' ').all(|word| header.words.next() == Some(word)) {
        return Err(Damage::NotASave.into());
    }
    check_version(header.value("a format version")?, NEWEST_VERSION)?;
    if !text.lines().rev().any(|line| line.trim() == "end") {
        return Err(Damage::CutShort.into());
    }

    let mut save = Save::default();
    while let Some(mut line) = take(&mut lines, "highest") {
        save.highest.insert(line.category()?, Score(line.last("a score")?));
    }
    save.tutor.tip = take(&mut lines, "practising").map(SaveLine::tip).transpose()?;
    while let Some(mut line) = take(&mut lines, "stopped") {
        save.tutor.stopped.push(line.board()?);
    }
    while let Some(mut line) = take(&mut lines, "corrected") {
        save.tutor.corrected.push(line.board()?);
    }
    if let Some(mut line) = take(&mut lines, "game") {
        save.game = Some(Arc::new(parse_game(GameId(line.last("a game number")?), &mut lines)?));
    }
    require(&mut lines, "end")?;
    match lines.next() {
        Some(line) => Err(line.fault(Flaw::TextAfterEnd)),
        None => Ok(save),
    }
}

fn parse_game<'a>(
    id: GameId,
    lines: &mut Peekable<impl Iterator<Item = SaveLine<'a>>>,
) -> Result<Game, FileError> {
    let category = require(lines, "rules")?.category()?;
    let mut line = require(lines, "seed")?;
    let seed = Seed(line.value("a seed")?);
    let origin = line.last("seeded or foreign")?;
    let stage = require(lines, "stage")?.last("a stage")?;
    let mut aids = BTreeSet::new();
    while let Some(mut line) = take(lines, "helped") {
        aids.insert(line.last("a kind of help")?);
    }
    let tutoring = take(lines, "tutor").map(SaveLine::tutoring).transpose()?.unwrap_or_default();
    let (score, moves) = require(lines, "start")?.counts()?;
    let mut line = require(lines, "board")?;
    let board = line.board()?;
    if board.size() != category.size {
        return Err(line.fault(Flaw::WrongSize(category.size)));
    }

    let mut record = Record::new(Position { board, score, moves }, category.spawn);
    while let Some(mut line) = lines.next_if(|line| !matches!(line.keyword(), Some("now" | "end")))
    {
        let turn = line.turn()?;
        record.push(turn).map_err(|cause| line.fault(Flaw::Turn(cause)))?;
    }
    let mut line = require(lines, "now")?;
    let (score, moves) = line.counts()?;
    record.seek(moves.saturating_sub(record.start().moves).try_into().unwrap_or(usize::MAX));
    if (record.position().score, record.position().moves) != (score, moves) {
        return Err(line.fault(Flaw::WrongEnd { score: score.0, moves }));
    }

    let mut game = Game::new(id, seed, record);
    game.tile_origin = origin;
    (game.stage, game.aids, game.tutoring) = (stage, aids, tutoring);
    Ok(game)
}

/// The rest of the next line, if it starts with `keyword`.
fn take<'a>(
    lines: &mut Peekable<impl Iterator<Item = SaveLine<'a>>>,
    keyword: &str,
) -> Option<SaveLine<'a>> {
    let mut line = lines.next_if(|line| line.keyword() == Some(keyword))?;
    line.words.next();
    Some(line)
}

fn require<'a>(
    lines: &mut Peekable<impl Iterator<Item = SaveLine<'a>>>,
    keyword: &'static str,
) -> Result<SaveLine<'a>, FileError> {
    take(lines, keyword).ok_or_else(|| match lines.peek() {
        Some(line) => line.fault(Flaw::Expected(keyword)),
        None => Damage::CutShort.into(),
    })
}

struct SaveLine<'a> {
    number: usize,
    words: SplitAsciiWhitespace<'a>,
}

impl<'a> SaveLine<'a> {
    fn fault(&self, flaw: Flaw) -> FileError {
        Damage::Line(self.number, flaw).into()
    }

    fn keyword(&self) -> Option<&'a str> {
        self.words.clone().next()
    }

    fn value<T: FromStr>(&mut self, what: &'static str) -> Result<T, FileError> {
        let word = self.words.next().ok_or_else(|| self.fault(Flaw::Missing(what)))?;
        word.parse().map_err(|_| self.fault(Flaw::NotA(word.into(), what)))
    }

    fn last<T: FromStr>(&mut self, what: &'static str) -> Result<T, FileError> {
        let value = self.value(what)?;
        match self.words.next() {
            Some(_) => Err(self.fault(Flaw::TooManyWords)),
            None => Ok(value),
        }
    }

    fn category(&mut self) -> Result<Category, FileError> {
        Ok(Category { size: self.value("a board size")?, spawn: self.value("a spawn rule")? })
    }

    /// Reads a label and the number after it, such as `score 128`.
    fn count(&mut self, label: &'static str, what: &'static str) -> Result<u64, FileError> {
        if self.words.next() != Some(label) {
            return Err(self.fault(Flaw::Expected(label)));
        }
        match self.value(what)? {
            count @ ..=LARGEST_COUNT => Ok(count),
            count => Err(self.fault(Flaw::TooLarge(count, what))),
        }
    }

    fn counts(&mut self) -> Result<(Score, u64), FileError> {
        Ok((Score(self.count("score", "a score")?), self.count("moves", "a move count")?))
    }

    fn tip(mut self) -> Result<Tip, FileError> {
        const WHAT: &str = "the number of a tip";
        let number: u8 = self.last(WHAT)?;
        let tip = Tip::ALL.iter().find(|tip| tip.number() == number);
        tip.copied().ok_or_else(|| self.fault(Flaw::NotA(number.to_string(), WHAT)))
    }

    fn tutoring(mut self) -> Result<Tutoring, FileError> {
        // Format version 4 has `on` or `off` here. It is skipped, because settings.toml turns the tutor on.
        if matches!(self.keyword(), Some("on" | "off")) {
            self.words.next();
        }
        Ok(Tutoring {
            stopped: self.count("stopped", "a move count")?,
            put_right: self.count("corrected", "a move count")?,
        })
    }

    fn board(&mut self) -> Result<Board, FileError> {
        // The number of cells gives the board's size, so the separators `/` and `,` can be ignored.
        let text = self.words.by_ref().collect::<Vec<_>>().join(" ").replace(['/', ','], " ");
        match text.parse::<Board>().map_err(|cause| self.fault(Flaw::Notation(cause)))? {
            board if board.top_tile().is_none() => Err(self.fault(Flaw::NoTiles)),
            board => Ok(board),
        }
    }

    fn turn(&mut self) -> Result<Turn, FileError> {
        let direction = self.value("a direction")?;
        let tile: Tile = self.value("a tile")?;
        let (row, column): (u8, u8) = (self.value("a row")?, self.value("a column")?);
        // The file counts from 1. A bad 0 wraps round to 255, which `Record::push` rejects as off the board.
        let cell = Cell { row: row.wrapping_sub(1), column: column.wrapping_sub(1) };
        let mover = if self.words.clone().eq(["solver", "idle"]) {
            Mover::SolverIdle
        } else {
            self.last("a mover")?
        };
        Ok(Turn { direction, spawn: Spawn { cell, tile }, mover })
    }
}
