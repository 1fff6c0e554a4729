//! The stock players, linked into this module from the same crates as their native plugins.

use std::cell::LazyCell;

use reversi_api::bots::LEVELLED;
use reversi_arena::judge::{Notation, Playable};
use reversi_arena::player::{Description, Fault, LocalPlayer, Player, Plugin};
use reversi_strategy::{Game, abi};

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

/// The stock bot that has difficulty levels, set to the given level.
pub struct AtLevel(pub usize);

impl Playable for AtLevel {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        let LinkedPlayer { plugin, description, .. } = LinkedPlayer::named(LEVELLED);
        let value = |name: &str| (name == "level").then(|| self.0.to_string());
        let values: Vec<_> = description.options.iter().map(|it| value(&it.name)).collect();
        Ok(Box::new(LocalPlayer::open(*plugin, game, &values, page::CLOCKS)?))
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }
}

impl Playable for LinkedPlayer {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        let values: Vec<_> = self.description.options.iter().map(|it| it.default.clone()).collect();
        Ok(Box::new(LocalPlayer::open(self.plugin, game, &values, page::CLOCKS)?))
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }
}
