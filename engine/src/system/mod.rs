//! The operating-system services that the portable core, `reversi-arena`, does without: files,
//! threads and outside tools.

pub(crate) mod builds;
pub mod files;
pub mod journal;
pub mod output;
pub mod parallel;
pub mod paths;
pub(crate) mod tools;
