//! What positions and games are worth: exact scores, a bot's mistakes, and its habits.

pub mod describe;
mod habits;
mod mistake;
mod review;
mod solve;

pub use habits::Habits;
pub use mistake::Mistake;
pub use review::{Loss, Review};
pub use solve::{Solution, read_positions, solver};
