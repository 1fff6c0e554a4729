//! `--gradebook`: the roster with the marks of this run and of earlier ones.
//!
//! A mark that is only carried over never overwrites a filled cell of the roster, where the
//! instructor may have settled an appeal or taken off points for lateness.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use serde::{Deserialize, Serialize};

use super::receipt::{self, Conditions, Receipt};
use crate::cli::terminal::{note, warn};
use crate::grading::roster::{Matching, Person, Roster};
use crate::grading::row::Row;
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::output;

const FLAG: &str = "--gradebook";

/// What is remembered of one student's cell.
#[derive(Clone, Default, Serialize, Deserialize)]
struct History {
    /// The last mark that `grade` gave.
    mark: Option<String>,
    /// What that mark was meant to replace: older marks, and what the roster had then.
    superseded: BTreeSet<String>,
    /// The roster's cell, if the upload has that in place of a mark.
    copied: Option<String>,
}

/// By the keys of the roster's students.
type Histories = BTreeMap<String, History>;

/// What this run has for one of the roster's students.
enum Finding {
    Mark(String),
    NoMark,
    NoSubmission,
}

pub(super) struct Upload<'a> {
    receipt: Receipt<'a, Histories>,
    column: usize,
    /// Whether a mark that has not changed still overwrites the roster's cell.
    is_forced: bool,
    /// The earlier upload's marks, by the roster's rows.
    pub(super) carried: HashMap<usize, String>,
}

impl<'a> Upload<'a> {
    pub(super) fn new(
        path: &'a Path,
        column: usize,
        conditions: &Conditions,
        is_forced: bool,
    ) -> Self {
        Self { receipt: Receipt::of(path, conditions), column, is_forced, carried: HashMap::new() }
    }

    /// Takes over the marks of the file that is there, or refuses if some would be lost.
    pub(super) fn carry_over(&mut self, roster: &Roster, matching: &Matching) -> Result<()> {
        if !self.receipt.has_output() {
            return Ok(());
        }
        let path = self.receipt.output;
        let bytes = files::read_bytes(path, SOURCE_LIMIT)?;
        let Some(old) = Roster::parse(&bytes) else {
            return receipt::check_foreign(path, &reversi_text::decode(&bytes), FLAG);
        };
        let rows: HashMap<_, _> = roster.people().into_iter().map(|it| (it.key, it.row)).collect();
        let graded: HashSet<_> = matching.rows.values().flatten().collect();
        let filled = self.receipt.earlier.as_ref().and_then(|it| it.conditions.column.as_deref());
        let columns =
            filled.and_then(|it| old.headed(it)).map_or_else(|| old.assignments(), |it| vec![it]);

        let (people, mut lost) = (old.people(), BTreeSet::new());
        for old_column in columns {
            let column = roster.headed(old.heading(old_column));
            for person in &people {
                let Some(mark) = self.given(person, old.mark(person.row, old_column)) else {
                    continue;
                };
                let row = rows.get(&person.key).copied();
                let held = row.zip(column).and_then(|(row, column)| roster.mark(row, column));
                match row {
                    Some(_) if column != Some(self.column) && held.is_some() => {}
                    Some(row) if column == Some(self.column) && self.receipt.agrees() => {
                        self.carried.insert(row, mark);
                    }
                    Some(row)
                        if column == Some(self.column)
                            && (graded.contains(&row) || held == Some(mark)) => {}
                    _ => drop(lost.insert(person.label.as_str())),
                }
            }
        }
        let lost = Vec::from_iter(lost);
        self.receipt.check_others(&lost, FLAG)?;
        if lost.is_empty() {
            return Ok(());
        }
        Err(Error::input(format!(
            "{} has marks for students who are not in this roster: {}. Those marks would be lost: \
             give {FLAG} another name, or delete their rows from that file",
            path.display(),
            receipt::list(&lost)
        )))
    }

    fn history(&self, person: &Person) -> Option<&History> {
        self.receipt.earlier.as_ref()?.details.get(&person.key)
    }

    /// The mark that a cell of the earlier upload stands for. What came from its roster is none.
    fn given(&self, person: &Person, cell: Option<String>) -> Option<String> {
        match self.history(person) {
            Some(history) if cell.is_some() && cell == history.copied => history.mark.clone(),
            _ => cell,
        }
    }

