//! Unrecorded games against `random`, to find out what a bot does before a tournament does.

mod check;
mod flaw;
mod games;
mod situations;
mod summary;

pub use check::Findings;
pub use flaw::Flaw;
pub use games::Trial;
pub use summary::Summary;
