//! Reading a table that a spreadsheet has saved.

use csv::{ReaderBuilder, Trim};
use reversi_arena::error::{Error, Result};

/// A row that is not empty.
pub(crate) struct Row {
    /// From 1.
    pub(crate) line: u64,
    pub(crate) cells: Vec<String>,
}

/// The rows of a CSV file. Where a comma is the decimal mark, spreadsheets part cells otherwise.
pub(crate) fn rows(text: &str) -> Result<Vec<Row>> {
    let mut unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let delimiter = unquoted.find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);

    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record.map_err(Error::input)?;
        if record.iter().any(|cell| !cell.is_empty()) {
            let line = record.position().map_or(0, csv::Position::line);
            rows.push(Row { line, cells: record.iter().map(str::to_owned).collect() });
        }
    }
    Ok(rows)
}
