//! A simple alpha-beta search for bots that supply their own evaluation function.

use crate::{Move, Position};

/// The value of a won game. It exceeds any `i32` evaluation, so a certain win is always preferred
/// to a position that only looks good.
const WIN: i64 = 1 << 40;

/// Searches `depth` plies ahead with alpha-beta, and returns all the moves that tie for the best
/// value.
///
/// `evaluate` returns how good a position is for its side to move. A finished game is valued by its
/// result instead, for the goal [`Most`](crate::Goal::Most). A pass counts as a ply, and on hex a
/// pass is searched like any other move.
///
/// ```
/// use reversi_strategy::{Game, Position, best_moves};
///
/// // The four first moves are mirror images of each other.
/// assert_eq!(best_moves(&Game::Six.start(0), 3, Position::margin).len(), 4);
/// ```
pub fn best_moves(
    position: &Position,
    depth: u32,
    evaluate: impl Fn(&Position) -> i32,
) -> Vec<Move> {
    look_ahead(position, depth, evaluate).best
}

/// The result of a [`look_ahead`] search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlook {
    /// All the moves that tie for the best value.
    pub best: Vec<Move>,
    /// The value of the best moves: the final disc difference if `is_final` is true, and otherwise
    /// a result of the evaluation function.
    pub value: i32,
    /// Whether the search found that the best moves lead to a forced win or loss.
    pub is_final: bool,
    /// The number of positions that the search visited.
    pub nodes: u64,
}

/// Like [`best_moves`], but also returns the moves' value and the number of positions searched.
pub fn look_ahead(position: &Position, depth: u32, evaluate: impl Fn(&Position) -> i32) -> Outlook {
    let mut search = AlphaBeta { evaluate, nodes: 0 };
    let (mut best, mut highest) = (Vec::new(), -2 * WIN);
    for candidate in position.moves() {
        let next = position.play_unchecked(candidate);
        // The alpha-beta window is widened by one, so that a move that ties with the best so far
        // gets an exact value.
        let value = -search.negamax(&next, depth.saturating_sub(1), -2 * WIN, 1 - highest);
        if value > highest {
            highest = value;
            best.clear();
        }
        if value == highest {
            best.push(candidate);
        }
    }
    let is_final = highest.abs() >= WIN;
    let value = if best.is_empty() { position.margin() } else { (highest % WIN) as i32 };
    Outlook { best, value, is_final, nodes: search.nodes }
}

struct AlphaBeta<E> {
    evaluate: E,
    nodes: u64,
}

impl<E: Fn(&Position) -> i32> AlphaBeta<E> {
    /// The position's value for its side to move. The value is exact if it lies between `alpha` and
    /// `beta`, and is otherwise a bound.
    fn negamax(&mut self, position: &Position, depth: u32, mut alpha: i64, beta: i64) -> i64 {
        self.nodes += 1;
        if position.is_over() {
            let margin = i64::from(position.margin());
            return margin.signum() * WIN + margin;
        }
        if depth == 0 {
            return (self.evaluate)(position).into();
        }
        for candidate in position.moves() {
            let next = position.play_unchecked(candidate);
            alpha = alpha.max(-self.negamax(&next, depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn minimax(position: &Position, depth: u32) -> i64 {
        let margin = i64::from(position.margin());
        let values = position.moves().map(|m| -minimax(&position.play_unchecked(m), depth - 1));
        match depth {
            _ if position.is_over() => margin.signum() * WIN + margin,
            0 => margin,
            _ => values.max().unwrap(),
        }
    }

    #[test]
    fn pruning_finds_exactly_the_moves_that_plain_minimax_finds() {
        for &game in Game::ALL {
            let mut position = game.start(300);
            while !position.is_over() {
                let value = |&m: &Move| -minimax(&position.play_unchecked(m), 2);
                let highest = position.moves().map(|m| value(&m)).max().unwrap();
                let expected: Vec<_> = position.moves().filter(|m| value(m) == highest).collect();
                assert_eq!(best_moves(&position, 3, Position::margin), expected, "{position}");
                position = position.play_unchecked(expected[0]);
            }
        }
    }
}
