//! Whose mark goes into a student's cell of the upload: ours, or the roster's.
//!
//! In the gradebook, the instructor may have settled an appeal or taken off points for lateness. So
//! a filled cell gives way only to a mark that is new.

use serde::{Deserialize, Serialize};

/// What a run has for one of the roster's students.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum MarkStatus {
    #[default]
    NoSubmission,
    NoMark,
    Mark(String),
}

/// What is remembered of one student's cell, whatever becomes of the rubric and the limits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct CellHistory {
    /// The last mark that the student earned, or else whether they have handed anything in.
    pub(super) earned: MarkStatus,
    /// The roster's cell, if the upload has that and not a mark of ours.
    pub(super) copied: Option<String>,
}

/// What else decides a cell.
pub(super) struct CellContext<'a> {
    /// The roster's cell.
    pub(super) in_roster: Option<&'a String>,
    /// The earlier upload's mark.
    pub(super) carried: Option<&'a String>,
    /// Whether the roster is the very file that the last run read, so that nobody has changed a mark.
    pub(super) is_same_export: bool,
    pub(super) is_forced: bool,
}

/// What becomes of a cell.
pub(super) enum CellDecision {
    /// This mark goes in.
    Write(String),
    /// The roster has another mark than the student last earned, and that stays.
    KeepEdited,
    /// There is no mark to enter.
    Skip,
}

impl CellHistory {
    /// Settles the cell, and remembers what a later run needs.
    pub(super) fn enter(&mut self, status: MarkStatus, context: &CellContext) -> CellDecision {
        let decision = self.decide(&status, context);
        self.copied =
            context.in_roster.filter(|_| !matches!(decision, CellDecision::Write(_))).cloned();
        if matches!(status, MarkStatus::Mark(_)) || self.earned == MarkStatus::NoSubmission {
            self.earned = status;
        }
        decision
    }

    fn decide(&self, status: &MarkStatus, context: &CellContext) -> CellDecision {
        // The same run again writes the same upload.
        let is_repeat = context.is_same_export && self.copied.is_none();
        let old_mark = match status {
            MarkStatus::Mark(mark) if *status != self.earned || context.is_forced || is_repeat => {
                return CellDecision::Write(mark.clone());
            }
            MarkStatus::Mark(mark) => Some(mark),
            // An earlier 0 would pass for the mark of the work that could not be graded.
            MarkStatus::NoMark => context.carried.filter(|it| *it != "0"),
            MarkStatus::NoSubmission => context.carried,
        };
        match (old_mark, context.in_roster, &self.earned) {
            (Some(mark), in_roster, _) if in_roster.is_none_or(|it| it == mark) => {
                CellDecision::Write(mark.clone())
            }
            (Some(_), ..) => CellDecision::KeepEdited,
            (None, Some(in_roster), MarkStatus::Mark(earned)) if in_roster != earned => {
                CellDecision::KeepEdited
            }
            (None, ..) => CellDecision::Skip,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The upload's cell after some runs. Each has its finding, and the cell in its roster: `same`
    /// if that is the last run's file.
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
                CellDecision::Write(mark) => Some(mark),
                CellDecision::KeepEdited | CellDecision::Skip => None,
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
