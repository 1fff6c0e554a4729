//! Moves, sides and positions, as a bot's author knows them.

use reversi_rules::{Game, Move, Position, Side};

use crate::hint::{Advice, Hint};

/// How a bot's author writes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As in `c2`.
    Names,
    /// As in `(1, 2)`.
    RowAndColumn,
}

impl Notation {
    /// A move in this notation, and by its name.
    pub fn write(self, game: Game, chosen: Move) -> String {
        match (self, chosen) {
            (Self::RowAndColumn, Move::Place(cell)) => {
                format!("{:?} {}", game.row_and_column(cell), game.name_of(cell))
            }
            _ => game.name_of(chosen).to_owned(),
        }
    }
}

/// A side's colour, and on hex the course's name for it too.
pub fn colour(game: Game, side: Side) -> String {
    if game == Game::Hex {
        format!("{side}, {}", ["X", "Y"][side.index()])
    } else {
        side.to_string()
    }
}

/// The lines that give a position to paste elsewhere.
pub fn to_paste(position: &Position, advice: Advice) -> String {
    if position.opponent_passed() && position.game().allows_free_pass() {
        format!("  position: {position}\n  the opponent had just passed{}", advice(Hint::AfterPass))
    } else {
        format!("  position: {position}")
    }
}
