//! Reads and writes records. A record is a file of JSON lines: a tournament's header, and then one
//! line for each game, in any order.

mod game;
mod merged;
mod reader;
mod seen;

pub use game::{RecordedGame, push_line};
pub use merged::MergedRecords;
pub use reader::Reader;
pub use seen::Seen;
