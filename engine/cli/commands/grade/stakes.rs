//! What is held back when nobody could be graded, which is more likely the instructor's mistake.

use std::collections::HashSet;
use std::ptr;

use crate::grading::row::Row;

/// What an output has of earlier runs, against a run in which no bot played.
#[derive(Clone, Copy, Default)]
pub(super) struct Stakes {
    /// Whether a 0 or an error would take the place of a better result.
    pub(super) spoils: bool,
    /// Whether it has students whom this run does not grade.
    pub(super) has_others: bool,
    /// Whether it was written under another rubric, column, limits or options.
    pub(super) differs: bool,
}

impl Stakes {
    /// For an output that lists students. `successors` has this run's student for each, and `played`
    /// tells whether the one at an index played its games.
    pub(super) fn of_list(
        successors: &[Option<&str>],
        played: impl Fn(usize) -> bool,
        rows: &[Row],
        differs: bool,
    ) -> Self {
        // Under the same conditions, an empty mark is the truth about this machine.
        let failed = rows.iter().filter(|it| differs || it.no_mark().is_none());
        let failed: HashSet<_> = failed.map(|it| it.student).collect();
        let mut listed = successors.iter().enumerate();
        let spoils = listed.any(|(at, it)| it.is_some_and(|it| failed.contains(it)) && played(at));
        Self { spoils, has_others: successors.contains(&None), differs }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Withheld {
    Nothing,
    /// It would have nothing but zeros.
    Upload,
    /// Good results of an earlier run would be lost.
    Everything,
}

impl Withheld {
    /// `files` are the stakes of the CSV and the feedback.
    pub(super) fn of(rows: &[Row], files: &[Stakes], upload: Option<Stakes>) -> Self {
        // One submission that fails under the conditions of its earlier result is just broken.
        let is_single = rows.iter().all(|it| ptr::eq(it.evidence, rows[0].evidence));
        let has_zeros = rows.iter().any(|it| it.mark.is_some());
        if files.iter().chain(&upload).any(|it| it.spoils && (it.differs || !is_single)) {
            Self::Everything
        } else if has_zeros && upload.is_some_and(|it| !it.has_others) {
            Self::Upload
        } else {
            Self::Nothing
        }
    }
}
