//! What the judge asks of a loaded plugin, wherever it runs.

use std::{fmt, io};

use reversi_strategy::{Move, Position, Side, abi};
use serde::{Deserialize, Serialize};

use crate::Seed;

/// A loaded plugin, which plays one game at a time.
pub trait Player {
    /// Makes the bot for a game.
    ///
    /// # Errors
    ///
    /// If the bot fails or passes a limit.
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault>;

    /// Asks the bot for its move in `position`, which `history` leads to.
    ///
    /// # Errors
    ///
    /// If the bot fails or passes a limit.
    fn choose(&mut self, position: &Position, history: &History) -> Result<Answer, Fault>;

    /// Ends the game, if one was started. Returns whether this player can play another.
    fn finish(&mut self) -> bool;

    /// The end of what the bot has printed in this game, where that is kept.
    fn printed(&mut self) -> String {
        String::new()
    }

    /// One of this player's faults, with what it has printed.
    fn failure(&mut self, fault: Fault) -> Failure {
        Failure { fault, printed: self.printed() }
    }
}

/// A game so far, in the form that crosses the ABI.
#[derive(Clone, Debug)]
pub struct History {
    pub(crate) start: abi::Position,
    pub(crate) moves: Vec<i8>,
}

impl History {
    /// A game with these moves so far.
    #[must_use]
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let mut history =
            Self { start: abi::Position::encode(start), moves: Vec::with_capacity(80) };
        for &played in moves {
            history.push(played);
        }
        history
    }

    /// Adds a move.
    #[inline]
    pub fn push(&mut self, played: Move) {
        self.moves.push(abi::encode_move(played));
    }
}

/// What a bot returned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub(crate) code: i32,
    /// What it returned if that was no move, and otherwise a remark.
    pub text: Option<Box<str>>,
}

impl Answer {
    /// The move, legal or not, if it was one.
    #[inline]
    #[must_use]
    pub fn chosen(&self) -> Option<Move> {
        abi::decode_move(self.code)
    }
}

impl From<Move> for Answer {
    fn from(chosen: Move) -> Self {
        Self { code: abi::encode_move(chosen).into(), text: None }
    }
}

/// Why a player gave no answer.
#[derive(Debug)]
pub enum Fault {
    /// The bot failed, died or took too much memory.
    Crash(String),
    /// The bot took too long.
    Timeout(String),
    /// The bot gave the game up.
    Resigned,
    /// Nobody is waiting for the answer any more.
    Stopped,
    /// The system refused us something, through no fault of the bot's.
    System(io::Error),
}

/// A fault, with the end of what the bot had printed.
#[derive(Debug)]
pub struct Failure {
    /// What went wrong.
    pub fault: Fault,
    /// It is empty if the bot's output is not kept.
    pub printed: String,
}

impl<F: Into<Fault>> From<F> for Failure {
    fn from(fault: F) -> Self {
        Self { fault: fault.into(), printed: String::new() }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(reason) | Self::Timeout(reason) => f.write_str(reason),
            Self::Resigned => f.write_str("it resigned"),
            Self::Stopped => f.write_str("stopped"),
            Self::System(error) => write!(f, "cannot run a worker process: {error}"),
        }
    }
}
