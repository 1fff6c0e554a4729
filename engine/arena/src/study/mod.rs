//! Analysis of positions and games: exact scores, the value of each move, and a bot's mistakes and
//! habits.

mod appraisal;
mod comment;
pub mod describe;
mod habits;
mod insight;
mod mistake;
mod profile;
mod review;
mod solve;

pub use appraisal::Appraisal;
pub use comment::{Comment, Mark, SideSummary};
pub use habits::Habits;
pub use insight::{Insight, Value};
pub use mistake::Mistake;
pub use profile::Profile;
pub use review::{Loss, Review};
pub use solve::{Solution, solver};
