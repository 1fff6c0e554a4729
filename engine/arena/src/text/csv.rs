//! Reading a table that a spreadsheet has saved.

use csv::{Position, ReaderBuilder, Trim};

/// A row that is not empty.
pub struct Row {
    /// From 1.
    pub line: u64,
    /// Trimmed.
    pub cells: Vec<String>,
}

/// The rows of a CSV file. Where a comma is the decimal mark, spreadsheets part cells otherwise.
pub fn rows(text: &str) -> impl Iterator<Item = Row> {
    let mut unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let delimiter = unquoted.find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Rows of any length, from text in memory, leave nothing to fail.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| Row {
        line: record.position().map_or(0, Position::line),
        cells: record.iter().map(str::to_owned).collect(),
    })
}
