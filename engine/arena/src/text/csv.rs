//! Parses CSV files as spreadsheets save them.

use csv::{Position, ReaderBuilder, Trim};

/// A row of a CSV file that has at least one non-empty cell.
pub struct CsvRow {
    /// The row's line number in the file, counted from 1.
    pub line: u64,
    /// The row's cells, without surrounding whitespace.
    pub cells: Vec<String>,
}

/// The non-empty rows of a CSV file. The delimiter is the first unquoted comma, semicolon or tab,
/// because spreadsheets use semicolons in countries where the comma is the decimal mark.
pub fn rows(text: &str) -> impl Iterator<Item = CsvRow> {
    let mut unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let delimiter = unquoted.find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // `flatten` drops no errors: the text is in memory, and rows may have any number of cells.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| CsvRow {
        line: record.position().map_or(0, Position::line),
        cells: record.iter().map(str::to_owned).collect(),
    })
}
