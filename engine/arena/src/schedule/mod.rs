//! A tournament's schedule: the bots, colours, random streams and opening of each game, and the
//! order of the games.

mod fixtures;
mod header;
mod shard;
mod starts;

pub use fixtures::{Fixture, LONG_STRETCH, Pairing, STRETCH, Schedule};
pub use header::{Entry, Header, Kind, MOST_BOTS, MOST_GAMES, check_games, numbered};
pub use shard::Shard;
pub use starts::Starts;
