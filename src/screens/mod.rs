//! The screens. As in the C program, each is a function with a loop of its own: draw, wait for a
//! key, act. It opens another screen by calling it, and goes back by returning.

mod dialogs;
mod ending;
mod game;
mod games;
mod help;
mod leaderboard;
mod menu;
mod motion;
mod play;
mod puzzles;
mod review;
mod scene;
mod settings;
mod tutor;

#[cfg(test)]
mod tests;

pub use game::game;
pub use help::game_key_lists;
pub use menu::menu;
pub use review::{review, start_next_game};

use curses_2048::rules::Direction;

/// What the player wants after a screen or a question has closed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// Play the game that the closed screen started or resumed.
    Play,
    /// Go back to the previous screen.
    Back,
}

/// Whether the loop in [`game`] goes on, or returns to the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GameLoop {
    Continue,
    Break,
}

/// The next or previous place in a list of `count`, wrapping round.
fn step(place: usize, direction: Direction, count: usize) -> usize {
    if count == 0 {
        return 0;
    }
    match direction {
        Direction::Down | Direction::Right => (place + 1) % count,
        Direction::Up | Direction::Left => (place + count - 1) % count,
    }
}
