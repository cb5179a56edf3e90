//! The plans by themselves: what is on disk and what has changed go in, and writes come out.

use chrono::NaiveDate;
use curses_2048::rules::{GameId, SpawnRule};

use super::*;
use crate::player::Name;
use crate::store::toml_file::Parsed;
use crate::testing::played_game;

fn found<T>(contents: Result<Option<Parsed<T>>, FileError>, bytes: &[u8]) -> Found<T> {
    Found { contents, bytes: bytes.into(), modified: None, is_changed_by_other: false }
}

fn whole<T>(value: T, text: &str) -> Found<T> {
    found(Ok(Some(Parsed { value, faults: Vec::new() })), text.as_bytes())
}

fn changed_by_other<T>(file: Found<T>) -> Found<T> {
    Found { is_changed_by_other: true, ..file }
}

fn save(seed: u64, tries: usize) -> Save {
    let game = played_game(4, SpawnRule::Coursework, seed, tries);
    Save { game: Some(Arc::new(game)), ..Save::default() }
}

/// Each write in a few words, such as "copy save.txt other".
fn in_words(plan: Writes) -> Vec<String> {
    let describe = |write| match write {
        Write::Replace { name, .. } => format!("replace {name}"),
        Write::SetAside { name, .. } => format!("set aside {name}"),
        Write::Copy { name, tag, .. } => format!("copy {name} {tag}"),
        Write::Archive { .. } => "archive".into(),
    };
    plan.map_or(vec!["refuse".into()], |writes| writes.into_iter().map(describe).collect())
}

#[test]
fn a_file_is_replaced_only_if_nothing_in_it_would_be_lost() {
    let in_part = Parsed { value: (), faults: vec![Damage::NotText] };
    let cases: [(Found<()>, &[&str]); 9] = [
        (found(Ok(None), b""), &["replace save.txt"]),
        (changed_by_other(found(Ok(None), b"")), &["replace save.txt"]),
        (whole((), "old"), &["replace save.txt"]),
        (whole((), "new"), &[]),
        (changed_by_other(whole((), "old")), &["copy save.txt other", "replace save.txt"]),
        (found(Ok(Some(in_part)), b"old"), &["copy save.txt damaged", "replace save.txt"]),
        (found(Err(Damage::CutShort.into()), b"ol"), &["set aside save.txt", "replace save.txt"]),
        (found(Err(FileError::Newer(9)), b"old"), &["refuse"]),
        (found(Err(FileError::Unreadable(libc::EACCES)), b""), &["refuse"]),
    ];
    for (old, expected) in cases {
        assert_eq!(in_words(replace(SAVE, &old, "new".into())), expected);
    }
}

#[test]
fn a_game_on_disk_is_archived_before_its_file_is_replaced_unless_this_run_has_played_it_on() {
    let on_disk = |save: Save| whole(save.clone(), &save_format::write(&save));
    let cases: [(Found<Save>, &[&str]); 3] = [
        (on_disk(save(1, 20)), &["replace save.txt"]),
        (on_disk(save(2, 20)), &["archive", "replace save.txt"]),
        (
            changed_by_other(on_disk(save(1, 33))),
            &["archive", "copy save.txt other", "replace save.txt"],
        ),
    ];
    for (old, expected) in cases {
        let record = found(Ok(None), b"");
        let saves = Saves { save: old, record, seen: Vec::new(), has_c_source: false };
        let changes = Changes { save: Some(save(1, 30)), ..Changes::default() };
        let empty_archive = Archive::read("".as_ref(), &[]);
        let mut writes = games(games_to_archive(&saves, None, &changes), empty_archive);
        writes.extend(super::saves(&saves, None, &changes).unwrap());
        assert_eq!(in_words(Ok(writes)), expected);
    }
}

#[test]
fn a_name_that_was_edited_in_the_file_stays_unless_the_game_changed_it_too() {
    let mut base = Scores::default();
    for seed in [1, 2] {
        base.enter(&played_game(3, SpawnRule::Coursework, seed, 500), NaiveDate::default());
    }
    let mut edited = base.clone();
    let mut new = base.clone();
    edited.entries[0].name = Name::new("Ana");
    edited.entries[1].name = Name::new("Ana");
    new.rename(GameId(2), Name::new("Bo"));

    let old = changed_by_other(whole(edited.clone(), &scores_format::write(&edited)));
    let writes = scores(&old, &base, &new, &[]).unwrap();
    new.entries[0].name = Name::new("Ana");
    assert_eq!(
        writes,
        [
            Write::Copy { name: SCORES, tag: Tag::Other, bytes: old.bytes },
            Write::Replace { name: SCORES, bytes: scores_format::write(&new).into() },
        ]
    );
}
