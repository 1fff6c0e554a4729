//! Writes the `--csv` file, which has one row for each student. Rows that earlier runs wrote for
//! other students are preserved.

use std::collections::HashMap;
use std::path::Path;

use reversi::system::files;
use reversi_arena::error::Result;

use super::earlier::{self, PastStudent};
use super::overwrite_risk::OverwriteRisk;
use super::receipt::{self, MarkingSetup, Receipt};
use super::tables;
use crate::class::Class;
use crate::commands::csv;
use crate::commands::terminal::note;
use crate::grading::row::StudentRow;
use reversi_arena::course::MarkingScheme;

const FLAG: &str = "--csv";
const SIZE_LIMIT: usize = 256 << 20;
/// The text that introduces a student's previous mark in the note, when this run gives no mark.
/// Later runs search the CSV for this text, so it must not change.
const EARLIER_MARK: &str = "; the earlier mark was ";

pub(super) struct MarksCsv<'a> {
    receipt: Receipt<'a, ()>,
    /// The rows already in the file. The instructor may have edited them in a spreadsheet.
    old: OldRows,
    /// The student in each of the `old` rows.
    pub(super) listed: Vec<PastStudent>,
}

#[derive(Default)]
struct OldRows {
    headings: Vec<String>,
    rows: Vec<::csv::StringRecord>,
}

impl OldRows {
    fn read(text: &str, delimiter: u8) -> Option<Self> {
        let mut builder = ::csv::ReaderBuilder::new();
        let mut reader = builder.delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
        let headings: Vec<_> = reader.headers().ok()?.iter().map(String::from).collect();
        if !["student", "status"].iter().all(|&own| headings.iter().any(|it| it == own)) {
            return None;
        }
        let mut rows = reader.records().collect::<Result<Vec<_>, _>>().ok()?;
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        Some(Self { headings, rows })
    }

    fn cell(&self, row: usize, heading: &str) -> &str {
        let column = self.headings.iter().position(|it| it == heading);
        column.and_then(|column| self.rows[row].get(column)).unwrap_or_default()
    }

    /// The most recent mark in an old row, from the `mark` column or else from the note.
    fn mark(&self, row: usize) -> Option<&str> {
        let noted = self.cell(row, "note").rsplit_once(EARLIER_MARK).map(|(_, mark)| mark);
        Some(self.cell(row, "mark")).filter(|it| !it.is_empty()).or(noted)
    }
}

impl<'a> MarksCsv<'a> {
    pub(super) fn open(path: &'a Path, conditions: &MarkingSetup) -> Result<Self> {
        let (receipt, mut old) = (Receipt::of(path, conditions), OldRows::default());
        if receipt.has_output() {
            let text = files::read_text(path, SIZE_LIMIT)?;
            match b",;\t".iter().find_map(|&delimiter| OldRows::read(&text, delimiter)) {
                Some(rows) => old = rows,
                None => receipt::refuse_to_overwrite(path, &text, FLAG)?,
            }
        }
        let listed = |row| PastStudent {
            name: old.cell(row, "student").into(),
            id: old.cell(row, "id").into(),
        };
        Ok(Self { receipt, listed: (0..old.rows.len()).map(listed).collect(), old })
    }

    pub(super) fn check(&self, class: &Class) -> Result<()> {
        self.receipt.check_others(&earlier::others(&self.listed, class), FLAG)
    }

    pub(super) fn risk(&self, class: &Class, rows: &[StudentRow]) -> OverwriteRisk {
        let successors = earlier::successors(&self.listed, class);
        let played = |row| {
            self.old.cell(row, "status") != "error"
                || self.old.mark(row).is_some_and(|it| it != "0")
        };
        OverwriteRisk::of_list(&successors, played, rows, !self.receipt.is_compatible())
    }

    /// Merges `rows` into the CSV file. `rows` must cover the whole `class`.
    pub(super) fn write(
        &self,
        class: &Class,
        rows: &[StudentRow],
        scheme: Option<&MarkingScheme>,
    ) -> Result<()> {
        let successors = earlier::successors(&self.listed, class);
        let old = &self.old;
        let replaced: HashMap<_, _> = successors.iter().copied().zip(0..).collect();
        let own = tables::csv_headings(scheme);
        // Preserve any columns that the instructor added, including columns without a heading.
        let is_added =
            |heading: &String| !own.contains(heading) && !heading.starts_with(tables::SCORE_PREFIX);
        let added: Vec<_> = old.headings.iter().enumerate().filter(|it| is_added(it.1)).collect();
        let headings: Vec<_> = own.iter().chain(added.iter().map(|it| it.1)).collect();
        let added_cells = |row: Option<usize>| {
            let cell = move |column| row.and_then(|row| old.rows[row].get(column));
            added.iter().map(move |&(column, _)| cell(column).unwrap_or_default().to_owned())
        };

        let new = |row: &StudentRow| {
            let before = replaced.get(&Some(row.student)).copied();
            let mut cells = tables::csv_cells(row);
            cells.resize(own.len(), String::new());
            cells.extend(added_cells(before));
            if let Some(mark) = row.no_mark().and(before).and_then(|it| old.mark(it))
                && let Some(note) = own.iter().position(|it| it == "note")
            {
                cells[note].extend([EARLIER_MARK, mark]);
            }
            cells
        };
        let mut all: Vec<_> = rows.iter().map(new).collect();
        let carried = (0..old.rows.len()).filter(|&row| successors[row].is_none());
        all.extend(carried.map(|row| {
            own.iter().map(|it| old.cell(row, it).into()).chain(added_cells(Some(row))).collect()
        }));
        let others = earlier::others(&self.listed, class);
        if !others.is_empty() {
            all.sort_by_cached_key(|cells| cells[0].to_lowercase());
        }

        let path = self.receipt.output;
        self.receipt.rewrite(|| csv::write(path, headings, all).map(Some))?;
        if !others.is_empty() {
            let (path, others) = (path.display(), receipt::list(&others));
            note(format!("note: {path} still has the rows that earlier runs wrote for {others}"));
        }
        Ok(())
    }
}
