//! The session by itself: events in, and what the player and the data folder then have.

use std::cell::Cell;

use curses_2048::rules::Direction::{Down, Left, Right};
use curses_2048::rules::Record;
use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::store::{self, games};
use crate::testing::{for_some, played_game, setup};

/// Left wins, and down then scores 128.
const NEARLY_WON: &str = "1024 1024 0 0 / 0 0 0 0 / 64 0 0 0 / 64 8 0 0";

fn session_on(mode: Mode, board: &str) -> Session {
    let start = Position { board: board.parse().unwrap(), score: Score(100), moves: 50 };
    let game = Game::new(GameId(1), Seed(1), Record::new(start, SpawnRule::Coursework));
    let save = Save { game: Some(Arc::new(game)), ..Save::default() };
    Session::new(setup(mode), Stored { save, ..Stored::default() }, None)
}

#[track_caller]
fn play(session: &mut Session, events: impl IntoIterator<Item = Event>) {
    for event in events {
        assert!(session.handle(event.clone(), NaiveDate::default()), "{event:?}");
    }
}

fn score(session: &Session) -> Score {
    session.game().unwrap().position().score
}

fn lost_game(seed: u64) -> Arc<Game> {
    Arc::new(played_game(3, SpawnRule::Coursework, seed, 500))
}

#[test]
fn idle_moves_that_are_taken_back_leave_the_highest_score_as_it_was_except_in_classic() {
    for (mode, highest) in [(Mode::Default, 100), (Mode::Classic, 116)] {
        let mut session = session_on(mode, "8 8 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0");
        play(&mut session, [Event::Move(Left, Mover::Idle)]);
        assert_eq!(session.highest(), Score(116));
        play(&mut session, [Event::Undo]);
        assert_eq!(session.highest(), Score(highest));
    }
}

#[test]
fn what_is_earned_after_a_win_reaches_the_leaderboard_whatever_moves_follow() {
    let mut session = session_on(Mode::Default, NEARLY_WON);
    let by_player = |direction| Event::Move(direction, Mover::Player);
    play(&mut session, [by_player(Left), Event::KeepPlaying, by_player(Down)]);
    let earned = score(&session);
    play(&mut session, [Event::Move(Right, Mover::Idle)]);
    let before_autoplay = score(&session);
    play(&mut session, [Event::Move(Left, Mover::Autoplay)]);
    assert!(earned >= Score(100 + 2048 + 128) && session.scores.entries[0].score == earned);
    play(&mut session, [Event::NewGame]);
    assert_eq!(session.scores.entries[0].score, before_autoplay);
}

#[test]
fn a_game_counts_once_after_any_number_of_others_and_after_a_reset() {
    let mut session = session_on(Mode::Default, NEARLY_WON);
    play(&mut session, [Event::Reopen(lost_game(100)), Event::Undo]);
    let undone = Arc::clone(session.game().unwrap());
    play(&mut session, (101..=160).map(|seed| Event::Reopen(lost_game(seed))));
    session.reset_scores(NaiveDate::default());
    play(&mut session, [Event::Reopen(undone), Event::Redo, Event::Finish]);
    assert_eq!(session.scores.totals.games, 61);
}

#[test]
fn a_game_that_an_earlier_release_counted_and_forgot_is_not_counted_again() {
    let mut session = session_on(Mode::Default, NEARLY_WON);
    session.scores.totals.games = 1;
    play(&mut session, [100, 101].map(|seed| Event::Reopen(lost_game(seed))));
    assert_eq!(session.scores.totals.games, 2);
}

/// The same session, as it is after the program has been started again.
fn restarted(session: Session) -> Session {
    let stored = Stored { save: session.save, scores: session.scores, ..Stored::default() };
    Session::new(session.setup, stored, None)
}

#[test]
fn nothing_but_a_move_brings_back_what_a_reset_cleared() {
    use Event::{Finish, Hint, KeepPlaying, NewGame, Redo, Reopen, Resume, Undo};
    let nearly_lost = "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
    for (board, direction) in [(nearly_lost, Left), (NEARLY_WON, Left), (NEARLY_WON, Down)] {
        for mover in [Mover::Player, Mover::Idle] {
            let mut session = session_on(Mode::Default, board);
            play(&mut session, [Event::Move(direction, mover)]);
            let game = Arc::clone(session.game().unwrap());
            session.reset_scores(NaiveDate::default());
            let mut session = restarted(session);
            for event in
                [Resume, Hint, Undo, Redo, KeepPlaying, Finish, NewGame, Reopen(game), NewGame]
            {
                session.handle(event.clone(), NaiveDate::default());
                assert_eq!(session.scores.entries, [], "{board} {mover} {event:?}");
            }
            assert_eq!(session.highest(), Score(0), "{board} {mover}");
        }
    }
}

#[test]
fn a_game_that_is_played_on_after_a_reset_earns_its_place_again() {
    let mut session = session_on(Mode::Default, NEARLY_WON);
    play(&mut session, [Event::Move(Left, Mover::Player), Event::KeepPlaying]);
    session.reset_scores(NaiveDate::default());
    play(&mut session, [Event::Move(Down, Mover::Player)]);
    assert_eq!(session.scores.entries[0].score, score(&session));
}

/// An 8x8 game whose first move was `first_mover`'s and whose others were `mover`'s. It is so
/// long that its next move drops the oldest turns from its record.
fn session_with_full_record(first_mover: Mover, mover: Mover) -> Session {
    let mut game = played_game(8, SpawnRule::Coursework, 1, 0);
    game.stage = Stage::Continued;
    for &direction in Direction::ALL.iter().cycle().take(200_000) {
        match game.position().moves {
            0 => game.play(direction, first_mover, RandomSource::Seeded),
            101_999 => break,
            _ => game.play(direction, mover, RandomSource::Seeded),
        };
    }
    let save = Save { game: Some(Arc::new(game)), ..Save::default() };
    Session::new(setup(Mode::Default), Stored { save, ..Stored::default() }, None)
}

