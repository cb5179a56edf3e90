//! The verdicts on a win and a loss, from the text of the screens.

use super::*;

const HELP: &str = "You win with 2048. The game is over if nothing moves.";
const BOTH_HOLD: &[Check] = &[];

/// A game's screen, with this text under the board.
fn screen(score: u32, text: &str) -> Rows {
    let border = "+------+------+------+------+";
    rows(&format!("{border}  Score: {score}\n|    2 |      |  512 |      |  q: menu\n{text}"))
}

/// The checks that do not hold for a program that shows each of `in_play` during a game, the first
/// of them just before an ending, and then `at_win` or `at_loss`.
fn faults(in_play: &[&str], at_win: &str, at_loss: &str) -> Vec<Check> {
    let last_screen = screen(4, in_play[0]);
    // When the message is read, only the last screen is known as normal text. The rest is added below.
    let mut usual = UsualText::default();
    usual.add(&last_screen);
    let ending = |mut step: Step, score, text| {
        step.end_screen.message = Message::read(&screen(score, text), &last_screen, &usual);
        step
    };
    let mut steps = sound_steps();
    steps.retain(|step| step.end_screen.message.is_empty());
    steps.push(ending(key(Left, "1024 1024", &["2048 2"]), 20480, at_win));
    steps.extend(vec![ending(key(Left, NEARLY_LOST, &[LOST]), 120, at_loss); 2]);

    for text in in_play {
        usual.add(&screen(8, text));
    }
    let observations =
        steps.into_iter().map(|step| Observation { aim: Aim::Win, steps: vec![step] });
    let report = judge(observations.collect(), &usual, &usual_profile());
    not_holding(&report).into_iter().map(|(check, _)| check).collect()
}

#[test]
fn any_two_different_messages_hold() {
    let art =
        |stroke: &str| "X   X  XXXX\n X X   X  X\n  X    XXXXX\n  X    X   XX".replace('X', stroke);
    for (in_play, at_win, at_loss) in [
        (HELP, format!("{HELP}\nYou win!"), format!("{HELP}\nGame over")),
        (HELP, "You win".into(), "The game is over".into()),
        ("", "You win!".into(), "Game over. Points won: 120".into()),
        ("", "You win!".into(), "Points won: 120".into()),
        ("", "You can't lose now".into(), "No winner today".into()),
        ("", "Game over: 2048!".into(), "You didn't win".into()),
        ("", "Game over. You won!".into(), "Game over. Play again to win".into()),
        ("", "Bravo".into(), "Nu mai sunt mutari".into()),
        ("", "Gewonnen".into(), "Verloren".into()),
        ("", art("#") + "\nPress Enter", art("█") + "\nPress Enter"),
        ("", art("#"), "The end".into()),
    ] {
        assert_eq!(faults(&[in_play], &at_win, &at_loss), BOTH_HOLD, "{at_win} / {at_loss}");
    }
}

#[test]
fn text_that_is_also_shown_during_play_is_no_message() {
    for (in_play, at_win, at_loss, check) in [
        (&["", "Thinking... ready"][..], "Thinking... ready", "Game over", Check::Win),
        (&["", "I moved after 3 s"], "I moved after 12 s", "Game over", Check::Win),
        (&["", "You win!"], "You win!", "Game over", Check::Win),
        (&[HELP], HELP, "Game over", Check::Win),
        (&[HELP], "You win!", HELP, Check::Loss),
        (&["Valid: up left"], "You win!", "Valid:", Check::Loss),
        (&[""], "You win!", "--------", Check::Loss),
    ] {
        assert_eq!(faults(in_play, at_win, at_loss), [check], "{at_win} / {at_loss}");
    }
}

#[test]
fn one_message_for_both_endings_fails_one_of_them() {
    let boxed = "******************\n* The end: 120   *\n******************";
    for (text, check) in [
        ("NEW RECORD! Press Enter", Check::Win),
        ("Game over", Check::Win),
        ("You lost! Try again to win", Check::Win),
        (boxed, Check::Win),
        ("You win!", Check::Loss),
    ] {
        assert_eq!(faults(&[""], text, &text.replace("120", "999")), [check], "{text}");
    }
}

#[test]
fn a_message_that_can_only_mean_the_other_ending_fails() {
    assert_eq!(faults(&[""], "Sorry, you lost.", "Game over"), [Check::Win]);
    assert_eq!(faults(&[""], "2048! Well done", "Felicitari, ai castigat!"), [Check::Loss]);
}

#[test]
fn a_loss_that_is_announced_too_soon_is_named_so_and_no_text_denies_what_the_screen_says() {
    let showing = |mut step: Step| {
        step.screen.text = "2  4    game over:(".into();
        step
    };
    let full = "8 16 32 2 / 64 128 256 2 / 8 16 32 64 / 128 256 512 1024";
    let mut early = showing(key(Left, &full.replacen("8 16 32 2", "0 8 16 32", 1), &[full]))
        .announcing("game over:(");
    early.end_screen.goes_on = true;
    let loss = showing(key(Left, NEARLY_LOST, &[LOST]));
    let mut usual = UsualText::default();
    usual.add(&rows("game over:("));
    for (steps, words) in [
        (
            vec![early, loss.clone()],
            "said \"game over:(\" when the board was full but could still move",
        ),
        (
            vec![loss.clone(), loss],
            "says \"game over:(\", but it says that while a game goes on too",
        ),
    ] {
        let observations = vec![Observation { aim: Aim::MovesAndLoss, steps }];
        let mut report = judge(observations, &usual, &usual_profile());
        let failure = report.findings(Check::Loss).failure.clone().unwrap();
        assert!(failure.contains(words), "{failure}");
    }
}

#[test]
fn an_early_loss_on_a_board_that_was_not_shown_never_holds() {
    let may_merge = "0 8 8 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 512";
    let early_loss = key(Up, may_merge, &[""]).announcing("Game over");
    let bad_merge = key(Right, "8 0 4", &["2 0 0 12"]);
    let verdict = |steps: &[Step], profile: &Profile| {
        report_on(sound_steps(), steps, 3, profile).verdict(Check::Loss)
    };
    let steps = [early_loss, bad_merge];
    assert_eq!(verdict(&steps[..1], &usual_profile()), Verdict::Fails);
    // Faulty moves, or an automatic move, could have locked the board unseen.
    assert_eq!(verdict(&steps, &usual_profile()), Verdict::NotReached);
    let short_timer = Profile { has_short_timer: true, ..usual_profile() };
    assert_eq!(verdict(&steps[..1], &short_timer), Verdict::NotReached);
}
