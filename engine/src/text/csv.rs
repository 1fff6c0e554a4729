//! CSV files that a spreadsheet reads as they were meant.

use std::path::Path;
use std::{fs, io};

use super::printable;
use crate::{Error, Result};

/// Users' text as a cell. One that a spreadsheet would take for a formula gets a leading `'`.
pub(crate) fn text(text: &str) -> String {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t');
    if formula { format!("'{text}") } else { text.into_owned() }
}

/// A figure with one decimal, or an empty cell.
pub(crate) fn figure(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| format!("{value:.1}"))
}

pub(crate) fn write<const N: usize>(
    path: &Path,
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut writer = ::csv::Writer::from_writer(fs::File::create(path)?);
        writer.write_record(header)?;
        rows.into_iter().try_for_each(|row| writer.write_record(row))?;
        writer.flush()
    };
    write().map_err(|error| Error::writing(path, &error))
}
