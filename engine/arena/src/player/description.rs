//! A plugin's description of itself: its summary, its boards and its options.

use reversi_strategy::{Game, abi};
use serde::{Deserialize, Serialize};

/// The data in a plugin's `reversi_plugin` table, without the function pointers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    /// A one-line summary of how the bot plays.
    pub about: String,
    /// The plugin's options, in the order in which the plugin expects their values.
    pub options: Vec<OptionInfo>,
    /// The boards that the plugin plays, as the ABI's bit mask.
    pub(super) games: u32,
}

impl Description {
    /// The description of a bot that plays on every board, and has no options.
    pub fn of_any_board() -> Self {
        Self { games: abi::encode_games(Game::ALL), ..Self::default() }
    }

    /// The boards that the plugin can play on.
    #[must_use]
    pub fn games(&self) -> Vec<Game> {
        Game::ALL.iter().copied().filter(|&game| self.games & abi::encode_game(game) != 0).collect()
    }
}

/// One of a plugin's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OptionInfo {
    /// The option's name, as users type it.
    pub name: String,
    /// The option's help text.
    pub help: String,
    /// The option's value when the user sets none.
    pub default: Option<String>,
    /// The type of the option's value.
    pub kind: OptionKind,
}

/// The type of an option's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OptionKind {
    /// Any text.
    Text,
    /// A whole number between a minimum and a maximum, inclusive.
    Integer(i64, i64),
    /// A finite number.
    Number,
    /// `true` or `false`.
    Flag,
    /// The path of a file or folder.
    Path,
}
