//! Unrecorded games against `random`, to find out what a bot does before a tournament does.

mod check;
mod game;
mod situations;
mod summary;

pub use check::Findings;
pub use game::{check_time, play};
pub use summary::Summary;
