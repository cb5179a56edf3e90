use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use curses_2048::rules::{
    Aid, Direction, Game, GameId, Mover, RandomSource, Score, SpawnRule, Stage, UndoDepth,
};
use proptest::prelude::*;
use strum::VariantArray;

use super::error::Damage;
use super::snapshot::parse_save;
use super::*;
use crate::mode::Mode;
use crate::player::{Category, Name, Save, Scores, Setting, Theme};
use crate::testing::{for_all, played_game};

const SAVE_V1: &str = include_str!("../../tests/samples/v1/save.txt");
const SCORES_V1: &str = include_str!("../../tests/samples/v1/scores.toml");
const SETTINGS_V1: &str = include_str!("../../tests/samples/v1/settings.toml");

const SAVE_V2: &str = include_str!("../../tests/samples/v2/save.txt");
const SAVE_V4: &str = include_str!("../../tests/samples/v4/save.txt");
const SAVE_V5: &str = include_str!("../../tests/samples/v5/save.txt");
const SAVE_V3: &str = include_str!("../../tests/samples/v3/save.txt");
const REVIEWS_V2: &str = include_str!("../../tests/samples/v2/reviews.toml");
const REVIEWS_V1: &str = include_str!("../../tests/samples/v1/reviews.toml");

pub mod kills;

fn save_of(game: Game) -> Save {
    let highest = [(Category::of(&game), game.position().score)].into();
    Save { game: Some(Arc::new(game)), highest, ..Save::default() }
}

/// Converts a sample save to format version 5, which differs from older ones in its header and `tutor` line.
fn in_newest_version(save: &str) -> String {
    format!("curses-2048 save 5\n{}", save.split_once('\n').unwrap().1.replace("tutor on", "tutor"))
}

fn parse_scores(bytes: impl AsRef<[u8]>) -> Result<Scores, FileError> {
    Ok(scores_format::parse(&decode_text(bytes.as_ref()))?.value)
}

/// Runs `check` on each mangled input that `parse` accepts. Fails if too few are accepted for a real test.
fn for_all_accepted<T>(
    good: &[u8],
    parse: impl Fn(&[u8]) -> Result<T, FileError>,
    check: impl Fn(T),
) {
    let accepted = Cell::new(0);
    for_all(mangled(good), |bytes| {
        if let Ok(parsed) = parse(&bytes) {
            accepted.set(accepted.get() + 1);
            check(parsed);
        }
    });
    assert!(accepted.get() >= 10, "only {} were accepted", accepted.get());
}

/// Noise, or a good file with a few bytes changed, which gets much further into a parser.
fn mangled(good: &[u8]) -> impl Strategy<Value = Vec<u8>> + use<> {
    let good = good.to_vec();
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789-\n \0"[..])];
    let edited = prop::collection::vec((0..good.len(), byte), 1..4).prop_map(move |edits| {
        let mut bytes = good.clone();
        for (at, byte) in edits {
            bytes[at] = byte;
        }
        bytes
    });
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 270..290), 4 => edited]
}

#[test]
fn a_save_reads_back_equal() {
    let games = (
        3..=16usize,
        prop::sample::select(SpawnRule::VARIANTS),
        any::<u64>(),
        0..600usize,
        0..5usize,
    );
    for_all(games, |(side, rule, seed, tries, undos)| {
        let mut game = played_game(side, rule, seed, tries);
        for _ in 0..undos {
            game.undo(UndoDepth::Unlimited);
        }
        game.stage = [Stage::Open, Stage::Continued, Stage::Closed][tries % 3];
        let save = save_of(game);
        assert_eq!(parse_save(save_format::write(&save).as_bytes()), Ok(save));
    });
}

