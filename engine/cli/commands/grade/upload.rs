//! `--gradebook`: the roster with the marks of this run and of earlier ones.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use reversi::system::files::{self, SOURCE_LIMIT};
use reversi::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Digest};
use serde::{Deserialize, Serialize};

use super::history::{CellContext, CellDecision, CellHistory, MarkStatus};
use super::overwrite_risk::OverwriteRisk;
use super::receipt::{self, MarkingSetup, Receipt};
use crate::commands::terminal::{note, warn};
use crate::grading::roster::{Matching, Person, Roster};
use crate::grading::row::StudentRow;

const FLAG: &str = "--gradebook";

/// What the receipt remembers.
#[derive(Clone, Default, Serialize, Deserialize)]
struct UploadHistory {
    /// What identifies the roster's file.
    export: String,
    /// By the keys of the roster's students.
    histories: BTreeMap<String, CellHistory>,
}

pub(super) struct GradebookUpload<'a> {
    receipt: Receipt<'a, UploadHistory>,
    column: usize,
    export: String,
    /// What earlier runs into this column have left.
    earlier: UploadHistory,
    /// Whether a mark that has not changed still overwrites the roster's cell.
    is_forced: bool,
    /// The earlier upload's marks, by the roster's rows.
    carried: HashMap<usize, String>,
}

