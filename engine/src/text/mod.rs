//! Text as users save it, and as it is safe to show.

pub(crate) mod csv;
mod lines;
mod table;
mod words;

pub(crate) use lines::{LINE_LIMIT, Lines, read_bytes, read_text};
pub(crate) use table::Table;
pub(crate) use words::{
    command_line, count, indent, near, one_line, percent, printable, shorten, unknown,
};
