//! Which steps count as faults, and when they fail a check.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::*;

#[test]
fn a_fault_that_timing_could_explain_is_shown_when_seen_once_and_fails_when_seen_twice() {
    let refusal = vec![key(Left, OPEN, &[OPEN]), key(Right, OPEN, &["2 0 16 16"])];
    let frozen = vec![key(Left, FULL, &[FULL]), key(Right, FULL, &[FULL])];
    let second_tile = key(Left, "8 8 0 0 / 0 16", &["16 0 2 0 / 16", "16 0 2 0 / 16 0 2"]);
    let one = |step| vec![step];
    for (steps, check, words) in [
        (one(key(Left, OPEN, &["32 0 0 2"])), Check::Moves, "did not slide and merge"),
        (one(key(Left, "0 512 512", &["512 512 0 2"])), Check::Moves, "1024*"),
        (one(key(Left, "0 0 16", &["16 2 16"])), Check::Moves, "stayed behind"),
        (refusal, Check::Moves, "Moving left with the key a. The move is legal"),
        (one(key(Left, OPEN, &["16 16"])), Check::NewTiles, "No new tile"),
        (one(key(Left, OPEN, &["16 16 0 8"])), Check::NewTiles, "not a 2 or a 4"),
        (one(key(Left, OPEN, &["16 2"])), Check::NewTiles, "replaced an old one"),
        (one(second_tile), Check::NewTiles, "More than one"),
        (one(key(Up, OPEN, &["8 8 16 2"])), Check::Blocked, "a tile appeared"),
        (one(key(Up, OPEN, &[OPEN]).scoring(4)), Check::Blocked, "should rise by 0"),
        (one(key(Left, OPEN, &[OPEN_AFTER_LEFT]).scoring(8)), Check::Score, "should rise by 16"),
        (one(step(Action::NewGame, "", &["2 2 2"])), Check::NewGame, "3 tiles"),
        (one(step(Action::NewGame, "", &["2 2"]).scoring(36)), Check::NewGame, "score of 36"),
        (one(step(Action::Resume, OPEN, &["2 2"])), Check::Menu, "as it was"),
        // Two automatic moves could add these two tiles, but only a short timer is that quick.
        (one(step(Action::Resume, "8 16", &["8 16 2 0 / 0 0 0 2"])), Check::Menu, "as it was"),
        (one(step(Action::Resume, OPEN, &[""]).in_menu()), Check::Menu, "did not bring back"),
        (one(step(Action::Quit, OPEN, &[])), Check::Menu, "did not end"),
        (one(key(Up, FULL, &[FULL]).announcing("Game over")), Check::Loss, "was blocked"),
        (one(key(Left, OPEN, &[""]).in_menu()), Check::Loss, "had room"),
        (one(key(Left, NEARLY_LOST, &[LOST])), Check::Loss, "said nothing"),
        (frozen, Check::Loss, "stopped when the board was full"),
        (one(key(Left, "512 512", &["1024 2"]).announcing("You win")), Check::Win, "no 2048"),
        (one(wait("8 16 32", "8 16 32", 35)), Check::AutoMove, "Nothing can merge here"),
        (one(wait("2 0 0 2", "2 0 0 2", 35)), Check::AutoMove, "the start of a new game"),
        (
            one(wait(OPEN, "0 0 16 16", 4)),
            Check::AutoMove,
            "moved right by itself, but no new tile",
        ),
    ] {
        assert_only(report_with(&steps, 1), check, Verdict::NotReached, words);
        assert_only(report_with(&steps, 2), check, Verdict::Fails, words);
    }
}

#[test]
fn a_fault_that_no_timing_could_explain_fails_at_once() {
    let dying = |stop| key(Left, OPEN, &[OPEN]).stopped(stop);
    let sanitizer = "==1==ERROR: AddressSanitizer: heap-buffer-overflow";
    let flood = Stop::Hung { is_printing: true, keys: "after the keys a".into() };
    let lost = key(Left, NEARLY_LOST, &[LOST]);
    for (step, check, words) in [
        (dying(Stop::exit_with(1, "oops")), Check::Moves, "status 1 after the keys a"),
        (dying(Stop::exit_with(0, "oops")), Check::Moves, "oops\nThe board before\n   8    8   16"),
        (dying(Stop::exit_with(139, "")), Check::Moves, "SIGSEGV"),
        (dying(flood), Check::Moves, "prints without end"),
        (lost.clone().stopped(Stop::exit_with(1, sanitizer)), Check::Loss, "heap-buffer-overflow"),
        (wait(OPEN, OPEN, 4).stopped(Stop::exit_with(1, "")), Check::AutoMove, "status 1"),
        (step(Action::Quit, OPEN, &[]).stopped(Stop::exit_with(134, "")), Check::Menu, "SIGABRT"),
        (step(Action::NewGame, "", &["2"]), Check::NewGame, "one tile"),
        (wait(TEMPTING, "2 2 4 4 / 128 0 0 2", 4), Check::AutoMove, "It moved up by itself"),
        (wait(OPEN, "8 8 16 2", 4), Check::AutoMove, "added a tile and moved nothing"),
        (right_automatic_move().scoring(99), Check::AutoMove, "should rise by 12"),
        (key(Left, "1024 1024", &["2048 2"]), Check::Win, "said nothing"),
        (key(Left, "1024 1024", &["2048 2"]).announcing("Game over"), Check::Win, "after a loss"),
        (lost.announcing("You won"), Check::Loss, "said \"You won\""),
    ] {
        assert_only(report_with(&[step], 1), check, Verdict::Fails, words);
    }
}

