//! A tournament's schedule: the bots, colours, random streams and opening of each game, and the
//! order of the games.

pub mod balanced;
mod fixtures;
mod header;
mod shard;
mod starts;

pub use fixtures::{Fixture, LONG_STRETCH, Pairing, STRETCH, Schedule, pairing_count};
pub use header::{
    Header, MAX_BOTS, MAX_GAMES, RecordedBot, RunKind, check_games, check_gauntlet, unique_names,
};
pub use shard::Shard;
pub use starts::Starts;
