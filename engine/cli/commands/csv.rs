//! CSV files that a spreadsheet reads as they were meant.

use std::path::Path;

use reversi::system::output::write_whole;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::printable;

/// Users' text as a cell. One that a spreadsheet would take for a formula gets a leading `'`.
pub(super) fn text(text: &str) -> String {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t');
    if formula { format!("'{text}") } else { text.into_owned() }
}

/// A figure with one decimal, or an empty cell.
pub(super) fn figure(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| format!("{value:.1}"))
}

pub(super) fn write(
    path: &Path,
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> Result<()> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(header).map_err(Error::system)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(Error::system)?;
    let bytes = writer.into_inner().map_err(Error::system)?;
    // Excel takes a file for UTF-8 only by this mark. Scripts stumble over it, so ASCII goes without.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    write_whole(path, [mark.as_bytes(), &bytes].concat())
}