#[test]
fn a_sound_program_is_never_accused() {
    let under_dialog = "8 16 32 2 / 0 0 0 0 / 8 16 32 64 / 128 256 512 1024";
    let mut misread = key(Left, "0 8 0 2", &["8 4 0 2"]);
    misread.before.certainty = Certainty::AfterSlide(cells("0 8"));
    let dropped_key = vec![key(Left, OPEN, &[OPEN]), key(Left, OPEN, &[OPEN_AFTER_LEFT])];
    let exit_at_loss = key(Left, NEARLY_LOST, &[""]).announcing("You lose");
    // The new tile is a 2, which locks the board. For a moment the old 4 still shows in its place.
    let rows = "/ 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
    let before = format!("0 8 16 4 {rows}");
    let stale = format!("8 16 4 4 {rows}");
    let half_drawn = key(Left, &before, &[&stale, ""]).announcing("Game over");
    for (name, steps) in [
        ("a half-drawn last board", vec![half_drawn]),
        (
            "a dialog",
            vec![key(Left, NEARLY_LOST, &[under_dialog]).saying("High score", NewText::Other)],
        ),
        ("a pause before the new tile", vec![key(Left, OPEN, &["16 16", OPEN_AFTER_LEFT])]),
        ("an automatic move after the key", vec![key(Left, OPEN, &["32 2 0 2"])]),
        ("a misread new tile", vec![misread]),
        ("a second automatic move", vec![step(Action::Wait, OPEN, &[OPEN_AFTER_LEFT, "32 2 0 2"])]),
        ("a dropped key", dropped_key),
        ("an exit at a loss", vec![exit_at_loss.stopped(Stop::exit_with(1, ""))]),
        ("an error at Quit", vec![step(Action::Quit, OPEN, &[]).stopped(Stop::exit_with(23, ""))]),
        ("a key that quits", vec![step(Action::Leave, OPEN, &[]).stopped(Stop::exit_with(0, ""))]),
        ("an automatic move that is late once", vec![wait(OPEN, OPEN_AFTER_LEFT, 34)]),
        ("an automatic move in the menu", vec![step(Action::Resume, OPEN, &[OPEN_AFTER_LEFT])]),
        ("the same, with no move blocked", vec![step(Action::Resume, "0 0 0 0 / 0 8", &["0 8 2"])]),
        ("the time limit", vec![key(Left, OPEN, &[]).stopped(Stop::OutOfTime)]),
    ] {
        assert_eq!(not_holding(&report_with(&steps, 3)), [], "{name}");
    }
}

#[test]
fn a_step_during_which_the_checker_was_away_is_no_evidence() {
    let cases = |mut report: Report| {
        Suite::Assignment
            .checks()
            .iter()
            .map(|&check| report.findings(check).cases)
            .collect::<Vec<_>>()
    };
    for step in [
        key(Left, OPEN, &["32 8 4 2"]),
        key(Left, OPEN, &[OPEN_AFTER_LEFT]),
        key(Up, OPEN, &["32 8 4 2"]),
        key(Left, "1024 1024", &["2048 2"]),
        key(Left, NEARLY_LOST, &[LOST]),
        wait(TEMPTING, "2 2 4 4 / 128 0 0 2", 4),
        step(Action::NewGame, "", &["4 2 2"]),
        step(Action::Resume, OPEN, &["32 8 4 2"]),
        step(Action::Quit, OPEN, &[]),
    ] {
        let report = report_with(&[step.stopped(Stop::Busy)], 3);
        assert_eq!(not_holding(&report), []);
        assert_eq!(cases(report), cases(report_with(&[], 0)));
    }
}

#[test]
fn only_a_board_with_a_real_choice_counts_for_the_automatic_move() {
    for (step, cases) in [(wait("0 8 16", "8 16 0 2", 4), 10), (wait(OPEN, OPEN_AFTER_LEFT, 4), 11)]
    {
        assert_eq!(report_with(&[step], 1).findings(Check::AutoMove).cases, cases);
    }
}

