//! Saves to start from, written here so that they don't depend on the code under test.

use std::fmt::Write;

use curses_2048::rules::{
    Direction, GameId, Mover, RandomSource, Seed, Size, SpawnRule, init_game,
};

/// Left wins.
pub const NEARLY_WON: &str = "1024 1024 8 2 4 64 0 0 2 0 0 0 0 0 0 0";
/// Left loses, whichever tile appears.
pub const NEARLY_LOST: &str = "0 8 16 32 64 128 256 512 8 16 32 64 128 256 512 1024";
/// Left and down are blocked.
pub const CORNERED: &str = "0 0 0 0 0 0 0 0 8 0 0 0 16 32 0 0";

/// A game with no recorded turns, at move 50. Its score is also its game number.
pub fn position(board: &str, score: u64) -> String {
    let side = board.split(' ').count().isqrt();
    format!(
        "curses-2048 save 1\ngame {score}\nrules {side}x{side} coursework\nseed 7 seeded\n\
         stage open\nstart score {score} moves 50\nboard {board}\n\
         now score {score} moves 50\nend\n"
    )
}

/// The C program's 280 bytes. `counts` are moves, score, undo score, has-undo and highest score.
pub fn c_save(board: &str, undo_board: &str, counts: [i32; 5]) -> Vec<u8> {
    let mut integers: Vec<i32> = Vec::new();
    for value in board.split(' ').chain(undo_board.split(' ')) {
        integers.push(value.parse().unwrap());
    }
    let mut rows = [0; 16];
    let mut columns = [0; 16];
    let mut free_count = 0;
    for (nth, &value) in (0..).zip(&integers[..16]) {
        if value == 0 {
            (rows[free_count], columns[free_count]) = (nth / 4, nth % 4);
            free_count += 1;
        }
    }
    integers.extend(rows);
    integers.extend(columns);
    integers.push(free_count as i32);
    integers.extend(counts);
    integers.into_iter().flat_map(i32::to_le_bytes).collect()
}

/// A game that goes round the four directions for `turns` turns, or until it is lost.
pub fn circling_game(side: usize, turns: usize) -> String {
    let mut game = init_game(
        GameId(1),
        Size::new(side).unwrap(),
        SpawnRule::Coursework,
        Seed(1),
        RandomSource::Seeded,
    );
    let mut text = format!(
        "curses-2048 save 1\ngame 1\nrules {side}x{side} coursework\nseed 1 seeded\n\
         stage continued\nstart score 0 moves 0\nboard {}\n",
        game.board()
    );
    for played in 0..turns {
        let mut directions = Direction::ALL.into_iter().cycle().skip(played % 4).take(4);
        let Some(turn) = directions
            .find_map(|direction| game.play(direction, Mover::Player, RandomSource::Seeded))
        else {
            break;
        };
        let (row, column) = (turn.spawn.cell.row + 1, turn.spawn.cell.column + 1);
        writeln!(text, "{} {} {row} {column} player", turn.direction, turn.spawn.tile).unwrap();
    }
    text + &format!("now score {} moves {}\nend\n", game.position().score, game.position().moves)
}
