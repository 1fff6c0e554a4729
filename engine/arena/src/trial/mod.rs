//! Trial games against the stock bot `random`, which find a bot's faults before a tournament
//! starts. Trial games are not recorded, and count for nothing.

mod check;
mod flaw;
mod games;
mod set_order;
mod situations;
mod source;

pub use check::{CheckReport, Findings};
pub use flaw::Flaw;
pub use games::Trial;
pub use source::{BotSource, CodeMark};
