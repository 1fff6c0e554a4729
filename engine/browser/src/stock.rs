//! The stock players, linked into this module from the same crates as their native plugins.

use std::cell::LazyCell;

use reversi_api::bots::LEVELLED;
use reversi_arena::error;
use reversi_arena::judge::{Notation, Playable, check_stock_plays_for};
use reversi_arena::player::{Description, Fault, LocalPlayer, OptionInfo, Player, Plugin};
use reversi_strategy::{Game, Goal, abi};

use crate::page;

type EntryPoint = extern "C" fn() -> &'static abi::PluginTable;

/// The name and the entry point of each stock player, from the weakest to the strongest.
const ENTRY_POINTS: &[(&str, EntryPoint)] = &[
    ("random", reversi_random::reversi_entry),
    ("greedy-random", reversi_greedy_random::reversi_entry),
    ("position-random", reversi_position_random::reversi_entry),
    ("house", reversi_house::reversi_entry),
    ("mystery", reversi_mystery::reversi_entry),
    ("mcts", reversi_mcts::reversi_entry),
    ("stable", reversi_stable::reversi_entry),
    ("champion", reversi_champion::reversi_entry),
];

pub struct LinkedPlayer {
    pub name: &'static str,
    pub plugin: Plugin,
    pub description: Description,
}

impl LinkedPlayer {
    pub fn all() -> &'static [Self] {
        thread_local! {
            static ALL: LazyCell<&'static [LinkedPlayer]> =
                LazyCell::new(|| Vec::leak(ENTRY_POINTS.iter().map(LinkedPlayer::new).collect()));
        }
        ALL.with(|all| **all)
    }

    /// Looks up a stock bot by a name that is written in the engine's code. Panics on any other
    /// name.
    pub fn named(name: &str) -> &'static Self {
        Self::all().iter().find(|stock| stock.name == name).expect("it is a stock bot")
    }

    fn new(&(name, entry): &(&'static str, EntryPoint)) -> Self {
        // SAFETY: the function table was made by `export!`, and is linked into this module.
        let plugin = unsafe { Plugin::of_entry(entry()) }.expect("our own tables are complete");
        Self { name, plugin, description: plugin.description() }
    }
}

/// A stock bot, ready to play for a goal.
pub struct StockBot {
    pub linked: &'static LinkedPlayer,
    /// The difficulty level, if one is chosen. Only the bot [`LEVELLED`] has levels.
    level: Option<usize>,
    goal: Goal,
}

impl StockBot {
    /// The stock bot `name`. Fails if that bot cannot play for `goal`.
    pub fn new(name: &str, goal: Goal) -> error::Result<Self> {
        check_stock_plays_for(name, goal)?;
        Ok(Self { linked: LinkedPlayer::named(name), level: None, goal })
    }

    /// The stock bot that has difficulty levels, set to this `level`.
    pub fn at_level(level: usize, goal: Goal) -> error::Result<Self> {
        Ok(Self { level: Some(level), ..Self::new(LEVELLED, goal)? })
    }
}

impl Playable for StockBot {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        let LinkedPlayer { plugin, description, .. } = self.linked;
        let value = |option: &OptionInfo| match self.level {
            Some(level) => (option.name == "level").then(|| level.to_string()),
            None => option.default.clone(),
        };
        let values: Vec<_> = description.options.iter().map(value).collect();
        Ok(Box::new(LocalPlayer::open(*plugin, (game, self.goal), &values, page::CLOCKS)?))
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }
}
