//! Which key does what. These tables also make the key lists in the panel, footers and How to Play.

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};

use super::input::KeyKind;
use super::keyboard::letter_in;
use crate::mode::Mode;
use crate::player::KeyLayout;
use crate::term::Key::{self, Char};
use crate::view::{Command, arrow};

pub struct Binding<A> {
    pub action: A,
    /// Any of these gives the action. Screens list the first one.
    keys: &'static [Key],
    /// What screens call the command. If this is empty, they don't list it.
    label: &'static str,
    pub(super) kind: KeyKind,
}

const fn command<A>(action: A, keys: &'static [Key], label: &'static str) -> Binding<A> {
    Binding { action, keys, label, kind: KeyKind::Command }
}

/// A key that moves the tiles.
const fn play<A>(action: A, keys: &'static [Key], label: &'static str) -> Binding<A> {
    Binding { action, keys, label, kind: KeyKind::Move }
}

/// A key that moves the selection, as in a menu or a list.
const fn step<A>(action: A, keys: &'static [Key], label: &'static str) -> Binding<A> {
    Binding { action, keys, label, kind: KeyKind::Selection }
}

const fn back<A>(action: A, keys: &'static [Key]) -> Binding<A> {
    Binding { action, keys, label: "back", kind: KeyKind::Back }
}

const UP: &[Key] = &[Char('w'), Key::Up, Char('k'), Char('8')];
const LEFT: &[Key] = &[Char('a'), Key::Left, Char('h'), Char('4')];
const DOWN: &[Key] = &[Char('s'), Key::Down, Char('j'), Char('2')];
const RIGHT: &[Key] = &[Char('d'), Key::Right, Char('l'), Char('6')];
const BACK: &[Key] = &[Char('q'), Key::Escape];
const UNDO: &[Key] = &[Char('r'), Char('u')];
const FASTER: &[Key] = &[Char('+'), Char('=')];
const HELP: &[Key] = &[Char('?')];
const ENTER: &[Key] = &[Key::Enter];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Move(Direction),
    Choose,
    Help,
    Back,
}

const MAIN_MENU_KEYS: &[Binding<MenuAction>] = &[
    step(MenuAction::Move(Up), UP, ""),
    step(MenuAction::Move(Down), DOWN, ""),
    command(MenuAction::Choose, ENTER, "choose"),
    command(MenuAction::Help, HELP, ""),
    command(MenuAction::Back, BACK, "quit"),
];

pub const MENU_KEYS: &[Binding<MenuAction>] = &[
    step(MenuAction::Move(Up), UP, ""),
    step(MenuAction::Move(Down), DOWN, ""),
    step(MenuAction::Move(Left), LEFT, ""),
    step(MenuAction::Move(Right), RIGHT, ""),
    command(MenuAction::Choose, ENTER, "choose"),
    command(MenuAction::Help, HELP, "help"),
    back(MenuAction::Back, BACK),
];

const C_MENU_KEYS: &[Binding<MenuAction>] = &[
    step(MenuAction::Move(Up), &[Key::Up], ""),
    step(MenuAction::Move(Down), &[Key::Down], ""),
    command(MenuAction::Choose, ENTER, ""),
];

pub fn main_menu_keys(mode: Mode) -> &'static [Binding<MenuAction>] {
    match mode {
        Mode::Default => MAIN_MENU_KEYS,
        Mode::Classic => C_MENU_KEYS,
    }
}

