//! The information that a bot receives when it is asked for a move.

use crate::{Move, Position, abi};

/// The position in which the bot must move, and the moves that led to that position.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(crate) position: Position,
    // `start` and `moves` stay in their ABI encoding, so a bot that ignores the game's history
    // spends no time decoding it.
    pub(crate) start: abi::CPosition,
    pub(crate) moves: &'a [i8],
}

impl Turn<'_> {
    /// The current position. [`Position::opponent_passed`] tells whether a pass would end the game.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The position in which the game began.
    #[must_use]
    pub fn start(&self) -> Position {
        self.start.decode().unwrap_or(self.position)
    }

    /// Every move played since [`Turn::start`], including passes and any opening moves that the
    /// tournament prescribed.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.moves.iter().map(|&code| abi::decode_move(code.into()).unwrap_or(Move::Pass))
    }
}

/// Makes the first turn of a game that begins at this position. Useful in a bot's unit tests.
impl From<Position> for Turn<'_> {
    fn from(position: Position) -> Self {
        Self { position, start: abi::CPosition::encode(&position), moves: &[] }
    }
}
