//! The checker behind `make compare`, tried on the port itself and on ways of breaking it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use curses_2048::rules::Direction;
use strum::VariantArray;

use crate::checker::judge::{Step, after_slide};
use crate::checker::screen::{Ending, State};
use crate::checker::{Check, Program, Report, check_rules_and_looks, try_out};
use crate::support::player::{BINARY, Player};

/// A shell script, in which `$1` is the port's binary.
fn script(text: &str) -> Program {
    Program { path: "sh".into(), arguments: ["-c", text, "sh", BINARY].map(String::from).into() }
}

fn not_same(report: &Report) -> Vec<Check> {
    let is_timed = |check: &Check| matches!(check, Check::AutoMove | Check::Wait);
    Check::VARIANTS
        .iter()
        .copied()
        .filter(|check| !is_timed(check) && !report.is_same(*check))
        .collect()
}

#[test]
fn the_port_passes_every_check_that_ran_and_that_is_not_enough() {
    let report = check_rules_and_looks(&script("exec \"$1\" --classic --idle off"), 1);
    assert_eq!(not_same(&report), [], "{report}");
    assert!(!report.is_all_same() && report.to_string().contains("not reached  the 4-second wait"));
}

#[test]
fn other_tiles_and_other_colours_each_fail_their_own_check_and_no_other() {
    let broken = script("TERM=screen-256color exec \"$1\" --classic --idle off --seed 1");
    let report = check_rules_and_looks(&broken, 1);
    assert!(report.differs(Check::NewTiles), "{report}");
    assert!(
        not_same(&report).iter().all(|check| [Check::NewTiles, Check::Looks].contains(check)),
        "{report}"
    );
    let text = report.to_string();
    assert!(
        text.contains("Expected") && text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
}

#[test]
fn a_program_that_cannot_run_or_crashes_gets_one_line() {
    let folder = Player::new();
    folder.write("text", "#!/no/such/shell\n");
    fs::set_permissions(folder.path("text"), PermissionsExt::from_mode(0o755)).unwrap();
    for (program, words) in [
        (Program { path: folder.path("text"), arguments: Vec::new() }, "can't be started"),
        (script("kill -ABRT $$"), "crashed (SIGABRT) at its start"),
        (script("exit 3"), "exited with status 3"),
    ] {
        let message = try_out(&program).unwrap_err().to_string();
        assert!(message.contains(words) && !message.contains('\n'), "{message}");
    }
}

#[test]
fn each_wrong_result_of_a_move_is_laid_to_its_own_check() {
    let mut cells = [0; 16];
    cells[..2].fill(512);
    let before =
        State { cells, highest: 10, score: 10, moves: 5, commands: "qasd".into(), ending: None };
    let slid = after_slide(&before, Direction::Left).unwrap();
    let mut right = State { commands: "qwasdr".into(), ..slid.clone() };
    right.cells[5] = 2;

    type Fault = fn(&mut State);
    let faults: [(Fault, Option<Check>); 9] = [
        (|_| {}, None),
        (|got| got.cells[0] = 512, Some(Check::Moves)),
        (|got| got.moves += 1, Some(Check::Moves)),
        (|got| got.cells[5] = 8, Some(Check::NewTiles)),
        (|got| got.score -= 512, Some(Check::Score)),
        (|got| got.highest = 10, Some(Check::Score)),
        (|got| got.commands = "qwasd".into(), Some(Check::Commands)),
        (|got| got.ending = Some(Ending::Won), Some(Check::Win)),
        (|got| got.ending = Some(Ending::Lost), Some(Check::Loss)),
    ];
    for (fault, check) in faults {
        let (mut got, mut report) = (right.clone(), Report::default());
        fault(&mut got);
        let step = Step { before: &before, cause: "Keys: a", expected: &right, got: &got };
        step.judge_move(&slid, &mut report);
        step.judge_panel(Some(true), &mut report);
        let differing: Vec<_> =
            Check::VARIANTS.iter().copied().filter(|&check| report.differs(check)).collect();
        assert_eq!(differing, Vec::from_iter(check));
    }
}
