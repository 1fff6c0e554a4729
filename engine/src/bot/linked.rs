//! [`LinkedBot`]: a bot's code that runs in the current process.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use reversi_arena::player::{Description, Fault, LocalPlayer, Player, Plugin};
use reversi_host::clocks;
use reversi_rules::{Game, Goal};

use super::languages::Capabilities;

/// A bot's code that runs in this process: a loaded plugin, or a function of the Python program
/// that has imported this library.
pub trait LinkedBot: Debug + Send + Sync + RefUnwindSafe {
    /// The bot's boards and options.
    fn description(&self) -> Description;

    /// What the engine must know about the bot besides its description.
    fn capabilities(&self) -> Capabilities;

    /// Starts a player for the calling thread. `values` has a value for each of the bot's options.
    fn open(
        &self,
        game: Game,
        goal: Goal,
        values: &[Option<String>],
    ) -> Result<Box<dyn Player>, Fault>;
}

impl LinkedBot for Plugin {
    fn description(&self) -> Description {
        Plugin::description(self)
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::ANY
    }

    fn open(
        &self,
        game: Game,
        goal: Goal,
        values: &[Option<String>],
    ) -> Result<Box<dyn Player>, Fault> {
        Ok(Box::new(LocalPlayer::open(*self, (game, goal), values, clocks::IN_JUDGE)?))
    }
}
