//! A bot's failure, told so that its author can fix it.

use reversi_rules::{Position, Side};

use super::notation::{Notation, colour, to_paste};
use crate::hint::Advice;
use crate::player::{End, Failure, Fault};
use crate::text;

/// A forfeit, or an illegal move that counted as a pass.
#[derive(Clone, Debug)]
pub struct Incident {
    /// The side that is at fault.
    pub side: Side,
    /// Where the game stood.
    pub position: Position,
    /// What its bot did.
    pub failure: Failure,
}

impl Incident {
    /// Holds a fault against `side`, unless it is not its bot's.
    pub fn blame(side: Side, position: Position, fault: Fault) -> Result<Self, Fault> {
        match fault {
            Fault::Bot(failure) => Ok(Self { side, position, failure: *failure }),
            Fault::Stopped | Fault::System(_) => Err(fault),
        }
    }

    /// What happened to the bot called `name`, the board, the legal moves and what it printed.
    pub fn describe(&self, name: &str, notation: Notation, advice: Advice) -> String {
        let (game, Failure { end, reason, hint, printed }) = (self.position.game(), &self.failure);
        let what = match end {
            End::Finished => "loses its turn by an illegal move",
            End::Illegal => "loses by an illegal move",
            End::Timeout => "loses on time",
            End::Resigned => "gives up",
            End::Crash | End::Withdrawn => "loses by a crash",
        };
        let (name, colour) = (text::one_line(name), colour(game, self.side));
        let legal: Vec<_> =
            self.position.moves().map(|chosen| notation.write(game, chosen)).collect();
        let lines = [
            format!("{name} ({colour}) {what}: {reason}{}", hint.map(advice).unwrap_or_default()),
            text::indent(&format!("{:#}", self.position)),
            format!("  * legal: {}", legal.join(", ")),
            to_paste(&self.position, advice),
        ];
        lines.join("\n") + &text::printed(printed)
    }
}
