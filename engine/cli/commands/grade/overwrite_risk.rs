//! Decides which outputs not to write when no bot could be tested. Such a run is more likely the
//! instructor's mistake than the students', and should not overwrite good results.

use std::collections::HashSet;
use std::ptr;

use crate::grading::row::StudentRow;

/// The earlier results in one output that are at risk from a run in which no bot played.
#[derive(Clone, Copy, Default)]
pub(super) struct OverwriteRisk {
    /// Whether this run would replace a better result with a 0 or an error.
    pub(super) loses_results: bool,
    /// Whether the output has students who are not graded in this run.
    pub(super) has_others: bool,
    /// Whether the output was written with a different rubric, gradebook column, limits or options.
    pub(super) setup_differs: bool,
}

impl OverwriteRisk {
    /// Computes the risk for the CSV or the feedback folder. For each student already in that
    /// output, `successors` has the matching student in this run, and `played(index)` tells whether
    /// the earlier bot played its games.
    pub(super) fn of_list(
        successors: &[Option<&str>],
        played: impl Fn(usize) -> bool,
        rows: &[StudentRow],
        setup_differs: bool,
    ) -> Self {
        // Under unchanged conditions, "no mark" correctly reports a problem with the grading
        // computer, so it may replace an earlier result.
        let failed = rows.iter().filter(|it| setup_differs || it.no_mark().is_none());
        let failed: HashSet<_> = failed.map(|it| it.student).collect();
        let mut listed = successors.iter().enumerate();
        let loses_results =
            listed.any(|(at, it)| it.is_some_and(|it| failed.contains(it)) && played(at));
        Self { loses_results, has_others: successors.contains(&None), setup_differs }
    }
}

/// The outputs that a run does not write, because no bot could be tested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skipped {
    Nothing,
    /// The `--gradebook` file is skipped, because every mark in it would be 0.
    Gradebook,
    /// The CSV, gradebook and feedback are all skipped, to protect an earlier run's results.
    Everything,
}

impl Skipped {
    /// Decides which outputs to skip. `files` holds the risks for the CSV and the feedback folder,
    /// and `upload` holds the risk for the gradebook.
    pub(super) fn of(
        rows: &[StudentRow],
        files: &[OverwriteRisk],
        upload: Option<OverwriteRisk>,
    ) -> Self {
        // If a single submission fails under unchanged conditions, the submission itself is broken,
        // so its new result is written.
        let is_single = rows.iter().all(|it| ptr::eq(it.evidence, rows[0].evidence));
        let has_zeros = rows.iter().any(|it| it.mark.is_some());
        let mut risks = files.iter().chain(&upload);
        if risks.any(|it| it.loses_results && (it.setup_differs || !is_single)) {
            Self::Everything
        } else if has_zeros && upload.is_some_and(|it| !it.has_others) {
            Self::Gradebook
        } else {
            Self::Nothing
        }
    }
}
