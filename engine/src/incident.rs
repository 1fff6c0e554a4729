//! A bot's fault, told so that its author can fix it.

use reversi_rules::{Game, Move, Position, Side};

use crate::bot::stock::Role;
use crate::played::End;
use crate::text;

/// How a bot's author writes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Names,
    RowAndColumn,
}

impl Notation {
    pub(crate) fn of(role: Role) -> Self {
        if role == Role::Python { Self::RowAndColumn } else { Self::Names }
    }

    pub(crate) fn write(self, game: Game, chosen: Move) -> String {
        match (self, chosen) {
            (Self::RowAndColumn, Move::Place(cell)) => {
                format!("{:?} {}", game.row_and_column(cell), game.name_of(cell))
            }
            _ => game.name_of(chosen).to_owned(),
        }
    }
}

/// A side's colour, and on hex the course's name for it too.
pub(crate) fn colour(game: Game, side: Side) -> String {
    if game == Game::Hex {
        format!("{side}, {}", ["X", "Y"][side.index()])
    } else {
        side.to_string()
    }
}

/// The lines that give a position to paste into a command.
pub(crate) fn to_paste(position: &Position) -> String {
    let mut lines = format!("  position: {position}");
    if position.opponent_passed() && position.game().allows_free_pass() {
        lines += "\n  the opponent had just passed: add --after-pass to that position";
    }
    lines
}

/// A forfeit, or an illegal move that counted as a pass.
#[derive(Clone, Debug)]
pub(crate) struct Incident {
    pub(crate) side: Side,
    /// How it ended the game; `Finished` if the game went on.
    pub(crate) end: End,
    pub(crate) position: Position,
    pub(crate) reason: String,
    pub(crate) printed: String,
}

impl Incident {
    /// What happened to the bot called `name`, the board, the legal moves and what it printed.
    pub(crate) fn describe(&self, name: &str, notation: Notation) -> String {
        let game = self.position.game();
        let what = match self.end {
            End::Finished => "loses its turn by an illegal move",
            End::Illegal => "loses by an illegal move",
            End::Timeout => "loses on time",
            End::Resigned => "gives up",
            End::Crash | End::Withdrawn => "loses by a crash",
        };
        let legal: Vec<_> =
            self.position.moves().map(|chosen| notation.write(game, chosen)).collect();
        let lines = [
            format!(
                "{} ({}) {what}: {}",
                text::one_line(name),
                colour(game, self.side),
                self.reason
            ),
            text::indent(&format!("{:#}", self.position)),
            format!("  * legal: {}", legal.join(", ")),
            to_paste(&self.position),
        ];
        lines.join("\n") + &text::printed(&self.printed)
    }
}