#[test]
fn a_c_save_reads_back_with_its_undo() {
    for_all((any::<u64>(), 4..20usize), |(seed, tries)| {
        let mut game = played_game(4, SpawnRule::Coursework, seed, tries);
        let copy = parse_save(&c_format::write(&save_of(game.clone())).unwrap()).unwrap();
        let mut copy = Game::clone(&copy.game.unwrap());
        assert_eq!(copy.position(), game.position());
        game.undo(UndoDepth::Unlimited).and(copy.undo(UndoDepth::Unlimited)).unwrap();
        assert_eq!(copy.position(), game.position());
    });
}

#[test]
fn a_save_cut_anywhere_is_refused_as_cut_short() {
    for length in 1..SAVE_V1.trim_end().len() {
        assert_eq!(
            parse_save(&SAVE_V1.as_bytes()[..length]),
            Err(Damage::CutShort.into()),
            "{length}"
        );
    }
}

#[test]
fn whatever_the_save_parsers_accept_can_be_saved_again() {
    let c_save = c_format::write(&save_of(played_game(4, SpawnRule::Coursework, 1, 30))).unwrap();
    for good in [SAVE_V1.as_bytes(), &c_save] {
        for_all_accepted(good, parse_save, |save| {
            assert_eq!(parse_save(save_format::write(&save).as_bytes()), Ok(save));
        });
    }
}

#[test]
fn whatever_the_scores_parser_accepts_can_be_saved_again() {
    for_all_accepted(
        SCORES_V1.as_bytes(),
        |bytes| parse_scores(bytes),
        |scores| {
            let again = scores_format::parse(&scores_format::write(&scores)).unwrap();
            assert_eq!((again.value, again.faults), (scores, Vec::new()));
        },
    );
}

#[test]
fn any_fault_in_one_entry_costs_that_entry_and_names_its_line() {
    let whole = parse_scores(SCORES_V1).unwrap();
    for (good, bad, line) in [
        ("score = 88", "score = -88", 14),
        ("score = 88", "score = ", 14),
        ("score = 88", "score = \"lots", 14),
        ("score = 88", "", 9),
        ("top_tile = 16", "top_tile = 17", 15),
        ("size = 3", "size = 2", 11),
        ("[\"automatic\"]", "[\"luck\"]", 18),
        ("[[entry]]", "[[entry", 9),
        ("[[entry]]", "[[entyr]]", 9),
    ] {
        let parsed = scores_format::parse(&SCORES_V1.replacen(good, bad, 1)).unwrap();
        assert_eq!(parsed.value, Scores { entries: whole.entries[1..].into(), ..whole.clone() });
        assert!(
            matches!(&parsed.faults[..], [Damage::Line(at, _)] if *at == line),
            "{bad}: {:?}",
            parsed.faults
        );
    }
}

#[test]
fn a_bad_name_or_total_costs_only_its_own_line() {
    let whole = parse_scores(SCORES_V1).unwrap();
    let without_last_name = Scores { last_name: Name::anonymous(), ..whole.clone() };
    for (good, bad, line, expected) in [
        ("last_name = \"Player 二\"", "last_name = Ana", 2, &without_last_name),
        ("last_name = \"Player 二\"", "last_name: Ana", 2, &without_last_name),
        ("last_name = \"Player 二\"", "last_name = \"Ana", 2, &without_last_name),
        ("last_name = \"Player 二\"", "", 1, &without_last_name),
        ("games = 2", "games = two", 3, &whole),
        ("games = 2", "games = 2\ngames = 7", 4, &whole),
        ("games = 2", "games = 2\nmood = 1", 4, &whole),
        ("games = 2", "games = 2\n-----", 4, &whole),
        ("wins = 1", "wins = -1", 4, &whole),
        ("best_tile = 2048", "best_tile = 2047", 5, &whole),
        ("name = \"Player\"", "name = Ana", 13, &whole),
        ("score = 88", "score = 88\nmood = 1", 15, &whole),
    ] {
        let parsed = scores_format::parse(&SCORES_V1.replacen(good, bad, 1)).unwrap();
        assert_eq!(&parsed.value, expected, "{bad}");
        assert!(
            matches!(parsed.faults[..], [Damage::Line(at, _)] if at == line),
            "{bad}: {:?}",
            parsed.faults
        );
    }
    let unclosed = parse_scores(SCORES_V1.replacen("317\"]", "317\"", 1)).unwrap();
    assert_eq!((unclosed.totals, unclosed.counted.len()), (whole.totals, 2));
}