    pub(super) fn write(&self, roster: &Roster, matching: &Matching, rows: &[Row]) -> Result<()> {
        let mut marks = HashMap::new();
        for row in rows {
            let lines = matching.rows.get(row.student).into_iter().flatten();
            marks.extend(lines.map(|&line| (line, row.mark)));
        }
        let (people, mut histories) = (roster.people(), Histories::new());
        let (mut cells, mut replaced, mut overruled) = (BTreeMap::new(), 0, Vec::new());
        for person in &people {
            let finding = match marks.get(&person.row) {
                Some(Some(mark)) => Finding::Mark(mark.to_string()),
                Some(None) => Finding::NoMark,
                None => Finding::NoSubmission,
            };
            let held = roster.mark(person.row, self.column);
            let mut history = self.history(person).cloned().unwrap_or_default();
            if self.is_forced || !self.receipt.agrees() {
                history.retire();
            }
            history.update(finding, self.carried.get(&person.row), held.as_ref());
            match (&history.mark, &history.copied) {
                (Some(mark), None) => {
                    replaced += usize::from(held.is_some_and(|held| held != *mark));
                    cells.insert(person.row, mark.clone());
                }
                (Some(mark), Some(held)) if mark != held => overruled.push(person.label.as_str()),
                _ => {}
            }
            histories.insert(person.key.clone(), history);
        }

        let (path, count) = (self.receipt.output, text::count(cells.len() as u64, "mark"));
        let filled = roster.filled(self.column, cells);
        self.receipt.rewrite(|| output::write_whole(path, filled).map(|()| Some(histories)))?;
        note(format!(
            "note: {} has {count} under `{}`, {replaced} in place of the roster's",
            path.display(),
            text::one_line(roster.heading(self.column))
        ));
        if !overruled.is_empty() {
            warn(format!(
                "the roster has other marks than an earlier run gave, and they stay, for {}. To \
                 replace them, grade those students' work with --force",
                receipt::list(&overruled)
            ));
        }
        Ok(())
    }
}

impl History {
    /// Makes the last mark an older one.
    fn retire(&mut self) {
        self.superseded.extend(self.mark.take());
    }

    /// `carried` is the earlier upload's mark, and `held` is the roster's cell. Afterwards the cell
    /// gets `mark`, unless there is none or `copied` is set.
    fn update(&mut self, finding: Finding, carried: Option<&String>, held: Option<&String>) {
        self.copied = held.cloned();
        let mark = match finding {
            Finding::Mark(mark) => {
                if self.mark.as_ref() != Some(&mark) {
                    self.retire();
                    self.superseded.extend(held.cloned());
                }
                // Anything else in the roster was entered there after this mark was first given.
                self.copied.take_if(|held| *held == mark || self.superseded.contains(held));
                Some(mark)
            }
            // An earlier 0 would pass for the mark of the work that could not be graded.
            Finding::NoMark => carried.filter(|it| *it != "0").cloned(),
            Finding::NoSubmission => carried.cloned(),
        };
        if self.mark != mark {
            self.retire();
        }
        self.mark = mark;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The upload's cell after some runs. Each has its finding, and the cell in its roster.
    fn cell_after(runs: &[(&str, &str)]) -> String {
        let mut history = History::default();
        for &(finding, held) in runs {
            let finding = match finding {
                "absent" => Finding::NoSubmission,
                "no mark" => Finding::NoMark,
                mark => Finding::Mark(mark.into()),
            };
            let (carried, held) = (history.mark.clone(), (!held.is_empty()).then(|| held.into()));
            history.update(finding, carried.as_ref(), held.as_ref());
        }
        history.copied.or(history.mark).unwrap_or_default()
    }

    #[test]
    fn a_new_mark_replaces_the_rosters_and_a_carried_one_only_fills_an_empty_cell() {
        for (runs, cell) in [
            (&[("9", "3")][..], "9"),
            (&[("9", "3"), ("9", "3")], "9"),
            (&[("9", ""), ("absent", "")], "9"),
            (&[("9", ""), ("absent", "7")], "7"),
            (&[("9", ""), ("9", "7"), ("9", "7")], "7"),
            (&[("9", ""), ("9", "7"), ("8", "7")], "8"),
            // The second run had an old export, and the third a fresh one.
            (&[("9", ""), ("5", ""), ("5", "9")], "5"),
            (&[("absent", "7"), ("absent", "")], ""),
            (&[("no mark", "")], ""),
            (&[("no mark", "7")], "7"),
            (&[("9", ""), ("no mark", "")], "9"),
            (&[("0", ""), ("no mark", "")], ""),
        ] {
            assert_eq!(cell_after(runs), cell, "{runs:?}");
        }
    }
}
