//! Prints the notes and warnings at the end of a `grade` run, and decides the exit status.

use std::collections::BTreeMap;
use std::process::ExitCode;

use reversi_arena::error::Error;
use reversi_arena::text;

use super::overwrite_risk::Skipped;
use crate::commands::terminal::{self, CliResult};
use crate::commands::warnings;
use crate::grading::row::StudentRow;
use crate::grading::run::{Graded, GradingRun};

const NOBODY: &str = "nobody could be graded: the note for each student says why";

/// Whether a run grades a whole class or a single submission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Class,
    Student,
    /// One submission in a Gradescope autograder, which must always report a score.
    Autograder,
}

/// Reports missing sandbox protections, the number of cached results that were reused, and any
/// failure to write the cache.
pub(super) fn announce(run: &GradingRun, graded: &[Graded]) {
    if let Some(test) = graded.iter().find_map(|it| it.evidence.test.as_ref().ok()) {
        warnings::announce_sandbox_gaps(&test.gaps);
        test.prelude_notes.iter().for_each(|note| terminal::note(format!("note: {note}")));
    }
    let Some(cache) = &run.cache else { return };
    if let count @ 1.. = graded.iter().filter(|it| it.is_from_cache).count() {
        let tested = graded.iter().filter(|it| !it.is_from_cache && it.evidence.test.is_ok());
        terminal::note(format!(
            "note: {} tested now, and {} reused from an earlier run (saved in {}). To test them \
             all again, add --force",
            text::count(tested.count() as u64, "submission"),
            text::thousands(count as u64),
            cache.folder.display()
        ));
    }
    if let Some(error) = cache.failure.get() {
        terminal::warn(format!(
            "some results could not be saved, so a later run will test those students again: {}",
            error.reason()
        ));
    }
}

/// Prints each cause that left students without a mark, with the names of those students.
pub(super) fn announce_unmarked(rows: &[StudentRow], scope: Scope) {
    let mut causes = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        row.no_mark().into_iter().for_each(|it| causes.entry(it).or_default().push(row.student));
    }
    let what = if scope == Scope::Autograder { "warning: a score of 0" } else { "error: no mark" };
    for (cause, students) in causes {
        terminal::note(text::one_line(&format!("{what} for {}: {cause}", students.join("; "))));
    }
    if scope != Scope::Autograder && rows.iter().any(|row| row.no_mark().is_some()) {
        terminal::note(
            "note: these failures may not be the students' fault. Fix each cause and run this \
             command again, or enter those marks by hand",
        );
    }
}

pub(super) fn is_nobody_graded(rows: &[StudentRow]) -> bool {
    rows.iter().all(|row| row.games == 0)
}

/// Prints the final warnings and returns the exit status, after the outputs have been written.
/// `is_addition` is true if the run adds students, such as late ones, to earlier results.
pub(super) fn status(
    rows: &[StudentRow],
    scope: Scope,
    skipped: Skipped,
    is_addition: bool,
) -> CliResult<ExitCode> {
    match skipped {
        Skipped::Nothing => {}
        Skipped::Gradebook => {
            terminal::warn("the --gradebook file is not written, because every mark would be 0");
        }
        Skipped::Everything if scope != Scope::Autograder => {
            let why = "No CSV, gradebook or feedback file was written, so the earlier marks stay";
            return Err(Error::input(format!("{NOBODY}. {why}")).into());
        }
        Skipped::Everything => terminal::warn("the earlier CSV and feedback were left unchanged"),
    }
    if rows.iter().any(|row| row.no_mark().is_some()) {
        return Ok(if scope == Scope::Autograder { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    // A whole class that cannot be graded suggests a wrong setup, so that is an error. For one
    // student or for late work, it is a valid result and gets only a warning.
    match (is_nobody_graded(rows), scope) {
        (true, Scope::Class) if !is_addition => return Err(Error::input(NOBODY).into()),
        (true, _) => terminal::warn(NOBODY),
        (false, _) => {}
    }
    Ok(ExitCode::SUCCESS)
}
