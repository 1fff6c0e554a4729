//! What is held back when nobody could be graded, which is more likely the instructor's mistake.

use std::collections::HashSet;
use std::ptr;

use crate::grading::row::StudentRow;

/// What an output has of earlier runs, against a run in which no bot played.
#[derive(Clone, Copy, Default)]
pub(super) struct OverwriteRisk {
    /// Whether a 0 or an error would take the place of a better result.
    pub(super) loses_results: bool,
    /// Whether it has students whom this run does not grade.
    pub(super) has_others: bool,
    /// Whether it was written under another rubric, column, limits or options.
    pub(super) setup_differs: bool,
}

impl OverwriteRisk {
    /// For an output that lists students. `successors` has this run's student for each, and `played`
    /// tells whether the one at an index played its games.
    pub(super) fn of_list(
        successors: &[Option<&str>],
        played: impl Fn(usize) -> bool,
        rows: &[StudentRow],
        setup_differs: bool,
    ) -> Self {
        // Under the same conditions, an empty mark is the truth about this machine.
        let failed = rows.iter().filter(|it| setup_differs || it.no_mark().is_none());
        let failed: HashSet<_> = failed.map(|it| it.student).collect();
        let mut listed = successors.iter().enumerate();
        let loses_results =
            listed.any(|(at, it)| it.is_some_and(|it| failed.contains(it)) && played(at));
        Self { loses_results, has_others: successors.contains(&None), setup_differs }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skipped {
    Nothing,
    /// It would have nothing but zeros.
    Gradebook,
    /// Good results of an earlier run would be lost.
    Everything,
}

impl Skipped {
    /// `files` are the stakes of the CSV and the feedback.
    pub(super) fn of(
        rows: &[StudentRow],
        files: &[OverwriteRisk],
        upload: Option<OverwriteRisk>,
    ) -> Self {
        // One submission that fails under the conditions of its earlier result is just broken.
        let is_single = rows.iter().all(|it| ptr::eq(it.evidence, rows[0].evidence));
        let has_zeros = rows.iter().any(|it| it.mark.is_some());
        if files
            .iter()
            .chain(&upload)
            .any(|it| it.loses_results && (it.setup_differs || !is_single))
        {
            Self::Everything
        } else if has_zeros && upload.is_some_and(|it| !it.has_others) {
            Self::Gradebook
        } else {
            Self::Nothing
        }
    }
}
