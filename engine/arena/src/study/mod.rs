//! Analysis of positions and games: exact scores, the value of each move, and a bot's mistakes and
//! habits.

mod comment;
pub mod describe;
mod goals;
mod habits;
mod line_analysis;
mod mistake;
mod position_analysis;
mod profile;
mod review;
mod solve;

pub use comment::{Comment, Mark, SideSummary};
pub use goals::Goals;
pub use habits::Habits;
pub use line_analysis::LineAnalysis;
pub use mistake::Mistake;
pub use position_analysis::{MoveEval, PositionAnalysis};
pub use profile::Profile;
pub use review::{Loss, Review};
pub use solve::{Solution, solver};
