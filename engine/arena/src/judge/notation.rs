//! Formats moves, colours and positions for messages, in the notation that a bot's author uses.

use reversi_rules::{Game, Move, Position, Side};

use crate::hint::{Advice, Hint};

/// How a bot's author writes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// By the cell's name, as in `c2`.
    Names,
    /// As a row and a column, counted from 0, as in `(1, 2)`.
    RowAndColumn,
}

impl Notation {
    /// Formats a move. A row and column are followed by the cell's name, as in `(1, 2) c2`.
    pub fn write(self, game: Game, chosen: Move) -> String {
        match (self, chosen) {
            (Self::RowAndColumn, Move::Place(cell)) => {
                format!("{:?} {}", game.row_and_column(cell), game.name_of(cell))
            }
            _ => game.name_of(chosen).to_owned(),
        }
    }
}

/// The name of a side's colour. On the hex board, the course's letter for the side follows, as in
/// "Black, X".
pub fn colour(game: Game, side: Side) -> String {
    if game == Game::Hex { format!("{side}, {}", ["X", "Y"][side]) } else { side.to_string() }
}

/// Formats a position as text that the user can paste into another command. On the hex board, a
/// second line says if the opponent has just passed, because the position's text omits that.
pub fn pasteable_position(position: &Position, advice: Advice) -> String {
    if position.opponent_passed() && position.game().allows_free_pass() {
        format!("  position: {position}\n  the opponent had just passed{}", advice(Hint::AfterPass))
    } else {
        format!("  position: {position}")
    }
}