/// For a page of text.
pub const PAGE_KEYS: &[Binding<MenuAction>] = &[
    step(MenuAction::Move(Up), UP, ""),
    step(MenuAction::Move(Down), DOWN, ""),
    step(MenuAction::Move(Left), &[Key::Left, Key::PageUp], ""),
    step(MenuAction::Move(Right), &[Key::Right, Key::PageDown, Char(' ')], ""),
    back(MenuAction::Back, &[Char('q'), Key::Escape, Key::Enter, Char('?')]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    Move(Direction),
    Undo,
    Redo,
    Hint,
    Autoplay,
    Faster,
    Slower,
    Pause,
    NewGame,
    Review,
    Help,
    Menu,
}

pub const GAME_KEYS: &[Binding<GameAction>] = &[
    play(GameAction::Move(Up), UP, "up"),
    play(GameAction::Move(Down), DOWN, "down"),
    play(GameAction::Move(Left), LEFT, "left"),
    play(GameAction::Move(Right), RIGHT, "right"),
    command(GameAction::Hint, &[Char('t')], "hint"),
    command(GameAction::Autoplay, &[Char(' ')], "autoplay"),
    command(GameAction::Faster, FASTER, ""),
    command(GameAction::Slower, &[Char('-')], ""),
    command(GameAction::Pause, &[Char('p')], "pause"),
    command(GameAction::NewGame, &[Char('n')], "new game"),
    command(GameAction::Help, HELP, "help"),
    command(GameAction::Menu, BACK, "menu"),
    // These are often not valid, so they come last and leave no gap in the panel.
    command(GameAction::Undo, UNDO, "undo"),
    command(GameAction::Review, &[Char('v')], "review (hint)"),
    command(GameAction::Redo, &[Char('y')], "redo"),
];

const C_GAME_KEYS: &[Binding<GameAction>] = &[
    command(GameAction::Menu, &[Char('q')], "quit to menu"),
    play(GameAction::Move(Up), &[Char('w')], "move up"),
    play(GameAction::Move(Left), &[Char('a')], "move left"),
    play(GameAction::Move(Down), &[Char('s')], "move down"),
    play(GameAction::Move(Right), &[Char('d')], "move right"),
    command(GameAction::Undo, &[Char('r')], "undo"),
];

pub fn game_keys(mode: Mode) -> &'static [Binding<GameAction>] {
    match mode {
        Mode::Default => GAME_KEYS,
        Mode::Classic => C_GAME_KEYS,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingAction {
    KeepPlaying,
    Review,
    Undo,
    Finish,
    NewGame,
    Help,
    Menu,
}

pub const ENDING_KEYS: &[Binding<EndingAction>] = &[
    command(EndingAction::KeepPlaying, &[Char('c')], "keep playing"),
    command(EndingAction::Review, &[Char('v')], "review"),
    command(EndingAction::Undo, UNDO, "undo"),
    command(EndingAction::Finish, ENTER, "finish"),
    command(EndingAction::NewGame, &[Char('n')], "new game"),
    command(EndingAction::Help, HELP, ""),
    command(EndingAction::Menu, BACK, "menu"),
];

const C_ENDING_KEYS: &[Binding<EndingAction>] = &[command(EndingAction::Finish, ENTER, "")];

pub fn ending_keys(mode: Mode) -> &'static [Binding<EndingAction>] {
    match mode {
        Mode::Default => ENDING_KEYS,
        Mode::Classic => C_ENDING_KEYS,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionAction {
    Yes,
    No,
    Toggle,
    Choose,
}

pub const QUESTION_KEYS: &[Binding<QuestionAction>] = &[
    command(QuestionAction::Yes, &[Char('y')], "yes"),
    command(QuestionAction::No, &[Char('n'), Char('q'), Key::Escape], "no"),
    step(QuestionAction::Toggle, UP, ""),
    step(QuestionAction::Toggle, DOWN, ""),
    step(QuestionAction::Toggle, LEFT, ""),
    step(QuestionAction::Toggle, RIGHT, ""),
    command(QuestionAction::Choose, ENTER, "choose"),
];

/// For a question such as "reset the scores?". No letter answers Yes, so stray typing can't destroy data.
pub const GRAVE_QUESTION_KEYS: &[Binding<QuestionAction>] = &[
    step(QuestionAction::Toggle, &[Key::Up, Key::Down, Key::Left, Key::Right], "move"),
    command(QuestionAction::Choose, ENTER, "choose"),
    command(QuestionAction::No, &[Key::Escape, Char('n'), Char('q')], "no"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListAction {
    Move(Direction),
    First,
    Last,
    Review,
    Resume,
    Reset,
    Help,
    Back,
}

pub const GAMES_KEYS: &[Binding<ListAction>] = &[
    step(ListAction::Move(Up), UP, ""),
    step(ListAction::Move(Down), DOWN, ""),
    step(ListAction::Move(Left), LEFT, ""),
    step(ListAction::Move(Right), RIGHT, ""),
    step(ListAction::Move(Left), &[Key::PageUp], ""),
    step(ListAction::Move(Right), &[Key::PageDown], ""),
    step(ListAction::First, &[Key::Home, Char('0')], ""),
    step(ListAction::Last, &[Key::End, Char('$')], ""),
    command(ListAction::Review, &[Key::Enter, Char('v')], "review"),
    command(ListAction::Resume, &[Char('r'), Char('c')], "resume"),
    command(ListAction::Help, HELP, "help"),
    back(ListAction::Back, BACK),
];

pub const LEADERBOARD_KEYS: &[Binding<ListAction>] = &[
    step(ListAction::Move(Up), UP, ""),
    step(ListAction::Move(Down), DOWN, ""),
    step(ListAction::Move(Left), LEFT, ""),
    step(ListAction::Move(Right), RIGHT, ""),
    command(ListAction::Review, &[Key::Enter, Char('v')], "open the game"),
    command(ListAction::Reset, &[Char('r')], "reset"),
    command(ListAction::Help, HELP, "help"),
    back(ListAction::Back, BACK),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    Move(Direction),
    LeapBack,
    LeapForward,
    First,
    Last,
    Summary,
    OtherBoard,
    StepLine,
    Puzzles,
    Help,
    PlayFromHere,
    NewGame,
    Autoplay,
    Faster,
    Slower,
    Back,
}

pub const REVIEW_KEYS: &[Binding<ReviewAction>] = &[
    step(ReviewAction::Move(Up), UP, ""),
    step(ReviewAction::Move(Down), DOWN, ""),
    step(ReviewAction::Move(Left), LEFT, ""),
    step(ReviewAction::Move(Right), RIGHT, ""),
    step(ReviewAction::LeapBack, &[Key::PageUp], ""),
    step(ReviewAction::LeapForward, &[Key::PageDown], ""),
    step(ReviewAction::First, &[Char('0'), Key::Home], ""),
    step(ReviewAction::Last, &[Char('$'), Key::End], ""),
    command(ReviewAction::Puzzles, &[Char('m')], "puzzles"),
    step(ReviewAction::OtherBoard, &[Key::Tab], ""),
    command(ReviewAction::StepLine, &[Char('b')], ""),
    command(ReviewAction::NewGame, &[Char('n')], "play with the tutor"),
    command(ReviewAction::PlayFromHere, ENTER, "play from here"),
    command(ReviewAction::Summary, &[Char('v')], "summary"),
    command(ReviewAction::Autoplay, &[Char(' ')], "run"),
    step(ReviewAction::Faster, FASTER, ""),
    step(ReviewAction::Slower, &[Char('-')], ""),
    command(ReviewAction::Help, HELP, "help"),
    back(ReviewAction::Back, BACK),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleAction {
    Move(Direction),
    ShowAnswer,
    Next,
    Previous,
    Back,
}

/// For a puzzle whose answer is not shown yet.
pub const PUZZLE_KEYS: &[Binding<PuzzleAction>] = &[
    step(PuzzleAction::Move(Up), UP, "up"),
    step(PuzzleAction::Move(Down), DOWN, "down"),
    step(PuzzleAction::Move(Left), LEFT, "left"),
    step(PuzzleAction::Move(Right), RIGHT, "right"),
    command(PuzzleAction::ShowAnswer, ENTER, "show the answer"),
    command(PuzzleAction::Previous, &[Char('p')], "previous puzzle"),
    back(PuzzleAction::Back, BACK),
];

/// For a puzzle whose answer is on the screen.
pub const ANSWER_KEYS: &[Binding<PuzzleAction>] = &[
    command(PuzzleAction::Next, ENTER, "next"),
    command(PuzzleAction::Previous, &[Char('p')], "previous puzzle"),
    back(PuzzleAction::Back, BACK),
];

impl<A> Binding<A> {
    /// This binding's keys in `layout`. The tables assume `wasd`. In `zqsd`, `q` means left, not back.
    fn keys_in(&self, layout: KeyLayout) -> Vec<Key> {
        let mut keys = Vec::new();
        for &key in self.keys {
            match key {
                Char('q') if letter_in(layout, 'a') == 'q' => {}
                Char(letter) => keys.push(Char(letter_in(layout, letter))),
                _ => keys.push(key),
            }
        }
        keys
    }

    fn key_names(&self, layout: KeyLayout) -> String {
        self.keys_in(layout).into_iter().map(key_name).collect::<Vec<_>>().join(" ")
    }

    pub fn first_key_name(&self, layout: KeyLayout) -> String {
        key_name(self.keys_in(layout)[0])
    }
}

/// Finds the binding for `key`. Upper and lower case are the same.
pub fn binding_for<A>(bindings: &[Binding<A>], layout: KeyLayout, key: Key) -> Option<&Binding<A>> {
    let key = if let Char(c) = key { Char(c.to_ascii_lowercase()) } else { key };
    bindings.iter().find(|binding| binding.keys_in(layout).contains(&key))
}

/// The commands to list on a screen. Each shows its first key, and its arrow key if it has one: `w ↑`.
pub fn listed<A: Copy>(
    bindings: &[Binding<A>],
    layout: KeyLayout,
    is_valid: impl Fn(A) -> bool,
) -> Vec<Command> {
    let mut commands = Vec::new();
    for binding in bindings.iter().filter(|binding| !binding.label.is_empty()) {
        let mut key = binding.first_key_name(layout);
        if let [_, second @ (Key::Up | Key::Left | Key::Down | Key::Right), ..] = binding.keys {
            key += &format!(" {}", key_name(*second));
        }
        commands.push(Command { key, label: binding.label, is_valid: is_valid(binding.action) });
    }
    commands
}

/// The commands that move the selection, with every key of each, for How to Play. `label` names them.
pub fn steps_in_full<A: Copy>(
    bindings: &[Binding<A>],
    layout: KeyLayout,
    label: impl Fn(A) -> &'static str,
) -> Vec<Command> {
    let steps = bindings.iter().filter(|binding| binding.kind == KeyKind::Selection);
    steps.map(|binding| Command::new(binding.key_names(layout), label(binding.action))).collect()
}

/// The commands that [`listed`] gives, with every key of each, for How to Play.
pub fn listed_in_full<A>(bindings: &[Binding<A>], layout: KeyLayout) -> Vec<Command> {
    let mut commands = Vec::new();
    for binding in bindings.iter().filter(|binding| !binding.label.is_empty()) {
        commands.push(Command::new(binding.key_names(layout), binding.label));
    }
    commands
}

fn key_name(key: Key) -> String {
    match key {
        Char(' ') => "Space".into(),
        Char(c) => c.into(),
        Key::Escape => "Esc".into(),
        Key::Up => arrow(Up).into(),
        Key::Left => arrow(Left).into(),
        Key::Down => arrow(Down).into(),
        Key::Right => arrow(Right).into(),
        named => format!("{named:?}"),
    }
}
