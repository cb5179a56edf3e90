//! Questions about a game's history, such as what undo takes back and whether the game counts for records.
//! "Records" are the Highest Score and the leaderboard. A game's `record` is its list of turns.

use curses_2048::rules::{
    Aid, Game, GameId, Mover, Outcome, Position, Record, Seed, SpawnRule, Stage, Turn, check,
    check_locked,
};

pub fn is_automatic(turn: &Turn) -> bool {
    turn.mover != Mover::Player
}

pub fn players_moves(turns: &[Turn]) -> usize {
    turns.iter().filter(|turn| !is_automatic(turn)).count()
}

fn is_solvers(turn: &Turn) -> bool {
    turn.mover.is_solver()
}

pub fn is_practice(game: &Game) -> bool {
    game.aids.contains(&Aid::Practice)
}

/// Whether the player had hints, took moves back, or let the solver play. The ordinary automatic
/// move doesn't count, because it is not judged and shows the player nothing.
pub fn is_helped(game: &Game) -> bool {
    let has_aid = [Aid::Hint, Aid::Undo, Aid::Solver].iter().any(|aid| game.aids.contains(aid));
    has_aid || game.record.played().iter().any(is_solvers)
}

/// Why the game doesn't count for the Highest Score, the leaderboard or the wins. None if it counts.
pub fn why_unranked(game: &Game) -> Option<&'static str> {
    if is_practice(game) {
        Some("Practice: no record")
    } else if game.aids.contains(&Aid::Solver) || game.record.played().iter().any(is_solvers) {
        Some("Solver used: no record")
    } else {
        None
    }
}

pub fn sets_records(game: &Game) -> bool {
    why_unranked(game).is_none()
}

/// The part of the game that counts for records. It ends before the solver's first move, and leaves
/// out the last `unsettled_turns`, which an undo may still take back. None if no part counts.
pub fn part_for_records(game: &Game, unsettled_turns: usize) -> Option<Game> {
    if is_practice(game) || game.aids.contains(&Aid::Solver) {
        return None;
    }
    let settled = &game.record.played()[..game.record.played().len() - unsettled_turns];
    let counted = &settled[..settled.iter().position(is_solvers).unwrap_or(settled.len())];
    let mut earned = game.clone();
    earned.record.seek(counted.len());
    if !counted.iter().any(is_automatic) && !game.record.may_have_dropped_turns() {
        earned.aids.remove(&Aid::Automatic);
    }
    Some(earned)
}

/// The game as it was at move number `moves`, or at the nearest move that its record holds.
pub fn at_move(game: &Game, moves: u64) -> Game {
    let mut then = game.clone();
    let turns = moves.saturating_sub(game.record.start().moves);
    then.record.seek(turns.try_into().unwrap_or(usize::MAX));
    then
}

/// False only for a new game in which no move was ever made.
pub fn is_worth_keeping(game: &Game) -> bool {
    game.has_begun() || is_practice(game) || game.board().tiles().flatten().count() != 2
}

pub fn has_won(game: &Game) -> bool {
    check(game.board()) == Outcome::Won
}

/// Whether the player made a 2048 tile. A practice board that started with one doesn't count.
pub fn has_made_2048(game: &Game) -> bool {
    has_won(game) && !(is_practice(game) && check(&game.record.start().board) == Outcome::Won)
}

/// Whether no move is legal, whether or not the board has a 2048.
pub fn is_locked(game: &Game) -> bool {
    check_locked(game.board()) == Outcome::Lost
}

/// Whether the player can go on: a move is legal, or the last moves were automatic and can be taken
/// back.
pub fn can_go_on(game: &Game) -> bool {
    !is_locked(game) || last_move_was_automatic(game)
}

pub fn has_ended(game: &Game) -> bool {
    has_won(game) || is_locked(game)
}

pub fn last_move_was_automatic(game: &Game) -> bool {
    game.record.played().last().is_some_and(is_automatic)
}

/// How many automatic moves have come since the player's last.
pub fn automatic_run(game: &Game) -> usize {
    game.record.played().iter().rev().take_while(|turn| is_automatic(turn)).count()
}

/// A practice game, which starts from `start` and draws its new tiles from `seed`.
pub fn practice_game(id: GameId, seed: Seed, start: Position, rule: SpawnRule) -> Game {
    let mut game = Game::new(id, seed, Record::new(start, rule));
    game.aids.insert(Aid::Practice);
    if has_won(&game) {
        game.stage = Stage::Continued;
    }
    game
}

/// Undoes all automatic moves since the player's last move. They stay in the record, for redo.
pub fn take_back_automatic_run(game: &mut Game) {
    let played = game.record.played();
    let run_length = automatic_run(game);
    let (earlier, run) = played.split_at(played.len() - run_length);

    // The player has seen what the solver would do, which is as good as a hint.
    if run.iter().any(is_solvers) {
        game.aids.insert(Aid::Hint);
    }
    if !earlier.iter().any(is_automatic) && !game.record.may_have_dropped_turns() {
        game.aids.remove(&Aid::Automatic);
    }
    game.record.seek(earlier.len());
    // If the automatic moves made the 2048, the win is undone too, so that the player can still win.
    if !has_won(game) {
        game.stage = Stage::Open;
    }
}

/// Plays again what one undo took back, stopping at a win. Gives the last turn played.
pub fn redo(game: &mut Game) -> Option<Turn> {
    let mut turn = game.redo()?;
    while is_automatic(&turn) {
        game.aids.insert(Aid::Automatic);
        match game.record.undone().first() {
            Some(&next) if is_automatic(&next) && game.outcome() == Outcome::Playing => {
                game.redo();
                turn = next;
            }
            _ => break,
        }
    }
    Some(turn)
}
