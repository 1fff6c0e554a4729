//! Text as users save it, and as it is safe to show.

pub(crate) mod csv;
mod lines;
pub(crate) mod paths;
mod table;
mod whole;
mod words;

pub(crate) use lines::{LINE_LIMIT, Lines, read_bytes, read_text};
pub(crate) use table::Table;
pub(crate) use whole::write_whole;
pub(crate) use words::{
    command_line, count, indent, near, one_line, percent, printable, printed, shorten, unknown,
};