#[test]
fn the_solvers_moves_earn_nothing_even_when_the_record_has_dropped_them() {
    for mover in [Mover::Autoplay, Mover::Player] {
        let mut session = session_with_full_record(Mover::Autoplay, mover);
        play(&mut session, [Event::Move(Left, mover), Event::Undo]);
        play(&mut session, [Event::Move(Left, Mover::Player)]);
        let game = Arc::clone(session.game().unwrap());
        assert!(game.record.start().moves > 0 && !history::sets_records(&game));
        assert_eq!(session.highest(), Score(0));
        play(&mut session, [Event::NewGame]);
        assert_eq!(session.scores, Scores::default());
    }
}

#[test]
fn idle_moves_stay_marked_when_the_record_has_dropped_them() {
    let mut session = session_with_full_record(Mover::Idle, Mover::Idle);
    play(&mut session, [Event::Move(Left, Mover::Idle), Event::Undo]);
    assert!(session.game().unwrap().aids.contains(&Aid::Automatic));
    assert!(session.scores.entries[0].aids.contains(&Aid::Automatic));
}

#[derive(Clone, Debug)]
enum SessionInput {
    Event(Event),
    /// Goes round the directions until the game ends, or for so many tries.
    Play(Mover, usize),
    Reopen(prop::sample::Index),
    Reset,
    Restart(Mode),
}

fn any_step() -> impl Strategy<Value = SessionInput> {
    use Event::{Finish, Hint, KeepPlaying, NewGame, Redo, Resume, Undo};
    let events = vec![Undo, Undo, Redo, Hint, KeepPlaying, Finish, Resume, NewGame];
    let movers = [Mover::Player, Mover::Player, Mover::Player, Mover::Idle, Mover::Autoplay];
    let start = Position { board: NEARLY_WON.parse().unwrap(), score: Score(0), moves: 0 };
    prop_oneof![
        8 => prop::sample::select(events).prop_map(SessionInput::Event),
        8 => (prop::sample::select(movers.to_vec()), 1..60usize).prop_map(|(by, n)| SessionInput::Play(by, n)),
        1 => Just(SessionInput::Event(Event::Practise(Box::new(start), SpawnRule::Coursework))),
        2 => any::<prop::sample::Index>().prop_map(SessionInput::Reopen),
        1 => Just(SessionInput::Reset),
        2 => prop::sample::select(vec![Mode::Default, Mode::Classic]).prop_map(SessionInput::Restart),
    ]
}

#[test]
fn any_order_of_events_keeps_every_game_and_counts_each_once() {
    let most_counted = Cell::new(0);
    for_some(40, prop::collection::vec(any_step(), 10..50), |steps| {
        let folder = TempDir::new().unwrap();
        let start = |mode| {
            let (folder, mut stored) = store::open(folder.path(), mode).unwrap();
            stored.settings.category.size = "3".parse().unwrap();
            Session::new(setup(mode), stored, Some(Writer::spawn(folder, || {})))
        };
        let mut session = start(Mode::Default);
        play(&mut session, [Event::NewGame]);
        // The latest version of each game. Their numbers are random, so only their order can
        // choose the same game in every run.
        let mut played: Vec<Arc<Game>> = Vec::new();
        for step in steps {
            let highest_before = session.save.highest.clone();
            match step.clone() {
                SessionInput::Event(event) => _ = session.handle(event, NaiveDate::default()),
                SessionInput::Play(mover, tries) => {
                    for &direction in Direction::ALL.iter().cycle().take(tries) {
                        session.handle(Event::Move(direction, mover), NaiveDate::default());
                    }
                }
                SessionInput::Reopen(index) => {
                    let game = played.get(index.index(played.len() + 1));
                    play(&mut session, game.cloned().map(Event::Reopen));
                }
                SessionInput::Reset => session.reset_scores(NaiveDate::default()),
                SessionInput::Restart(mode) => {
                    session.writer.take().unwrap().flush().unwrap();
                    let restarted = start(mode);
                    assert_eq!(
                        (&restarted.save, &restarted.scores),
                        (&session.save, &session.scores)
                    );
                    session = restarted;
                }
            }
            let game = Arc::clone(session.game().unwrap());
            played.retain(|old| old.id != game.id);
            played.push(game);

            let Scores { totals, counted, entries, .. } = &session.scores;
            assert_eq!(totals.games as usize, counted.len());
            for practice in played.iter().filter(|game| history::is_practice(game)) {
                assert!(!session.scores.has_counted(practice.id));
            }
            for entry in entries {
                assert!(entry.score <= session.save.highest_in(entry.category));
                assert_eq!(entries.iter().filter(|other| other.game == entry.game).count(), 1);
            }
            for (category, score) in highest_before {
                assert!(
                    matches!(step, SessionInput::Reset)
                        || session.save.highest_in(category) >= score
                );
            }
        }

        play(&mut session, [Event::NewGame]);
        session.writer.take().unwrap().flush().unwrap();
        let kept: Vec<_> =
            games::list(folder.path()).iter().map(|file| file.read().unwrap()).collect();
        for game in played.iter().filter(|game| history::is_worth_keeping(game)) {
            let is_whole = |kept: &Arc<Game>| {
                kept.record.played().starts_with(game.record.played()) || kept.record == game.record
            };
            assert!(kept.iter().any(|kept| kept.id == game.id && is_whole(kept)), "{game:?}");
        }
        most_counted.set(most_counted.get().max(session.scores.totals.games));
    });
    assert!(most_counted.get() >= 3);
}
