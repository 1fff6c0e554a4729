//! Looking ahead with an evaluation of your own.

use crate::{Move, Position};

/// More than any evaluation, so that a certain win beats any promise.
const WIN: i64 = 1 << 40;

/// The moves that are best after `depth` plies, if both sides play to raise `evaluate`.
///
/// `evaluate` says how good a position is for its side to move. A finished game counts by its
/// result instead. A pass is a ply, and on hex it is tried like any other move.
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

/// What [`look_ahead`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlook {
    /// The best moves.
    pub best: Vec<Move>,
    /// What they lead to: the evaluation, or the margin if `is_final`.
    pub value: i32,
    /// Whether they lead to a game that is won or lost.
    pub is_final: bool,
    /// How many positions were looked at.
    pub nodes: u64,
}

/// As [`best_moves`], with their value and the work that it took.
pub fn look_ahead(position: &Position, depth: u32, evaluate: impl Fn(&Position) -> i32) -> Outlook {
    let mut search = Search { evaluate, nodes: 0 };
    let (mut best, mut highest) = (Vec::new(), -2 * WIN);
    for candidate in position.moves() {
        let next = position.play_unchecked(candidate);
        // The window is one wider than needed, so that ties are found too.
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

struct Search<E> {
    evaluate: E,
    nodes: u64,
}

impl<E: Fn(&Position) -> i32> Search<E> {
    /// The position's value for its side to move, exact if it lies between `alpha` and `beta`.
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
