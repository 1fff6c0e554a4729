//! The messages between the judge and a worker process. Both programs come from the same build, so
//! the protocol has no version number.

use std::borrow::Cow;
use std::ffi::OsString;

use reversi_arena::line::Line;
use reversi_arena::player::{Allowance, Answer, Description, End, Seed};
use reversi_strategy::abi;
use serde::{Deserialize, Serialize};

/// A message from the judge to a worker. Requests are sent in the order listed here, and every
/// request except `Allow` gets one [`WorkerResponse`].
#[derive(Debug, Serialize, Deserialize)]
pub enum WorkerRequest<'a> {
    /// Adds a file or folder to those that the worker may read in its sandbox.
    Allow(OsString),
    /// Tells the worker to apply its limits and enter its sandbox.
    Confine(Confinement),
    /// Loads the plugin's library from this path. On Linux the path is unused, and the library's
    /// file descriptor is sent with the message.
    Load(OsString),
    /// Runs a command, such as a compiler, and waits for it to exit. No plugin is loaded.
    Run(Vec<OsString>),
    /// Calls the plugin's `open` function.
    Open {
        /// The game to play, as the C ABI encodes it.
        game: u32,
        /// The goal of the games, as the C ABI encodes it.
        goal: u32,
        /// The value of each of the plugin's options, in the order in which it declares them.
        values: Vec<Option<String>>,
    },
    /// Starts a game in a fork of the worker or of its interpreter.
    Start {
        /// The bot's colour: 0 for Black and 1 for White.
        side: usize,
        /// The seed of the bot's random stream.
        seed: Seed,
    },
    /// Asks the bot for a move, and tells it how much time it has.
    Choose(MoveQuery<'a>, Allowance),
    /// Ends the game, so that the game's child process exits.
    Finish,
}

/// The limits and sandbox settings that a worker must apply to itself.
#[derive(Debug, Serialize, Deserialize)]
pub struct Confinement {
    /// The memory limit in bytes, if there is one.
    pub memory: Option<u64>,
    /// Whether to enter the sandbox, with the current folder as its scratch folder.
    pub sandbox: bool,
    /// The kind of child processes that the plugin will start in the sandbox.
    pub spawns: Spawns,
    /// Whether the judge wants to see each attempt to open a file.
    pub reports_opens: bool,
}

/// The kind of child processes that a plugin starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spawns {
    /// The plugin starts no processes.
    #[default]
    Nothing,
    /// The plugin starts an interpreter when it is opened. The interpreter then forks for each
    /// game.
    Interpreter,
    /// The plugin starts an external program, which may start a few processes of its own. Such a
    /// worker plays only one game.
    Program,
    /// The worker runs a compiler or a project's build command, which may start many processes.
    Build,
}

/// A message from a worker to the judge.
#[derive(Debug, Serialize, Deserialize)]
pub enum WorkerResponse {
    /// The worker has applied its limits and sandbox. The list describes any protections that the
    /// kernel could not provide. On Linux, a seccomp listener may be sent with this message.
    Confined(Vec<String>),
    /// The library is loaded, and this is the plugin's description of itself.
    Loaded(Description),
    /// The plugin is open, or the game has started.
    Ready,
    /// The bot's answer to a request for a move, and its statistics on that move.
    Answer(Answer, #[serde(with = "ThinkingFields")] abi::CThinking),
    /// The plugin reported a failure, or resigned.
    Failed(End, String),
    /// The plugin reported an error in a move, and its bot can be asked for another move.
    Erred(String),
    /// A game's child process or a command has exited with this wait status. This is also sent if
    /// the process exits unexpectedly.
    Exited(i32),
    /// A system call in the worker failed with this OS error number.
    Refused(i32),
}

/// The game so far, sent when the bot must move: the starting position and every move since.
#[derive(Debug, Serialize, Deserialize)]
pub struct MoveQuery<'a> {
    #[serde(with = "PositionFields")]
    start: abi::CPosition,
    moves: Cow<'a, [i8]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "abi::CPosition")]
struct PositionFields {
    mover: u64,
    opponent: u64,
    game: u32,
    side: u16,
    opponent_passed: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "abi::CThinking")]
struct ThinkingFields {
    size: usize,
    margin: f64,
    nodes: u64,
    depth: u64,
}

impl<'a> MoveQuery<'a> {
    pub(crate) fn new(line: &'a Line) -> Self {
        Self { start: abi::CPosition::encode(line.start()), moves: line.codes().into() }
    }

    /// Decodes the game so far, or returns `None` if the starting position is invalid.
    pub fn line(&self) -> Option<Line> {
        let moves = self.moves.iter().filter_map(|&code| abi::decode_move(code.into()));
        Some(Line::after(self.start.decode()?, moves))
    }
}