#[test]
fn a_change_takes_effect_in_any_settings_file() {
    let changes = BTreeMap::from([(Setting::Theme, "mono".into())]);
    let edit_and_parse = |bytes: &[u8]| {
        settings_format::parse(&settings_format::edit(&decode_text(bytes), &changes))
    };
    for_all_accepted(SETTINGS_V1.as_bytes(), edit_and_parse, |settings| {
        assert_eq!(settings.value.theme, Theme::Mono);
    });
}

#[test]
fn automatic_play_writes_under_150_mb_an_hour_and_the_players_moves_are_saved_at_once() {
    for tries in [1, 100, 3000, 101_000] {
        let mut game = played_game(16, SpawnRule::Coursework, 1, tries);
        let mut delay_after = |mover| {
            assert!(
                Direction::ALL
                    .iter()
                    .any(|&direction| game.play(direction, mover, RandomSource::Seeded).is_some())
            );
            let save = save_of(game.clone());
            let bytes = save_format::write(&save).len().max(4096) as f64;
            (
                bytes,
                writer::delay(&Changes { save: Some(save), ..Changes::default() }).as_secs_f64(),
            )
        };
        let (bytes, delay) = delay_after(Mover::Idle);
        assert!(bytes * 3600.0 / delay < 150e6 && delay < 100.0, "{tries}");
        assert!(delay_after(Mover::Player).1 <= 0.3);
    }
}

#[test]
fn the_writer_keeps_to_those_delays_by_itself() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut writer = Writer::spawn(open(folder.path(), Mode::Default).unwrap().0, || {});
    writer.flush().unwrap();
    let mut game = played_game(16, SpawnRule::Coursework, 1, 100_000);
    let saved_moves = || Some(read_save(&folder.path().join(SAVE)).ok()??.game?.position().moves);
    let wait_for = |moves| {
        let deadline = Instant::now() + Duration::from_secs(600);
        while saved_moves() != Some(moves) {
            assert!(Instant::now() < deadline);
        }
    };
    writer.send(Changes { save: Some(save_of(game.clone())), ..Changes::default() });
    wait_for(100_000);
    game.play(Direction::Up, Mover::Idle, RandomSource::Seeded).unwrap();
    writer.send(Changes { save: Some(save_of(game.clone())), ..Changes::default() });
    // Left alone, this move would wait for longer than the deadline.
    writer.flush_soon();
    wait_for(100_001);
}

#[test]
fn a_spoilt_line_of_the_reviews_costs_only_its_own_review() {
    for (good, bad) in
        [("901", "lots"), ("901", "-1"), ("3 },", "3,"), ("{ game = \"7", "game = \"7")]
    {
        let parsed = reviews_format::parse(&REVIEWS_V1.replacen(good, bad, 1)).unwrap();
        assert_eq!(
            parsed.value.keys().collect::<Vec<_>>(),
            [&GameId(12107360165489003734)],
            "{bad}"
        );
        assert_eq!(parsed.faults.len(), 1);
    }
}

#[test]
fn a_change_of_setting_keeps_the_players_other_words() {
    let changes = BTreeMap::from([(Setting::Size, "6".into()), (Setting::Theme, "mono".into())]);
    assert_eq!(
        settings_format::edit("# mine\nSIZE=5 # roomy\ntheme = pink\nwho = 1", &changes),
        "# mine\nSIZE=6 # roomy\n# theme = pink\nwho = 1\ntheme = \"mono\"\n"
    );
}

