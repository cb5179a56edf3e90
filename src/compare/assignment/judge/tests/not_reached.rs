//! When a check is not reached, and which reason the report gives.

use super::*;

#[test]
fn no_check_holds_on_one_case_fewer_than_its_least() {
    for check in [
        Check::Menu,
        Check::NewGame,
        Check::Moves,
        Check::Blocked,
        Check::AutoMove,
        Check::Win,
        Check::Loss,
    ] {
        let mut steps = sound_steps();
        let cases = |steps: &[Step]| {
            report_on(steps.into(), &[], 0, &usual_profile()).findings(check).cases
        };
        while cases(&steps) >= check.definition().least_cases {
            let is_case = |step: &Step| cases(std::slice::from_ref(step)) > 0;
            steps.remove(steps.iter().position(is_case).unwrap());
        }
        let mut report = report_on(steps, &[], 0, &usual_profile());
        assert!(
            report
                .findings(check)
                .gap
                .as_ref()
                .unwrap()
                .starts_with(check.definition().not_reached)
        );
    }
}

#[test]
fn the_moves_do_not_hold_if_load_ended_the_games_that_merge_large_tiles() {
    let mut report = report_with(&[key(Left, OPEN, &[]).stopped(Stop::Overloaded)], 1);
    assert!(report.findings(Check::Moves).was_busy);
    assert_only(report, Check::Moves, Verdict::NotReached, "too busy");
}

#[test]
fn a_wait_that_got_too_little_processor_time_neither_holds_nor_fails() {
    let mut report = report_with(&[wait(OPEN, OPEN, 34)], 3);
    assert_eq!(report.verdict(Check::AutoMove), Verdict::NotReached);
    assert!(report.findings(Check::AutoMove).gap.as_ref().unwrap().contains("processor time"));
}

#[test]
fn a_check_that_was_not_reached_gives_the_true_reason() {
    let no_win =
        || sound_steps().into_iter().filter(|step| step.before.cells[0] < 1024).collect::<Vec<_>>();
    let stopped = |stop| key(Left, OPEN, &[]).stopped(stop);
    for (step, words) in [
        (stopped(Stop::OutOfTime), "--time-limit"),
        (stopped(Stop::Overloaded), "too busy"),
        (stopped(Stop::Busy), "--time-limit"),
        (stopped(Stop::Interrupted), "was interrupted"),
        (stopped(Stop::exit_with(1, "")), "crash, hang or exit"),
        (key(Left, OPEN, &[""]), "could not be read"),
        (key(Left, OPEN, &["32 0 0 2"]), "other faults"),
    ] {
        let mut report = report_on(no_win(), &[step], 2, &usual_profile());
        let gap = report.findings(Check::Win).gap.clone().unwrap();
        assert!(gap.contains(words), "{gap}");
    }
}

#[test]
fn a_busy_machine_is_named_beside_any_other_reason() {
    let mut steps = sound_steps();
    steps.retain(|step| step.before.cells[0] < 1024);
    let win = key(Left, "1024 1024", &[]);
    let stopped = [win.clone().stopped(Stop::Overloaded), win.stopped(Stop::OutOfTime)];
    let mut report = report_on(steps, &stopped, 1, &usual_profile());
    let gap = report.findings(Check::Win).gap.clone().unwrap();
    assert!(gap.contains("--time-limit.\nThis machine was too busy"), "{gap}");
}

#[test]
fn a_menu_that_was_not_reached_gives_the_true_reason() {
    let mut no_quit = sound_steps();
    no_quit.retain(|step| step.action != Action::Quit);
    let leave = |stop| step(Action::Leave, OPEN, &[]).stopped(stop);
    let ignored = leave(Stop::NoMenu);
    let exit = leave(Stop::exit_with(0, ""));
    let no_new_game = leave(Stop::WrongScreen("opens a menu with no New Game"));
    let no_choice = step(Action::Resume, OPEN, &[]).stopped(Stop::WrongScreen("shows no choice"));
    for (steps, menu_key, words) in [
        (vec![ignored.clone(), exit.clone()], None, "Name the right one with --menu-key"),
        (vec![ignored.clone()], Some("z"), "The key z led to no menu"),
        (vec![exit.clone()], Some("z"), "The key z ended the program"),
        (vec![ignored.clone(), ignored.clone(), no_new_game], None, "with no New Game"),
        (vec![exit, ignored.clone(), ignored, no_choice], None, "shows no choice"),
    ] {
        let profile = Profile { menu_key: menu_key.map(Into::into), ..usual_profile() };
        let report = report_on([no_quit.clone(), steps].concat(), &[], 0, &profile);
        assert_only(report, Check::Menu, Verdict::NotReached, words);
    }
}

#[test]
fn nothing_holds_in_an_interrupted_run() {
    let report = report_with(&[key(Left, OPEN, &[]).stopped(Stop::Interrupted)], 1);
    assert!(
        Suite::Assignment
            .checks()
            .iter()
            .all(|&check| report.verdict(check) == Verdict::NotReached)
    );
}

#[test]
fn new_game_holds_only_if_a_second_game_was_seen_to_start() {
    let mut steps = sound_steps();
    steps.retain(|step| step.action != Action::NewGame);
    let first_and_none =
        [step(Action::NewGame, "", &["2 0 4"]), step(Action::NewGame, OPEN, &[OPEN])];
    let report = report_on(steps, &first_and_none, 2, &usual_profile());
    assert_only(report, Check::NewGame, Verdict::NotReached, "second games");
}

#[test]
fn resume_before_any_game_may_do_anything_but_crash() {
    let resume = |stop| [step(Action::ResumeWithoutGame, "", &[]).stopped(stop)];
    for stop in [Stop::exit_with(1, "No saved game"), Stop::Busy] {
        assert_eq!(not_holding(&report_with(&resume(stop), 2)), []);
    }
    let report = report_with(&resume(Stop::exit_with(139, "")), 1);
    assert_only(report, Check::Menu, Verdict::Fails, "before any game");
}
