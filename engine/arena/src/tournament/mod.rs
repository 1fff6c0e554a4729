//! Playing scheduled games: each thread keeps its own [`Players`], and a [`GameQueue`] shares out
//! the games when there are several threads.

mod players;
mod queue;

pub use players::{GameSetup, Loader, Players};
pub use queue::{GameQueue, OnGame};
