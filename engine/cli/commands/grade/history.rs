//! Whose mark goes into a student's cell of the upload: ours, or the roster's.
//!
//! In the gradebook, the instructor may have settled an appeal or taken off points for lateness. So
//! a filled cell gives way only to a mark that is new.

use serde::{Deserialize, Serialize};

/// What a run has for one of the roster's students.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Finding {
    #[default]
    NoSubmission,
    NoMark,
    Mark(String),
}

/// What is remembered of one student's cell, whatever becomes of the rubric and the limits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    /// The last mark that the student earned, or else whether they have handed anything in.
    pub(super) earned: Finding,
    /// The roster's cell, if the upload has that and not a mark of ours.
    pub(super) copied: Option<String>,
}

/// What else decides a cell.
pub(super) struct Facts<'a> {
    /// The roster's cell.
    pub(super) held: Option<&'a String>,
    /// The earlier upload's mark.
    pub(super) carried: Option<&'a String>,
    /// Whether the roster is the very file that the last run read, so that nobody has changed a mark.
    pub(super) is_same_export: bool,
    pub(super) is_forced: bool,
}

/// What becomes of a cell.
pub(super) enum Entry {
    /// This mark goes in.
    Ours(String),
    /// The roster has another mark than the student last earned, and that stays.
    Overruled,
    /// There is no mark to enter.
    Untouched,
}

impl History {
    /// Settles the cell, and remembers what a later run needs.
    pub(super) fn enter(&mut self, finding: Finding, facts: &Facts) -> Entry {
        let entry = self.entry(&finding, facts);
        self.copied = facts.held.filter(|_| !matches!(entry, Entry::Ours(_))).cloned();
        if matches!(finding, Finding::Mark(_)) || self.earned == Finding::NoSubmission {
            self.earned = finding;
        }
        entry
    }

    fn entry(&self, finding: &Finding, facts: &Facts) -> Entry {
        // The same run again writes the same upload.
        let is_repeat = facts.is_same_export && self.copied.is_none();
        let old_mark = match finding {
            Finding::Mark(mark) if *finding != self.earned || facts.is_forced || is_repeat => {
                return Entry::Ours(mark.clone());
            }
            Finding::Mark(mark) => Some(mark),
            // An earlier 0 would pass for the mark of the work that could not be graded.
            Finding::NoMark => facts.carried.filter(|it| *it != "0"),
            Finding::NoSubmission => facts.carried,
        };
        match (old_mark, facts.held, &self.earned) {
            (Some(mark), held, _) if held.is_none_or(|it| it == mark) => Entry::Ours(mark.clone()),
            (Some(_), ..) => Entry::Overruled,
            (None, Some(held), Finding::Mark(earned)) if held != earned => Entry::Overruled,
            (None, ..) => Entry::Untouched,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The upload's cell after some runs. Each has its finding, and the cell in its roster: `same`
    /// if that is the last run's file.
    fn cell_after(runs: &[(&str, &str)]) -> String {
        let (mut history, mut held, mut carried) = (History::default(), None, None);
        for &(finding, cell) in runs {
            let finding = match finding {
                "absent" => Finding::NoSubmission,
                "no mark" => Finding::NoMark,
                mark => Finding::Mark(mark.into()),
            };
            let is_same_export = cell == "same";
            if !is_same_export {
                held = (!cell.is_empty()).then(|| cell.to_owned());
            }
            let facts = Facts {
                held: held.as_ref(),
                carried: carried.as_ref(),
                is_same_export,
                is_forced: false,
            };
            carried = match history.enter(finding, &facts) {
                Entry::Ours(mark) => Some(mark),
                Entry::Overruled | Entry::Untouched => None,
            };
        }
        carried.or(held).unwrap_or_default()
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
