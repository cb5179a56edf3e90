use std::collections::BTreeMap;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, GameId, Score, SpawnRule, Stage, UndoDepth};
use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::player::{Category, Name, Setting, Theme};
use crate::testing::{for_all, played_game};

const SAVE_V1: &str = include_str!("../../tests/samples/v1/save.txt");
const SCORES_V1: &str = include_str!("../../tests/samples/v1/scores.toml");
const SETTINGS_V1: &str = include_str!("../../tests/samples/v1/settings.toml");

fn save_of(game: curses_2048::rules::Game) -> Save {
    let mut save = Save { game: Some(game), ..Save::default() };
    save.raise_highest();
    save
}

/// Noise, or a good file with a few bytes changed, which gets much further into a parser.
fn mangled(good: &[u8]) -> impl Strategy<Value = Vec<u8>> + use<> {
    let good = good.to_vec();
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789-\n \0"[..])];
    let edited = prop::collection::vec((0..good.len(), byte), 1..4).prop_map(move |edits| {
        let mut bytes = good.clone();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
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
        (0..undos).for_each(|_| _ = game.undo(UndoDepth::Unlimited));
        game.stage = [Stage::Open, Stage::Continued, Stage::Closed][tries % 3];
        let save = save_of(game);
        assert_eq!(parse_save(save_format::write(&save).as_bytes()), Ok(save));
    });
}

#[test]
fn a_c_save_reads_back_with_its_undo() {
    for_all((any::<u64>(), 4..20usize), |(seed, tries)| {
        let mut game = played_game(4, SpawnRule::Coursework, seed, tries);
        let mut copy =
            parse_save(&c_format::write(&save_of(game.clone())).unwrap()).unwrap().game.unwrap();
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
        for_all(mangled(good), |bytes| {
            if let Ok(save) = parse_save(&bytes) {
                assert_eq!(parse_save(save_format::write(&save).as_bytes()), Ok(save));
            }
        });
    }
}

#[test]
fn whatever_the_scores_parser_accepts_can_be_saved_again() {
    for_all(mangled(SCORES_V1.as_bytes()), |bytes| {
        if let Ok(scores) = scores_format::parse(&decode_text(&bytes)) {
            assert_eq!(scores_format::parse(&scores_format::write(&scores).unwrap()), Ok(scores));
        }
    });
}

#[test]
fn a_change_takes_effect_in_any_settings_file() {
    for_all(mangled(SETTINGS_V1.as_bytes()), |bytes| {
        let changes = BTreeMap::from([(Setting::Theme, "mono".into())]);
        if let Ok((settings, _)) =
            settings_format::parse(&settings_format::edit(&decode_text(&bytes), &changes))
        {
            assert_eq!(settings.theme, Theme::Mono);
        }
    });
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
fn version_1_files_load_whole() {
    assert_eq!(save_format::write(&parse_save(SAVE_V1.as_bytes()).unwrap()), SAVE_V1);
    assert_eq!(scores_format::write(&scores_format::parse(SCORES_V1).unwrap()).unwrap(), SCORES_V1);
    let (settings, complaints) = settings_format::parse(SETTINGS_V1).unwrap();
    let values: Vec<_> = Setting::VARIANTS.iter().map(|&setting| settings.get(setting)).collect();
    assert_eq!(
        values,
        ["5", "original", "15", "solver", "random", "unlimited", "colour-blind", "off", "deep"]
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
    assert_eq!(scores_format::parse(&scores_format::write(&scores).unwrap()), Ok(scores));
}
