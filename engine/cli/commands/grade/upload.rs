//! Writes the `--gradebook` file, called the *upload*: a copy of the roster with the marks from
//! this run and from earlier runs filled in.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use reversi::system::files::{self, SOURCE_LIMIT};
use reversi::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Digest};
use serde::{Deserialize, Serialize};

use super::history::{CellContext, CellHistory, Decision, MarkStatus};
use super::overwrite_risk::OverwriteRisk;
use super::receipt::{self, MarkingSetup, Receipt};
use crate::commands::terminal::{note, warn};
use crate::grading::roster::{Matching, Person, Roster};

const FLAG: &str = "--gradebook";

/// The mark status of each student who was graded in this run, by row index in the roster.
pub(super) type Statuses = HashMap<usize, MarkStatus>;

/// The data that the `--gradebook` file's receipt stores for the next run.
#[derive(Clone, Default, Serialize, Deserialize)]
struct UploadHistory {
    /// A hash of the roster file's contents and modification time.
    export: String,
    /// The history of each student's cell, by [`Person::key`].
    histories: BTreeMap<String, CellHistory>,
}

pub(super) struct GradebookUpload<'a> {
    receipt: Receipt<'a, UploadHistory>,
    column: usize,
    export: String,
    /// The history from earlier runs that filled the same gradebook column.
    earlier: UploadHistory,
    /// Whether `--force` was given, so that even an unchanged mark overwrites the roster's cell.
    is_forced: bool,
    /// The marks carried over from the existing `--gradebook` file, by row index in the roster.
    carried: HashMap<usize, String>,
}

impl<'a> GradebookUpload<'a> {
    /// Prepares to write the marks into `column` of the file at `path`. `export` is the path of the
    /// roster.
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
        // Hash the file's time too: a new export has the same bytes as the old one if the
        // instructor changed a mark back by hand.
        let saved = export.metadata().and_then(|it| it.modified()).ok();
        let bytes = export.is_file().then(|| files::sha256(export).ok());
        let export = Digest::of(format!("{saved:?} {bytes:?}"));
        Self { receipt, column, export, earlier, is_forced, carried: HashMap::new() }
    }

    /// Carries over the marks in the existing `--gradebook` file. Fails if overwriting that file
    /// would lose any mark.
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
        let filled = filled.and_then(|heading| old.column_headed(heading));
        let columns = filled.map_or_else(|| old.assignments(), |column| vec![column]);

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
                        // If the receipt has no history for the student, take the old file's mark
                        // as the last mark earned.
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

    /// Returns a `cell` of the existing `--gradebook` file if `grade` wrote that mark, or `None` if
    /// the value was only copied from the roster.
    fn written_mark(&self, person: &Person, cell: Option<String>) -> Option<String> {
        let stored = self.receipt.earlier.as_ref();
        let history = stored.and_then(|it| it.details.histories.get(&person.key));
        cell.filter(|cell| history.is_none_or(|it| it.copied.as_ref() != Some(cell)))
    }

    /// The student's last mark from earlier runs, or else whether the student handed anything in.
    pub(super) fn earned(&self, person: &Person) -> MarkStatus {
        match (self.carried.get(&person.row), self.earlier.histories.get(&person.key)) {
            (Some(mark), _) => MarkStatus::Mark(mark.clone()),
            (None, history) => history.map(|it| it.earned.clone()).unwrap_or_default(),
        }
    }

    /// Whether the `--gradebook` file will have a mark for a student who is not graded in this run.
    pub(super) fn has_mark(&self, roster: &Roster, person: &Person) -> bool {
        self.carried.contains_key(&person.row) || roster.mark(person.row, self.column).is_some()
    }

    pub(super) fn risk(&self, roster: &Roster, statuses: &Statuses) -> OverwriteRisk {
        let setup_differs = !self.receipt.is_compatible();
        let mut risk = OverwriteRisk { setup_differs, ..OverwriteRisk::default() };
        for person in roster.people() {
            let MarkStatus::Mark(earned) = self.earned(&person) else { continue };
            match statuses.get(&person.row) {
                Some(status) => {
                    risk.loses_results |=
                        (setup_differs || *status != MarkStatus::NoMark) && earned != "0";
                }
                None => risk.has_others = true,
            }
        }
        risk
    }

    pub(super) fn write(&self, roster: &Roster, mut statuses: Statuses) -> Result<()> {
        let mut details = UploadHistory { export: self.export.clone(), histories: BTreeMap::new() };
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
                Decision::Write(mark) => {
                    replaced += u64::from(in_roster.is_some_and(|in_roster| in_roster != mark));
                    cells.insert(person.row, mark);
                }
                Decision::KeepEdited => overruled.push(person.label.as_str()),
                Decision::Skip => {}
            }
            details.histories.insert(person.key.clone(), history);
        }

        let (path, count) = (self.receipt.output, text::count(cells.len() as u64, "mark"));
        let filled = roster.filled(self.column, cells);
        self.receipt.rewrite(|| output::write_atomic(path, filled).map(|()| Some(details)))?;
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
