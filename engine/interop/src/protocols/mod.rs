//! The text protocols in which a program can play. Each has a file that defines one [`Protocol`].

mod caltech;
mod codingame;
mod columbia;
mod line;
mod nboard;
mod protocol;

pub use protocol::{Dialogue, ProgramSetup, Protocol};

/// All protocols. The first is the default.
pub const ALL: &[Protocol] =
    &[line::LINE, caltech::CALTECH, codingame::CODINGAME, columbia::COLUMBIA, nboard::NBOARD];

/// The protocol with this name, if there is one.
pub fn named(name: &str) -> Option<&'static Protocol> {
    ALL.iter().find(|protocol| protocol.name == name)
}

/// The advice for a program that has not been given its protocol. It names all the protocols.
pub fn advice() -> String {
    let names: Vec<_> = ALL.iter().map(|protocol| protocol.name).collect();
    format!("add the option protocol=NAME, where NAME is one of {}", names.join(", "))
}
