//! What programs speak. Each is one [`Protocol`], in a file of its own. The engine reads this list
//! too, to know before any game what a protocol can do.

mod caltech;
mod codingame;
mod columbia;
mod line;
mod nboard;
mod process;
mod protocol;

pub use process::Process;
pub use protocol::{Dialogue, Protocol, Terms};

/// The first is the default.
pub const ALL: &[Protocol] =
    &[line::LINE, caltech::CALTECH, codingame::CODINGAME, columbia::COLUMBIA, nboard::NBOARD];

pub fn named(name: &str) -> Option<&'static Protocol> {
    ALL.iter().find(|protocol| protocol.name == name)
}
