//! Which key does what. The panel and How to Play are made from these same tables.

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};

use crate::term::Key::{self, Char};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    Choose,
    Back,
    Undo,
    Redo,
    Pause,
    Hint,
    Autoplay,
    Faster,
    Slower,
    NewGame,
    Help,
    KeepPlaying,
    Review,
    First,
    Last,
}

pub struct Binding {
    pub action: Action,
    /// The panel shows the first.
    pub keys: &'static [Key],
    /// For the panel; empty keeps the command off it.
    pub label: &'static str,
    /// For How to Play; empty keeps the command off it.
    pub help: &'static str,
}

const fn bind(
    action: Action,
    keys: &'static [Key],
    label: &'static str,
    help: &'static str,
) -> Binding {
    Binding { action, keys, label, help }
}

const UP: &[Key] = &[Char('w'), Char('k'), Key::Up];
const LEFT: &[Key] = &[Char('a'), Char('h'), Key::Left];
const DOWN: &[Key] = &[Char('s'), Char('j'), Key::Down];
const RIGHT: &[Key] = &[Char('d'), Char('l'), Key::Right];
const BACK: &[Key] = &[Char('q'), Key::Escape];
const UNDO: &[Key] = &[Char('r'), Char('u')];
const FASTER: &[Key] = &[Char('+'), Char('=')];

pub const MENU_KEYS: &[Binding] = &[
    bind(Action::Move(Up), UP, "", "previous"),
    bind(Action::Move(Down), DOWN, "", "next"),
    bind(Action::Move(Left), LEFT, "", ""),
    bind(Action::Move(Right), RIGHT, "", ""),
    bind(Action::Choose, &[Key::Enter], "", "choose"),
    bind(Action::Back, BACK, "", "go back"),
];

pub const GAME_KEYS: &[Binding] = &[
    bind(Action::Move(Up), UP, "up", "move up"),
    bind(Action::Move(Down), DOWN, "down", "move down"),
    bind(Action::Move(Left), LEFT, "left", "move left"),
    bind(Action::Move(Right), RIGHT, "right", "move right"),
    bind(Action::Undo, UNDO, "undo", "undo"),
    bind(Action::Redo, &[Char('y')], "redo", "redo"),
    bind(Action::Hint, &[Char('t')], "hint", "show the best move"),
    bind(Action::Autoplay, &[Char(' ')], "autoplay", "start or stop autoplay"),
    bind(Action::Faster, FASTER, "", "autoplay faster"),
    bind(Action::Slower, &[Char('-')], "", "autoplay slower"),
    bind(Action::Pause, &[Char('p')], "pause", "pause"),
    bind(Action::NewGame, &[Char('n')], "new game", "new game"),
    bind(Action::Help, &[Char('?')], "help", "this page"),
    bind(Action::Back, BACK, "menu", "menu"),
];

pub const ENDING_KEYS: &[Binding] = &[
    bind(Action::Review, &[Char('v')], "review", "review the game"),
    bind(Action::Choose, &[Key::Enter], "go on", "go on"),
    bind(Action::Undo, UNDO, "undo", "undo a losing move"),
    bind(Action::KeepPlaying, &[Char('c')], "keep playing", "keep playing a win"),
    bind(Action::Back, BACK, "menu", ""),
    bind(Action::NewGame, &[Char('n')], "new game", ""),
    bind(Action::Help, &[Char('?')], "help", ""),
];

pub const REPLAY_KEYS: &[Binding] = &[
    bind(Action::Move(Left), LEFT, "back", ""),
    bind(Action::Move(Right), RIGHT, "forward", ""),
    bind(Action::Move(Up), UP, "back 50", ""),
    bind(Action::Move(Down), DOWN, "forward 50", ""),
    bind(Action::First, &[Char('0'), Key::Home], "start", ""),
    bind(Action::Last, &[Char('$'), Key::End], "end", ""),
    bind(Action::Review, &[Char('v')], "review", ""),
    bind(Action::Autoplay, &[Char(' ')], "play", ""),
    bind(Action::Slower, &[Char('-')], "slower", ""),
    bind(Action::Faster, FASTER, "faster", ""),
    bind(Action::Back, BACK, "quit", ""),
];

pub const MISTAKE_KEYS: &[Binding] = &[
    bind(Action::Move(Up), UP, "worse", ""),
    bind(Action::Move(Down), DOWN, "milder", ""),
    bind(Action::Back, BACK, "list", ""),
];

pub const C_MENU_KEYS: &[Binding] = &[
    bind(Action::Move(Up), &[Key::Up], "", ""),
    bind(Action::Move(Down), &[Key::Down], "", ""),
    bind(Action::Choose, &[Key::Enter], "", ""),
];

pub const C_GAME_KEYS: &[Binding] = &[
    bind(Action::Back, &[Char('q')], "quit to menu", ""),
    bind(Action::Move(Up), &[Char('w')], "move up", ""),
    bind(Action::Move(Left), &[Char('a')], "move left", ""),
    bind(Action::Move(Down), &[Char('s')], "move down", ""),
    bind(Action::Move(Right), &[Char('d')], "move right", ""),
    bind(Action::Undo, &[Char('r')], "undo", ""),
];

pub const C_ENDING_KEYS: &[Binding] = &[bind(Action::Choose, &[Key::Enter], "", "")];

/// Letters count in either case.
pub fn action_for(bindings: &[Binding], key: Key) -> Option<Action> {
    let key = if let Char(c) = key { Char(c.to_ascii_lowercase()) } else { key };
    bindings.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

pub fn key_name(key: Key) -> String {
    match key {
        Char(' ') => "Space".into(),
        Char(c) => c.into(),
        Key::Escape => "Esc".into(),
        named => format!("{named:?}"),
    }
}

/// The next or previous place in a list of `count`, wrapping round.
pub fn step(place: usize, direction: Direction, count: usize) -> usize {
    let ahead = if matches!(direction, Down | Right) { 1 } else { count.saturating_sub(1) };
    (place + ahead).checked_rem(count).unwrap_or(0)
}
