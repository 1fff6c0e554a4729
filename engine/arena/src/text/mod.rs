//! Text for messages and reports: escaping, tables, numbers and spelling suggestions. Also CSV
//! parsing and SHA-256 hashes.

pub mod as_text;
pub mod csv;
mod digest;
mod table;
mod words;

pub use digest::Digest;
pub use table::Table;
pub use words::{
    closest_word, count, identifiers, indent, milliseconds, one_line, percent, printable, printed,
    shorten, thousands, time, unknown,
};
