//! The record: a header, and then a line of JSON for each game, in any order.

mod header;
mod line;
mod reader;
mod seen;
mod writer;

pub(crate) use header::{Header, Kind};
pub(crate) use reader::{Merged, Reader};
pub(crate) use seen::Seen;
pub use writer::Existing;
pub(crate) use writer::Writer;