#[test]
fn a_sample_of_each_format_version_loads_whole() {
    for sample in [SAVE_V1, SAVE_V2, SAVE_V3, SAVE_V4, SAVE_V5] {
        let written = save_format::write(&parse_save(sample.as_bytes()).unwrap());
        assert_eq!(written, in_newest_version(sample));
    }
    for sample in [REVIEWS_V1, REVIEWS_V2] {
        let written = reviews_format::write(&reviews_format::parse(sample).unwrap().value);
        assert_eq!(written, sample.replace("version = 1", "version = 2"));
    }
    assert_eq!(scores_format::write(&parse_scores(SCORES_V1).unwrap()), SCORES_V1);
    let toml_file::Parsed { value: settings, faults: complaints } =
        settings_format::parse(SETTINGS_V1).unwrap();
    let values: Vec<_> = Setting::VARIANTS.iter().map(|&setting| settings.get(setting)).collect();
    assert_eq!(
        values,
        [
            "colour-blind",
            "5",
            "original",
            "15",
            "unlimited",
            "off",
            "off",
            "wasd",
            "deep",
            "solver",
            "random",
            "auto"
        ]
    );
    assert!(complaints.is_empty());
}

#[test]
fn an_entry_counts_a_last_move_that_scored_nothing() {
    let games: Vec<_> =
        (1..40).map(|tries| played_game(4, SpawnRule::Coursework, 1, tries)).collect();
    let mut scores = Scores::default();
    for game in &games {
        scores.enter(game, NaiveDate::default());
        assert_eq!(scores.entry(game.id).unwrap().moves, game.position().moves);
    }
}

#[test]
fn a_leaderboard_keeps_the_best_ten_and_each_game_once() {
    let mut scores = Scores::default();
    for seed in (0..14).chain(0..14) {
        let mut game = played_game(4, SpawnRule::Coursework, seed, 2000);
        game.aids.insert(Aid::Hint);
        scores.enter(&game, NaiveDate::default());
        scores.rename(GameId(seed), Name::new("%s \"名前\"\x1b"));
    }
    let mut all: Vec<Score> = (0..14)
        .map(|seed| played_game(4, SpawnRule::Coursework, seed, 2000).position().score)
        .collect();
    all.sort_by(|a, b| b.cmp(a));
    let top: Vec<Score> =
        scores.top(Category::COURSEWORK).iter().map(|entry| entry.score).collect();
    assert_eq!((&top[..], scores.entries.len(), scores.totals.games), (&all[..10], 10, 14));
    assert_eq!(parse_scores(scores_format::write(&scores)), Ok(scores));
}

#[test]
fn only_a_game_of_the_courseworks_rule_raises_the_c_programs_highest_score() {
    for &rule in SpawnRule::VARIANTS {
        let game = played_game(4, rule, 1, 40);
        let expected = if rule == SpawnRule::Coursework { game.position().score } else { Score(0) };
        let exported = parse_save(&c_format::write(&save_of(game)).unwrap()).unwrap();
        assert_eq!(exported.highest_in(Category::COURSEWORK), expected, "{rule}");
    }
}

#[test]
fn every_c_save_in_the_sample_of_seen_saves_is_known_to_be_old() {
    let seen = include_bytes!("../../tests/samples/v2/save.txt.seen");
    let record = include_str!("../../tests/samples/v1/record.txt");
    assert!(seen.len() >= 3 * c_format::LENGTH);
    for c_save in seen.chunks(c_format::LENGTH) {
        let folder = tempfile::TempDir::new().unwrap();
        for (name, bytes) in [(SEEN, &seen[..]), (RECORD, record.as_bytes()), (SAVE, c_save)] {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let (_, stored) = open(folder.path(), Mode::Default).unwrap();
        assert_eq!(save_format::write(&stored.save), in_newest_version(record));
    }
}
