//! Writes CSV files that spreadsheet programs open correctly and safely.

use std::path::Path;

use reversi::system::output::write_atomic;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::printable;

/// Turns text from users into a cell. Text that a spreadsheet would run as a formula gets a leading
/// `'`.
pub(super) fn text(text: &str) -> String {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t');
    if formula { format!("'{text}") } else { text.into_owned() }
}

/// Formats a number with one decimal place. `None` gives an empty cell.
pub(super) fn figure(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| format!("{value:.1}"))
}

/// Writes a CSV file atomically: an existing file is replaced completely or not at all.
pub(super) fn write(
    path: &Path,
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> Result<()> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(header).map_err(Error::system)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(Error::system)?;
    let bytes = writer.into_inner().map_err(Error::system)?;
    // Excel reads a file as UTF-8 only if the file starts with a byte-order mark. That mark
    // confuses scripts, so a file of plain ASCII is written without the mark.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    write_atomic(path, [mark.as_bytes(), &bytes].concat())
}
