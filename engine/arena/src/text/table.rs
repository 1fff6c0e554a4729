//! Plain-text tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use super::words::one_line;

/// A text table without borders. Numbers are aligned to the right, and words to the left.
pub struct Table(comfy_table::Table);

impl Table {
    /// Creates a table with these headings. `words` lists the indices of the left-aligned columns.
    pub fn new<H: AsRef<str>>(header: impl IntoIterator<Item = H>, words: &[usize]) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(header.into_iter().map(|title| one_line(title.as_ref())));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if !words.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Self(table)
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.add_row(cells.into_iter().map(|cell| one_line(&cell)));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}
