//! Unrecorded games against `random`, to find out what a bot does before a tournament does.

mod check;
mod flaw;
mod game;
mod situations;
mod summary;

pub use check::Findings;
pub use flaw::Flaw;
pub use game::play;
pub use summary::Summary;
