//! The messages between the judge and a worker. Both come from one build, so they have no version.

use std::borrow::Cow;
use std::ffi::OsString;

use reversi_arena::line::Line;
use reversi_arena::player::{Answer, Description, End, Seed};
use reversi_strategy::abi;
use serde::{Deserialize, Serialize};

/// From the judge, in this order. Each but `Allow` gets one [`Response`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// Lets the sandbox read a file or folder.
    Allow(OsString),
    /// Sets the limits.
    Confine(Confinement),
    /// Loads the library at this path, or on Linux the one whose descriptor comes along.
    Load(OsString),
    /// Runs a command to its end, in place of a plugin.
    Run(Vec<OsString>),
    /// Opens the plugin.
    Open {
        /// As the ABI encodes it.
        game: u32,
        /// The value of each option.
        values: Vec<Option<String>>,
    },
    /// Forks, and starts a game in the child.
    Start {
        /// The side's index.
        side: usize,
        /// The bot's stream.
        seed: Seed,
    },
    /// Asks for a move.
    Choose(Question<'a>),
    /// Asks what the bot has to say of its last move.
    Think,
    /// Ends the game, and with it the child.
    Finish,
}

/// What a worker is to hold itself to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Confinement {
    /// In bytes.
    pub memory: Option<u64>,
    /// Whether to enter the sandbox, with the current folder as its scratch folder.
    pub sandbox: bool,
    /// What it will start in the sandbox.
    pub starts: Starts,
    /// Whether the judge wants to see each attempt to open a file.
    pub shows_openings: bool,
}

/// The processes that a plugin starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Starts {
    /// None.
    #[default]
    Nothing,
    /// An interpreter when it opens, which then forks for each game.
    Interpreter,
    /// A program, and a few more by way of it. Such a worker plays only one game.
    Program,
}

/// From the worker.
#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    /// The limits are set, but for those listed. The sandbox's gate may come with this message.
    Confined(Vec<String>),
    /// The library is loaded.
    Loaded(Description),
    /// The plugin is open, or the game has started.
    Ready,
    /// The bot's move.
    Answer(Answer),
    /// What the bot has to say of its last move.
    Thinking(#[serde(with = "ThinkingFields")] abi::Thinking),
    /// The plugin reported a failure, or resigned.
    Failed(End, String),
    /// A game's process or a command has ended with this wait status, asked to or not.
    Exited(i32),
    /// The system refused the worker something, with this error number.
    Refused(i32),
}

/// A line, at whose end a move is wanted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question<'a> {
    #[serde(with = "PositionFields")]
    start: abi::Position,
    moves: Cow<'a, [i8]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "abi::Position")]
struct PositionFields {
    mover: u64,
    opponent: u64,
    game: u32,
    side: u16,
    opponent_passed: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "abi::Thinking")]
struct ThinkingFields {
    size: usize,
    margin: f64,
    nodes: u64,
    depth: u64,
}

impl<'a> Question<'a> {
    pub(crate) fn new(line: &'a Line) -> Self {
        Self { start: abi::Position::encode(line.start()), moves: line.codes().into() }
    }

    /// The line, unless the message is garbled.
    #[must_use]
    pub fn line(&self) -> Option<Line> {
        let moves = self.moves.iter().filter_map(|&code| abi::decode_move(code.into()));
        Some(Line::after(self.start.decode()?, moves))
    }
}
