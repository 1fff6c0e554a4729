//! Edits individual cells of a CSV file while leaving every other byte of the file unchanged.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use reversi_text::Encoding;

pub(super) struct Sheet {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    delimiter: u8,
    pub(super) rows: Vec<Vec<CsvCell>>,
}

pub(super) struct CsvCell {
    /// The cell's decoded text, without surrounding whitespace.
    pub(super) text: String,
    /// The cell's byte range in the file, including any quotes.
    span: Range<usize>,
}

impl Sheet {
    /// Parses a CSV file. `encoding` must not be UTF-16, because the parser assumes that a
    /// delimiter or quote byte is never part of another character.
    pub(super) fn new(bytes: Vec<u8>, encoding: &'static Encoding, delimiter: u8) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let (mut field, mut length, mut start, mut end) = (vec![0; bytes.len() + 1], 0, 0, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[end..], &mut field[length..]);
            (end, length) = (end + read, length + written);
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => break,
            };
            let text = encoding.decode_without_bom_handling(&field[..length]).0.trim().to_owned();
            // The bytes consumed may start with the rest of the previous line ending, and they end
            // with a delimiter or line break. Neither belongs to the cell's span.
            let last = end - usize::from(read > 0);
            let skipped = bytes[start..last].iter().take_while(|it| b"\r\n".contains(it)).count();
            row.push(CsvCell { text, span: start + skipped..last });
            (start, length) = (end, 0);
            if record_end {
                rows.push(std::mem::take(&mut row));
            }
        }
        Self { bytes, encoding, delimiter, rows }
    }

    /// The text of a cell, or "" if the row has too few cells.
    pub(super) fn text(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| &cell.text)
    }

    /// The bytes of the file with `marks` entered in `column`. `marks` is keyed by row index. A
    /// mark gets a decimal comma if most decimal numbers in the file have one.
    pub(super) fn with_marks(&self, column: usize, marks: BTreeMap<usize, String>) -> Vec<u8> {
        let cells = self.rows.iter().flatten();
        let count = |point| cells.clone().filter(|cell| is_decimal(&cell.text, point)).count();
        let point = if count(',') > count('.') { "," } else { "." };
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (row, mark) in marks {
            let cells = &self.rows[row];
            let end = cells.last().map_or(done, |cell| cell.span.end);
            let span = cells.get(column).map_or(end..end, |cell| cell.span.clone());
            bytes.extend(&self.bytes[done..span.start]);
            bytes.extend(vec![self.delimiter; (column + 1).saturating_sub(cells.len())]);
            let mut text =
                if mark.parse::<f64>().is_ok() { mark.replace('.', point) } else { mark };
            if text.contains([char::from(self.delimiter), '"', '\r', '\n']) {
                text = format!("\"{}\"", text.replace('"', "\"\""));
            }
            bytes.extend(&*self.encoding.encode(&text).0);
            done = span.end;
        }
        [&bytes, &self.bytes[done..]].concat()
    }
}

/// Whether `text` is a number with `point` as its decimal separator. At most two digits may follow,
/// because with three digits `point` could be a thousands separator.
fn is_decimal(text: &str, point: char) -> bool {
    text.split_once(point).is_some_and(|(whole, part)| {
        part.len() <= 2 && [whole, part].iter().all(|digits| digits.parse::<u64>().is_ok())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_given_cells_change() {
        for (delimiter, before, after) in [
            (
                b',',
                "a,b,c\r\n\"x, y\",\"1\",\" z\"\r\n\r\nw,,\r\n",
                "a,b,c\r\n\"x, y\",2.5,\" z\"\r\n\r\nw,3,\r\n",
            ),
            (b',', "\u{feff}a,b\nx,\nw,", "\u{feff}a,b\nx,2.5\nw,3"),
            (b',', "a,b,c\nx,,1.00\nw,,\"2,3\"", "a,b,c\nx,2.5,1.00\nw,3,\"2,3\""),
            (b',', "a,b\rx\rw,old", "a,b\rx,2.5\rw,3"),
            (b';', "a;b;c\nx;;10,00\nw;\"\n\";", "a;b;c\nx;2,5;10,00\nw;3;"),
            (b',', "a,b,c\nx,,\"1,5\"\nw", "a,b,c\nx,\"2,5\",\"1,5\"\nw,3"),
        ] {
            let sheet =
                Sheet::new(before.into(), reversi_text::encoding_of(before.as_bytes()), delimiter);
            assert_eq!(sheet.text(0, 0), "a");
            assert_eq!(
                sheet.with_marks(1, [(1, "2.5".into()), (2, "3".into())].into()),
                after.as_bytes(),
                "{before:?}"
            );
        }
    }
}
