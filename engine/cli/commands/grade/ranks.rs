//! What `grade` does for a rubric with points by rank. A rank is right only if it comes from the
//! whole class.

use std::path::PathBuf;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::gradebook::Gradebook;
use super::outputs::Outputs;
use super::receipt;
use crate::class::Class;
use crate::commands::terminal::{self, note};
use crate::grading::exam::Exam;
use crate::grading::marking::Marking;
use crate::grading::ranking::{self, PairingCounts};
use crate::grading::run::{Graded, GradingRun};

/// If the class is a single submission, as when a student tests their own work, drops the tests by
/// rank. Fails if the partial mark would then be written to an `output` of marks.
pub(super) fn leave_out_if_alone(
    class: &Class,
    marking: &mut Marking,
    exam: &mut Exam,
    output: Option<&PathBuf>,
) -> Result<()> {
    let is_alone = class.submissions.len() == 1;
    let Some(left_out) = is_alone.then(|| marking.scheme.leave_out_ranks()).flatten() else {
        return Ok(());
    };
    if let Some(output) = output {
        return Err(Error::input(format!(
            "the rubric has points by rank, so one submission alone gets no mark for {}: grade the \
             whole class's download, or use a rubric without `rank`",
            output.display()
        )));
    }
    exam.tests.tournaments.clear();
    note(format!("note: {left_out}"));
    Ok(())
}

/// Fails if the outputs have marks for students who are not graded in this run. This run's bots
/// would not meet theirs, and could change their ranks.
pub(super) fn refuse_absentees(
    class: &Class,
    outputs: &Outputs,
    gradebook: Option<&Gradebook>,
    is_one_student: bool,
) -> Result<()> {
    let in_gradebook = gradebook.map(Gradebook::absentees).unwrap_or_default();
    let mut absentees = outputs.absentees(class);
    absentees.extend(in_gradebook.iter().map(String::as_str));
    absentees.sort_unstable();
    absentees.dedup();
    if absentees.is_empty() {
        return Ok(());
    } else if is_one_student {
        return Err(Error::input(
            "the rubric has points by rank, so one student's work can change the others' marks in \
             the outputs: leave out --student. Only new work will play",
        ));
    }
    Err(Error::input(format!(
        "the rubric has points by rank, but this run lacks students who have marks from an earlier \
         run: {}. Grade a download of the whole class, and only new work will play. If those \
         students have left the course, give the outputs new names",
        receipt::list(&absentees)
    )))
}

/// Plays the class's tournaments under a progress bar.
pub(super) fn play(run: &GradingRun, graded: &mut [Graded]) -> Result<()> {
    let bar = terminal::progress(0, "pairings");
    let counts = ranking::rank(run, graded, &|total| {
        bar.set_length(total);
        bar.inc(1);
    });
    bar.finish_and_clear();
    if let PairingCounts { played, reused: reused @ 1.. } = counts? {
        note(format!(
            "note: in the class's tournament, {} played now, and {} reused from an earlier run",
            text::count(played, "pairing"),
            text::thousands(reused)
        ));
    }
    Ok(())
}
