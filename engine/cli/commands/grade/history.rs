//! Decides whether a student's cell in the `--gradebook` file gets the mark that `grade` computed,
//! or keeps the mark that is already in the roster.
//!
//! The instructor may have changed a mark in the gradebook, after an appeal or for lateness. So a
//! filled cell is overwritten only when the student earns a different mark from last time.

use serde::{Deserialize, Serialize};

/// The outcome of a grading run for one student in the roster.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum MarkStatus {
    #[default]
    NoSubmission,
    NoMark,
    Mark(String),
}

/// The history of one student's gradebook cell. It is stored in the receipt, and survives changes
/// to the rubric and the limits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct CellHistory {
    /// The last mark that the student earned. If there has been no mark, this records whether the
    /// student has handed anything in.
    pub(super) earned: MarkStatus,
    /// The value that the last run copied unchanged from the roster, if that run wrote no mark.
    pub(super) copied: Option<String>,
}

/// The facts about the current run that decide a cell, in addition to the cell's history.
pub(super) struct CellContext<'a> {
    /// The mark that the roster already has in this cell.
    pub(super) in_roster: Option<&'a String>,
    /// The mark that an earlier run wrote into this cell of the `--gradebook` file.
    pub(super) carried: Option<&'a String>,
    /// Whether the roster is the same file that the last run read, in which case nobody can have
    /// edited a mark in between.
    pub(super) is_same_export: bool,
    pub(super) is_forced: bool,
}

/// The decision about one student's cell in the `--gradebook` file.
pub(super) enum Decision {
    /// Write this mark into the cell.
    Write(String),
    /// Keep the roster's mark, although it differs from the mark that the student last earned.
    KeepEdited,
    /// Leave the cell unchanged, because there is no mark to enter.
    Skip,
}

impl CellHistory {
    /// Decides what goes into the cell, and updates the history for later runs.
    pub(super) fn enter(&mut self, status: MarkStatus, context: &CellContext) -> Decision {
        let decision = self.decide(&status, context);
        self.copied =
            context.in_roster.filter(|_| !matches!(decision, Decision::Write(_))).cloned();
        if matches!(status, MarkStatus::Mark(_)) || self.earned == MarkStatus::NoSubmission {
            self.earned = status;
        }
        decision
    }

    fn decide(&self, status: &MarkStatus, context: &CellContext) -> Decision {
        // Repeating a run with the same roster file must produce the same gradebook file.
        let is_repeat = context.is_same_export && self.copied.is_none();
        let old_mark = match status {
            MarkStatus::Mark(mark) if *status != self.earned || context.is_forced || is_repeat => {
                return Decision::Write(mark.clone());
            }
            MarkStatus::Mark(mark) => Some(mark),
            // Do not carry over a 0, which would look like the mark for the ungraded new work.
            MarkStatus::NoMark => context.carried.filter(|it| *it != "0"),
            MarkStatus::NoSubmission => context.carried,
        };
        match (old_mark, context.in_roster, &self.earned) {
            (Some(mark), cell, _) if cell.is_none_or(|it| it == mark) => {
                Decision::Write(mark.clone())
            }
            (Some(_), ..) => Decision::KeepEdited,
            (None, Some(cell), MarkStatus::Mark(mark)) if cell != mark => Decision::KeepEdited,
            (None, ..) => Decision::Skip,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gradebook cell after a sequence of runs. Each run is a pair of the student's result and
    /// the roster's cell, where `same` means that the run reads the previous run's roster file.
    fn cell_after(runs: &[(&str, &str)]) -> String {
        let (mut history, mut in_roster, mut carried) = (CellHistory::default(), None, None);
        for &(status, cell) in runs {
            let status = match status {
                "absent" => MarkStatus::NoSubmission,
                "no mark" => MarkStatus::NoMark,
                mark => MarkStatus::Mark(mark.into()),
            };
            let is_same_export = cell == "same";
            if !is_same_export {
                in_roster = (!cell.is_empty()).then(|| cell.to_owned());
            }
            let context = CellContext {
                in_roster: in_roster.as_ref(),
                carried: carried.as_ref(),
                is_same_export,
                is_forced: false,
            };
            carried = match history.enter(status, &context) {
                Decision::Write(mark) => Some(mark),
                Decision::KeepEdited | Decision::Skip => None,
            };
        }
        carried.or(in_roster).unwrap_or_default()
    }

    #[test]
    fn a_new_mark_replaces_the_rosters_and_an_old_one_only_fills_an_empty_cell() {
        for (runs, cell) in [
            (&[("9", "3")][..], "9"),
            (&[("9", "3"), ("9", "same")], "9"),
            (&[("9", "3"), ("9", "3")], "3"),
            (&[("9", ""), ("absent", "")], "9"),
            (&[("9", ""), ("absent", "7")], "7"),
            (&[("9", ""), ("absent", "7"), ("9", "same")], "7"),
            (&[("9", ""), ("9", "7"), ("9", "same")], "7"),
            (&[("9", ""), ("9", "7"), ("8", "same")], "8"),
            (&[("9", ""), ("no mark", "7"), ("9", "7")], "7"),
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