#[test]
fn a_short_timer_excuses_further_moves_but_not_a_wrong_one() {
    let profile = Profile { has_short_timer: true, ..usual_profile() };
    let report = |step| report_on(sound_steps(), &[step], 3, &profile);
    for step in [
        key(Left, OPEN, &["32 8 4 2"]),
        key(Down, OPEN, &[OPEN_AFTER_LEFT]),
        step(Action::NewGame, "", &["4 2 2"]),
        step(Action::Resume, OPEN, &["32 8 4 2"]),
    ] {
        assert_eq!(not_holding(&report(step)), []);
    }
    assert_only(
        report(key(Left, OPEN, &["32 0 0 2"])),
        Check::Moves,
        Verdict::Fails,
        "by the rules",
    );
}

#[test]
fn a_blocked_move_counts_as_tried_only_if_its_result_is_clear() {
    // Left is blocked on "8 2", so the new 4 is a fault. But if the 2 was a new tile whose place we may have
    // misread, it could have slid left, and then the 4 is right.
    let clear = key(Left, "8 2", &["8 2 0 4"]);
    let mut unclear = clear.clone();
    unclear.before.certainty = Certainty::AfterSlide(cells("8"));
    for (step, tried) in [(clear, 1), (unclear, 0)] {
        let mut tally = Tally::default();
        tally.add_attempt(&[step], &usual_profile());
        assert_eq!(tally.blocked_on_open_boards[Left as usize], tried);
    }
}

#[test]
fn a_screen_that_cannot_be_read_is_shown_but_never_fails() {
    for before in [OPEN, "2 2 2 2 / 8 16 32 64 / 8 16 32 64 / 8 16 32 64"] {
        let report = report_with(&[key(Left, before, &[""])], 9);
        assert_only(report, Check::Moves, Verdict::NotReached, "could not be read");
    }
}

#[test]
fn a_clipped_tile_is_a_board_that_cannot_be_read() {
    for step in [key(Right, "128 128", &["2 0 0 25"]), wait("64 0 64", "2 0 0 12", 4)] {
        assert_only(report_with(&[step], 9), Check::Moves, Verdict::NotReached, "of 80x24, a ");
    }
    let bad_merge = key(Right, "8 0 4", &["2 0 0 12"]);
    assert_only(report_with(&[bad_merge], 2), Check::Moves, Verdict::Fails, "by the rules");
}

#[test]
fn a_wrong_automatic_move_that_a_merge_bug_could_explain_neither_holds_nor_fails() {
    let steps = [key(Left, OPEN, &["32 0 0 2"]), wait(TEMPTING, "2 2 4 4 / 128 0 0 2", 4)];
    let mut report = report_with(&steps, 2);
    assert_eq!(
        not_holding(&report),
        [(Check::Moves, Verdict::Fails), (Check::AutoMove, Verdict::NotReached)]
    );
    assert!(report.findings(Check::AutoMove).gap.as_ref().unwrap().contains("It moved up"));
}

#[test]
fn an_ending_is_judged_though_a_wrong_move_led_to_it() {
    let no_endings =
        || sound_steps().into_iter().filter(|step| step.announced_ending().is_none()).collect();
    let steps = [
        key(Left, "512 512 1024", &["2048 2"]),
        key(Left, NEARLY_LOST, &[&LOST.replace("8 16 32 2", "16 8 32 2")]).announcing("Game over"),
    ];
    let report = report_on(no_endings(), &steps, 2, &usual_profile());
    assert_eq!(
        not_holding(&report),
        [(Check::Moves, Verdict::Fails), (Check::Win, Verdict::Fails)]
    );
}

#[test]
fn the_report_does_not_depend_on_the_order_in_which_launches_finished() {
    let crash = Stop::exit_with(139, "");
    let faults = [
        key(Left, OPEN, &[OPEN]).stopped(crash.clone()),
        key(Left, "2 2", &["2 2"]).stopped(crash),
        key(Left, FULL, &[FULL]),
        key(Left, NEARLY_LOST, &[""]),
        key(Left, OPEN, &[OPEN_AFTER_LEFT]).scoring(8),
        key(Left, OPEN, &[OPEN_AFTER_LEFT]).scoring(4),
        key(Left, "1024 1024", &["2048 2"]).announcing("Game over"),
        key(Left, NEARLY_LOST, &[LOST]).announcing("The end is over"),
        wait(TEMPTING, "2 2 4 4 / 128 0 0 2", 4),
        wait(OPEN, "0 0 16 16", 5),
        step(Action::Leave, OPEN, &[]).stopped(Stop::exit_with(0, "")),
        step(Action::Resume, OPEN, &[]).stopped(Stop::WrongScreen("shows no Resume")),
    ];
    let mut steps = [sound_steps(), faults.to_vec(), faults.to_vec()].concat();
    steps.retain(|step| step.action != Action::Quit);
    let text = |steps: &[Step]| {
        to_text(
            &report_on(steps.into(), &[], 0, &usual_profile()).results(Suite::Assignment),
            Screens::Shown,
        )
    };
    let first = text(&steps);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..30 {
        steps.shuffle(&mut random);
        assert_eq!(text(&steps), first);
    }
}
