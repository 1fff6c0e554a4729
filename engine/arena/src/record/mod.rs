//! The record's format: a header, and then a line of JSON for each game, in any order.

mod game;
mod merged;
mod reader;
mod seen;

pub use game::{RecordedGame, push_line};
pub use merged::Merged;
pub use reader::Reader;
pub use seen::Seen;
