use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, Game, GameId, Score, SpawnRule, Stage, UndoDepth};
use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::player::{Category, Name, Scores, Setting, Theme};
use crate::testing::{for_all, played_game};

const SAVE_V1: &str = include_str!("../../tests/samples/v1/save.txt");
const SCORES_V1: &str = include_str!("../../tests/samples/v1/scores.toml");
const SETTINGS_V1: &str = include_str!("../../tests/samples/v1/settings.toml");

const SAVE_V2: &str = include_str!("../../tests/samples/v2/save.txt");
const REVIEWS_V1: &str = include_str!("../../tests/samples/v1/reviews.toml");

pub mod kills;

fn save_of(game: Game) -> Save {
    let mut save = Save::default();
    save.set_game(Arc::new(game));
    save
}

fn parse_scores(bytes: impl Into<Vec<u8>>) -> Result<Scores, Unusable> {
    Ok(scores_format::parse(bytes.into())?.scores)
}

/// Checks a property of whatever a parser accepts, and that it accepts enough to tell.
fn for_all_accepted<T>(
    good: &[u8],
    parse: impl Fn(&[u8]) -> Result<T, Unusable>,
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
            Err("it is cut short".into()),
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
            let again = scores_format::parse(scores_format::write(&scores).into()).unwrap();
            assert_eq!((again.scores, again.faults), (scores, Vec::new()));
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
        ("score = 88", "score = 88\nmood = 1", 15),
        ("top_tile = 16", "top_tile = 17", 15),
        ("size = 3", "size = 2", 11),
        ("[\"automatic\"]", "[\"luck\"]", 18),
        ("[[entry]]", "[[entry", 9),
        ("[[entry]]", "[[entyr]]", 9),
    ] {
        let salvage = scores_format::parse(SCORES_V1.replacen(good, bad, 1).into()).unwrap();
        assert_eq!(salvage.scores, Scores { entries: whole.entries[1..].into(), ..whole.clone() });
        assert!(
            matches!(&salvage.faults[..], [fault] if fault.starts_with(&format!("line {line}:"))),
            "{bad}: {:?}",
            salvage.faults
        );
    }
}

#[test]
fn a_change_takes_effect_in_any_settings_file() {
    let changes = BTreeMap::from([(Setting::Theme, "mono".into())]);
    let edit_and_parse = |bytes: &[u8]| {
        settings_format::parse(&settings_format::edit(&decode_text(bytes), &changes))
    };
    for_all_accepted(SETTINGS_V1.as_bytes(), edit_and_parse, |(settings, _)| {
        assert_eq!(settings.theme, Theme::Mono);
    });
}

#[test]
fn automatic_play_writes_under_200_mb_an_hour_at_any_length() {
    for tries in [1, 100, 3000, 101_000] {
        let save = save_of(played_game(16, SpawnRule::Coursework, 1, tries));
        let bytes = save_format::write(&save).len().max(4096) as f64;
        let changes = Changes { save: Some(save), ..Changes::default() };
        let gap = writer::gap(&changes, Urgency::Unhurried);
        assert!(bytes * 3600.0 / gap.as_secs_f64() < 150e6, "{tries}");
        assert!(writer::gap(&changes, Urgency::Soon).as_secs_f64() < 0.5);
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
    assert_eq!(save_format::write(&parse_save(SAVE_V2.as_bytes()).unwrap()), SAVE_V2);
    assert_eq!(reviews_format::write(&reviews_format::parse(REVIEWS_V1).unwrap()), REVIEWS_V1);
    assert_eq!(save_format::write(&parse_save(SAVE_V1.as_bytes()).unwrap()), SAVE_V1);
    assert_eq!(scores_format::write(&parse_scores(SCORES_V1).unwrap()), SCORES_V1);
    let (settings, complaints) = settings_format::parse(SETTINGS_V1).unwrap();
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
            "wasd",
            "deep",
            "solver",
            "random"
        ]
    );
    assert!(complaints.is_empty());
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
