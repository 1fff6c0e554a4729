//! A bot's failure in a game, and the report that helps the bot's author to fix it.

use reversi_rules::{Move, Position, Side};

use super::notation::{Notation, colour, pasteable_position};
use crate::hint::Advice;
use crate::player::{End, Failure, Fault};
use crate::text;

/// A forfeit, or a failure for which the judge played a pass or a random move.
#[derive(Clone, Debug)]
pub struct Incident {
    /// The side that is at fault.
    pub side: Side,
    /// The position in which the bot failed.
    pub position: Position,
    /// What the bot did wrong.
    pub failure: Failure,
    /// What the judge played for the bot. `None` for a forfeit.
    pub substitute: Option<Substitute>,
}

/// The move that the judge played for a bot that had failed.
#[derive(Clone, Copy, Debug)]
pub struct Substitute {
    /// A pass, or a random placement.
    pub played: Move,
    /// The kind of failure: [`End::Illegal`] or [`End::Crash`].
    pub cause: End,
}

impl Incident {
    /// Turns a bot's own fault into an incident for `side`. A cancellation or a system failure is
    /// not the bot's fault, and is returned as the error.
    pub fn blame(side: Side, position: Position, fault: Fault) -> Result<Self, Fault> {
        match fault {
            Fault::Bot(failure) => Ok(Self { side, position, failure: *failure, substitute: None }),
            Fault::Stopped | Fault::System(_) => Err(fault),
        }
    }

    /// Lets the game go on after this incident, with the move `played`.
    pub(super) fn excuse(&mut self, played: Move) {
        self.substitute = Some(Substitute { played, cause: self.failure.end });
        self.failure.end = End::Finished;
    }

    /// The kind of failure, whether or not the rules have excused it.
    pub fn cause(&self) -> End {
        self.substitute.map_or(self.failure.end, |it| it.cause)
    }

    /// The report for the author of the bot called `name`: what went wrong, a diagram of the board,
    /// the legal moves, the position as text, and what the bot printed.
    pub fn describe(&self, name: &str, notation: Notation, advice: Advice) -> String {
        let (game, Failure { end, printed, .. }) = (self.position.game(), &self.failure);
        let is_random = self.substitute.is_some_and(|it| it.played != Move::Pass);
        let what = match end {
            _ if is_random && self.cause() == End::Crash => "gets a random move after an error",
            _ if is_random => "gets a random move in place of an illegal move",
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
            format!("{name} ({colour}) {what}: {}", self.failure.advised(advice)),
            text::indent(&format!("{:#}", self.position)),
            format!("  * legal: {}", legal.join(", ")),
            pasteable_position(&self.position, advice),
        ];
        lines.join("\n") + &text::printed(printed)
    }
}
