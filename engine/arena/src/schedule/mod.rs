//! Which games a tournament has: their bots, colours, chances, openings and order.

mod fixtures;
mod header;
mod shard;
mod starts;

pub use fixtures::{Fixture, LONG_STRETCH, Pairing, STRETCH, Schedule, Scheme};
pub use header::{Entry, Header, Kind, MOST_BOTS, MOST_GAMES, check_games, numbered};
pub use shard::Shard;
pub use starts::Starts;