impl<'a> GradebookUpload<'a> {
    /// `export` is the roster's file.
    pub(super) fn new(
        (path, column): (&'a Path, usize),
        export: &Path,
        conditions: &MarkingSetup,
        is_forced: bool,
    ) -> Self {
        let receipt = Receipt::<UploadHistory>::of(path, conditions);
        let stored =
            receipt.earlier.as_ref().filter(|it| it.conditions.column == conditions.column);
        let earlier = stored.map(|it| it.details.clone()).unwrap_or_default();
        // A fresh export may have the old one's bytes, if a mark was set back by hand.
        let saved = export.metadata().and_then(|it| it.modified()).ok();
        let bytes = export.is_file().then(|| files::sha256(export).ok());
        let export = Digest::of(format!("{saved:?} {bytes:?}"));
        Self { receipt, column, export, earlier, is_forced, carried: HashMap::new() }
    }

    /// Takes over the marks of the file that is there, or refuses if some would be lost.
    pub(super) fn carry_over(&mut self, roster: &Roster, matching: &Matching) -> Result<()> {
        if !self.receipt.has_output() {
            return Ok(());
        }
        let path = self.receipt.output;
        let bytes = files::read_bytes(path, SOURCE_LIMIT)?;
        let Some(old) = Roster::parse(&bytes) else {
            return receipt::refuse_to_overwrite(path, &reversi_text::decode(&bytes), FLAG);
        };
        let rows: HashMap<_, _> = roster.people().into_iter().map(|it| (it.key, it.row)).collect();
        let graded: HashSet<_> = matching.rows.values().flatten().collect();
        let filled = self.receipt.earlier.as_ref().and_then(|it| it.conditions.column.as_deref());
        let columns = filled
            .and_then(|it| old.column_headed(it))
            .map_or_else(|| old.assignments(), |it| vec![it]);

        let (people, mut lost) = (old.people(), BTreeSet::new());
        for old_column in columns {
            let column = roster.column_headed(old.heading(old_column));
            for person in &people {
                let Some(mark) = self.written_mark(person, old.mark(person.row, old_column)) else {
                    continue;
                };
                let row = rows.get(&person.key).copied();
                let in_roster = row.zip(column).and_then(|(row, column)| roster.mark(row, column));
                let is_safe = match row {
                    None => false,
                    Some(_) if column != Some(self.column) => in_roster.is_some(),
                    Some(row) if self.receipt.is_compatible() => {
                        self.carried.insert(row, mark);
                        true
                    }
                    Some(row) => {
                        // Without a receipt, the old upload alone tells what was earned.
                        let history =
                            CellHistory { earned: MarkStatus::Mark(mark.clone()), copied: None };
                        self.earlier.histories.entry(person.key.clone()).or_insert(history);
                        graded.contains(&row) || in_roster == Some(mark)
                    }
                };
                if !is_safe {
                    lost.insert(person.label.as_str());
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
             give {FLAG} a different file name, or delete those students' rows from the file",
            path.display(),
            receipt::list(&lost)
        )))
    }

    /// The mark in a cell of the earlier upload. What came from its roster is none.
    fn written_mark(&self, person: &Person, cell: Option<String>) -> Option<String> {
        let stored = self.receipt.earlier.as_ref();
        let history = stored.and_then(|it| it.details.histories.get(&person.key));
        cell.filter(|cell| history.is_none_or(|it| it.copied.as_ref() != Some(cell)))
    }

    /// What earlier runs found of a student.
    pub(super) fn earned(&self, person: &Person) -> MarkStatus {
        match (self.carried.get(&person.row), self.earlier.histories.get(&person.key)) {
            (Some(mark), _) => MarkStatus::Mark(mark.clone()),
            (None, history) => history.map(|it| it.earned.clone()).unwrap_or_default(),
        }
    }

    /// Whether the upload has a mark for a student whom this run does not grade.
    pub(super) fn has_mark(&self, roster: &Roster, person: &Person) -> bool {
        self.carried.contains_key(&person.row) || roster.mark(person.row, self.column).is_some()
    }

    pub(super) fn risk(
        &self,
        roster: &Roster,
        matching: &Matching,
        rows: &[StudentRow],
    ) -> OverwriteRisk {
        let statuses = statuses(matching, rows);
        let mut overwrite_risk = OverwriteRisk {
            setup_differs: !self.receipt.is_compatible(),
            ..OverwriteRisk::default()
        };
        for person in roster.people() {
            let MarkStatus::Mark(earned) = self.earned(&person) else { continue };
            match statuses.get(&person.row) {
                Some(status) => {
                    overwrite_risk.loses_results |= (overwrite_risk.setup_differs
                        || *status != MarkStatus::NoMark)
                        && earned != "0";
                }
                None => overwrite_risk.has_others = true,
            }
        }
        overwrite_risk
    }

    pub(super) fn write(
        &self,
        roster: &Roster,
        matching: &Matching,
        rows: &[StudentRow],
    ) -> Result<()> {
        let mut statuses = statuses(matching, rows);
        let mut remembered =
            UploadHistory { export: self.export.clone(), histories: BTreeMap::new() };
        let (mut cells, mut replaced, mut overruled) = (BTreeMap::new(), 0, Vec::new());
        let people = roster.people();
        for person in &people {
            let in_roster = roster.mark(person.row, self.column);
            let context = CellContext {
                in_roster: in_roster.as_ref(),
                carried: self.carried.get(&person.row),
                is_same_export: self.earlier.export == self.export,
                is_forced: self.is_forced,
            };
            let mut history = self.earlier.histories.get(&person.key).cloned().unwrap_or_default();
            match history.enter(statuses.remove(&person.row).unwrap_or_default(), &context) {
                CellDecision::Write(mark) => {
                    replaced += u64::from(in_roster.is_some_and(|in_roster| in_roster != mark));
                    cells.insert(person.row, mark);
                }
                CellDecision::KeepEdited => overruled.push(person.label.as_str()),
                CellDecision::Skip => {}
            }
            remembered.histories.insert(person.key.clone(), history);
        }

        let (path, count) = (self.receipt.output, text::count(cells.len() as u64, "mark"));
        let filled = roster.filled(self.column, cells);
        self.receipt.rewrite(|| output::write_whole(path, filled).map(|()| Some(remembered)))?;
        let changes = match replaced {
            0 => String::new(),
            _ => format!(", and changes {} that the roster had", text::count(replaced, "mark")),
        };
        let heading = text::one_line(roster.heading(self.column));
        note(format!("note: {} has {count} under `{heading}`{changes}", path.display()));
        if !overruled.is_empty() {
            warn(format!(
                "marks were changed in the gradebook after an earlier run, and are left as they \
                 are, for {}. To replace those marks, grade the students' work with --force",
                receipt::list(&overruled)
            ));
        }
        Ok(())
    }
}

/// What this run has for those who handed something in, by the roster's rows.
fn statuses(matching: &Matching, rows: &[StudentRow]) -> HashMap<usize, MarkStatus> {
    let mut statuses = HashMap::new();
    for row in rows {
        let status = row.mark.map_or(MarkStatus::NoMark, |mark| MarkStatus::Mark(mark.to_string()));
        let lines = matching.rows.get(row.student).into_iter().flatten();
        statuses.extend(lines.map(|&line| (line, status.clone())));
    }
    statuses
}
