//! The tests of the rules. C save files set up positions that random keys would never reach.

use std::fs;

use curses_2048::rules::{Board, Direction, Size, Tile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::driver::quit;
use super::folder::c_save;
use super::judge::MOVE_KEYS;
use super::run::{Run, Undo, game_at};
use super::screen::read_game;
use super::{Check, Executable, NEARLY_LOST, Report, Scene, Stop};
use crate::compare::pty::{DOWN, ENTER, UP};

/// Left and down are blocked.
const CORNERED: &str = "0 0 0 0 / 0 0 0 0 / 8 0 0 0 / 16 32 0 0";
/// Random play loses long before this.
const MOST_STEPS: usize = 1000;

pub fn all(games: u64) -> Vec<Scene> {
    let mut scenes = vec![Scene::new(&[Check::Menu, Check::NewGame], menu)];
    for (letter, direction) in MOVE_KEYS {
        let facing = move |text: &str| turned_to(direction, &text.parse().unwrap());
        let cornered = facing(CORNERED);
        scenes.push(Scene::new(&[Check::Blocked], move |program, report| {
            let mut run = Run::resumed(program, &game_at(&cornered, 100, 100), report)?;
            run.command(&format!("{letter}\r"))
        }));
        for board in winning_boards() {
            scenes.push(ending(&[Check::Win], letter, turned_to(direction, &board)));
        }
        scenes.push(ending(&[Check::Loss], letter, facing(NEARLY_LOST)));
        // Each of these is full after the move, with one pair left: in a row, then in a column.
        for nearly_locked in [
            "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 64 64 512 1024",
            "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 8 256 512 1024",
        ] {
            scenes.push(ending(&[Check::Loss], letter, facing(nearly_locked)));
        }
    }
    for first_line in (0..256).step_by(4) {
        for direction in [Direction::Left, Direction::Up] {
            let board = turned_to(direction, &board_of_lines(first_line));
            let serves = &[Check::Moves, Check::NewTiles, Check::Scores, Check::Undo];
            scenes.push(Scene::new(serves, move |program, report| {
                each_move_and_undo(program, report, &board)
            }));
        }
    }
    scenes.push(Scene::new(&[Check::Saving], saving));
    for seed in 0..games {
        let serves = &[Check::NewGame, Check::Commands];
        scenes.push(Scene::new(serves, move |program, report| random_game(program, report, seed)));
    }
    scenes
}

/// Flips or turns a board written for a move to the left, so that it tests the same thing in `direction`.
fn turned_to(direction: Direction, board: &Board) -> Board {
    let tiles: Vec<Option<Tile>> = board.tiles().collect();
    let source = |row: usize, column: usize| match direction {
        Direction::Left => tiles[4 * row + column],
        Direction::Right => tiles[4 * row + 3 - column],
        Direction::Up => tiles[4 * column + row],
        Direction::Down => tiles[4 * column + 3 - row],
    };
    Board::from_tiles(Size::STANDARD, (0..16).map(|nth| source(nth / 4, nth % 4)))
}

/// A board of four of the 256 rows that can be made of empty cells and three values such as 2, 4 and 8.
fn board_of_lines(first_line: usize) -> Board {
    let smallest = 1 + (first_line / 4 % 7) as u8;
    let mut tiles = Vec::new();
    for row in 0..4 {
        // An odd factor shuffles the lines, so that the rows of a board are unlike each other.
        let line = (first_line + row) * 77 % 256;
        for column in 0..4 {
            let kind = (line >> (2 * column) & 3) as u8;
            tiles.push(if kind == 0 { None } else { Tile::from_exponent(smallest + kind - 1) });
        }
    }
    Board::from_tiles(Size::STANDARD, tiles)
}

/// Boards on which left makes 2048: one for each cell where it can appear, and one that leaves no move.
fn winning_boards() -> Vec<Board> {
    let locked = "1024 1024 8 16 / 32 64 128 256 / 8 16 32 64 / 128 256 512 1024";
    let mut boards = vec![locked.parse().unwrap()];
    for row in 0..4 {
        for line in ["1024 1024 0 0", "8 1024 1024 0", "8 16 1024 1024"] {
            let mut rows = ["0 0 0 0"; 4];
            rows[row] = line;
            boards.push(rows.join(" / ").parse().unwrap());
        }
    }
    boards
}

fn menu(program: &Executable, report: &mut Report) -> Result<(), Stop> {
    let mut run = Run::start(program, None, report)?;
    let round_and_back = [(DOWN, 1), (DOWN, 2), (DOWN, 0), (UP, 2), (UP, 1), (UP, 0)];
    // With no game, Enter on Resume does nothing.
    let inert_resume = [(DOWN, 1), (ENTER, 1), (UP, 0)];
    for (keys, choice) in [("x", 0)].into_iter().chain(round_and_back).chain(inert_resume) {
        run.expect_menu(keys, choice, Check::Menu)?;
    }
    run.new_game()?;
    run.command("r\r")?;
    // A game without a move can't be resumed either.
    for (keys, choice) in [("q\r", 0)].into_iter().chain(inert_resume) {
        run.expect_menu(keys, choice, Check::Menu)?;
    }
    // A game can be resumed after each move, even the first. A new game must then reset the score.
    run.new_game()?;
    while run.state.score == 0 && run.state.moves < 100 {
        let moves = run.state.moves;
        let legal = run.state.commands.chars().nth(1).unwrap_or('w');
        run.command(&format!("{legal}\r"))?;
        run.type_keys("Q ")?;
        let is_ignored = read_game(&run.terminal).is_some();
        run.note_capital("Q ", is_ignored);
        run.expect_menu(if is_ignored { "q " } else { "x" }, 0, Check::Menu)?;
        run.resume()?;
        if run.state.moves <= moves {
            return Err(Stop::WrongScreen("does not count a move"));
        }
    }
    run.expect_menu("q\r", 0, Check::Menu)?;
    run.new_game()?;
    run.expect_menu("q\r", 0, Check::Menu)?;
    run.expect_menu(UP, 2, Check::Menu)?;
    let is_success = quit(&mut run.terminal)?;
    run.report.note(Check::Menu, is_success, || "Quit ends the program with an error.".into());
    Ok(())
}

/// Plays and undoes each direction. Some boards start at the highest score, and the others far below it.
fn each_move_and_undo(
    program: &Executable,
    report: &mut Report,
    board: &Board,
) -> Result<(), Stop> {
    let first_key = board.tiles().flatten().count() % 4;
    let highest = if board.tiles().next() == Some(None) { 9000 } else { 1000 };
    let mut run = Run::resumed(program, &game_at(board, 1000, highest), report)?;
    for nth in 0..4 {
        let (letter, _) = MOVE_KEYS[(first_key + nth) % 4];
        run.command(&format!("{letter}\r"))?;
        if run.state.ending.is_some() {
            break;
        }
        if let Undo::To(_) = run.undo {
            run.command("r\r")?;
        }
    }
    Ok(())
}

/// Plays one move that may end the game.
fn ending(serves: &'static [Check], letter: char, board: Board) -> Scene {
    Scene::new(serves, move |program, report| {
        let mut run = Run::resumed(program, &game_at(&board, 5000, 5000), report)?;
        run.command(&format!("{letter}\r"))?;
        if run.state.ending.is_some() { leave_ending(&mut run, serves[0]) } else { Ok(()) }
    })
}

/// After a win or loss, checks that Enter opens the menu, Resume does nothing, and the highest score stays.
fn leave_ending(run: &mut Run, check: Check) -> Result<(), Stop> {
    for (keys, choice) in [(ENTER, 0), (DOWN, 1), (ENTER, 1), (UP, 0)] {
        run.expect_menu(keys, choice, check)?;
    }
    run.new_game()
}

/// Quits in mid-game, reads the file, and goes on from it.
fn saving(program: &Executable, report: &mut Report) -> Result<(), Stop> {
    let board = "8 8 0 2 / 4 0 0 0 / 0 16 0 0 / 0 0 0 32".parse().unwrap();
    let before = game_at(&board, 300, 7000);
    let mut run = Run::resumed(program, &before, report)?;
    run.command("a\r")?;
    run.expect_menu("q\r", 0, Check::Menu)?;
    run.expect_menu(UP, 2, Check::Menu)?;
    quit(&mut run.terminal)?;

    let now = &run.state;
    let expected =
        c_save(&now.cells, &before.cells, [now.moves, now.score, before.score, 1, now.highest]);
    let got = fs::read(run.folder.path().join("save.txt")).unwrap_or_default();
    let difference = save_difference(&expected, &got);
    run.report.note(Check::Saving, difference.is_none(), || difference.unwrap_or_default());

    run.restart(program)?;
    run.resume()?;
    run.command("r\r")?;
    run.command("s\r")
}

fn save_difference(expected: &[u8], got: &[u8]) -> Option<String> {
    if got.len() != expected.len() {
        return Some(format!("After Quit, save.txt has {} bytes, not 280.", got.len()));
    }
    let integers = |bytes: &[u8]| -> Vec<i32> {
        bytes.chunks_exact(4).flat_map(|word| word.try_into().map(i32::from_le_bytes)).collect()
    };
    let (expected, got) = (integers(expected), integers(got));
    // Only the first `free_count` entries of the free-cell lists are compared. The rest are stale.
    let free_count = expected[64] as usize;
    let parts = [
        ("the board", 0..16),
        ("the undo board", 16..32),
        ("the free cells' rows", 32..32 + free_count),
        ("the free cells' columns", 48..48 + free_count),
        ("the free count, moves, score, undo score, undo flag and highest score", 64..70),
    ];
    for (name, places) in parts {
        let (expected, got) = (&expected[places.clone()], &got[places]);
        if expected != got {
            return Some(format!("In save.txt, {name}:\nExpected {expected:?}\nGot      {got:?}"));
        }
    }
    None
}

/// A whole game of every kind of command, typed in every way.
fn random_game(program: &Executable, report: &mut Report, seed: u64) -> Result<(), Stop> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut run = Run::start(program, None, report)?;
    run.new_game()?;
    for _ in 0..MOST_STEPS {
        if run.state.ending.is_some() {
            return leave_ending(&mut run, Check::Loss);
        }
        let letter = match random.random_range(0..20) {
            0 if run.state.moves > 0 => {
                run.expect_menu("q\r", 0, Check::Menu)?;
                run.resume()?;
                continue;
            }
            1 | 2 if matches!(run.undo, Undo::To(_)) => 'r',
            3 => char::from(b"bcefghijklmnoptuvyz0123456789"[random.random_range(0..29)]),
            _ => MOVE_KEYS[random.random_range(0..4)].0,
        };
        run.command(&match random.random_range(0..8) {
            0 => format!("{}\r", letter.to_ascii_uppercase()),
            1 => format!("{letter} "),
            2 => format!("{letter}q\r"),
            _ => format!("{letter}\r"),
        })?;
    }
    Ok(())
}
