//! What a bot knows when it is asked for a move.

use crate::{Move, Position, abi};

/// The position to move in, and the game that led to it.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(crate) position: Position,
    // As the ABI encodes them, so that a bot that ignores them pays nothing for them.
    pub(crate) start: abi::Position,
    pub(crate) moves: &'a [i8],
}

impl Turn<'_> {
    /// The position. [`Position::opponent_passed`] tells whether a pass would end the game.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> Position {
        self.position
    }

    /// Where the game began.
    #[must_use]
    pub fn start(&self) -> Position {
        self.start.decode().unwrap_or(self.position)
    }

    /// Every move since [`Turn::start`], passes and a given opening included.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.moves.iter().map(|&code| abi::decode_move(code.into()).unwrap_or(Move::Pass))
    }
}

/// The first turn of a game that begins at this position, for a bot's own tests.
impl From<Position> for Turn<'_> {
    fn from(position: Position) -> Self {
        Self { position, start: abi::Position::encode(&position), moves: &[] }
    }
}
