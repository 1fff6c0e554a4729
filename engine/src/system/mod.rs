//! What the portable core lacks: files, threads, tools and a clock.

pub(crate) mod builds;
pub mod clock;
pub mod files;
pub mod journal;
pub mod output;
pub mod parallel;
pub mod paths;
pub(crate) mod tools;
