//! The tournament loop: it hands out a schedule's games, and records and counts them as they end.

mod run;
mod terms;

pub use run::{Keep, Run};
pub use terms::{Players, Terms};
