//! What a plugin says about itself.

use reversi_strategy::{Game, abi};
use serde::{Deserialize, Serialize};

/// A plugin's table, without its functions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    /// One line on how it plays.
    pub about: String,
    /// Its options, in the order in which it takes their values.
    pub options: Vec<OptionInfo>,
    pub(super) games: u32,
}

impl Description {
    /// The games that it plays.
    #[must_use]
    pub fn games(&self) -> Vec<Game> {
        Game::ALL.iter().copied().filter(|&game| self.games & abi::encode_game(game) != 0).collect()
    }
}

/// One of a plugin's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OptionInfo {
    /// What users call it.
    pub name: String,
    /// What it does.
    pub help: String,
    /// Its value when users give none.
    pub default: Option<String>,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OptionKind {
    /// Any text.
    Text,
    /// A whole number from the first to the second.
    Integer(i64, i64),
    /// A finite number.
    Number,
    /// `true` or `false`.
    Flag,
    /// A file or folder.
    Path,
}
