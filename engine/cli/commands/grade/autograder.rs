//! The `results.json` of a Gradescope autograder, as its *Autograder Specifications* have it.

use reversi_arena::text;
use serde_json::{Value, json};

use super::feedback_text;
use crate::grading::row::StudentRow;

/// Gradescope needs a score, so a student who would get no mark gets 0, and is shown why.
pub(super) fn results(row: &StudentRow) -> Value {
    let tests = row.assessment.iter().flat_map(|it| &it.scores).map(|it| {
        json!({ "name": it.name, "score": it.earned, "max_score": it.out_of, "output": it.reason })
    });
    let remarks = match &row.evidence.test {
        Ok(test) => [row.note.clone()]
            .into_iter()
            .chain(test.faults.iter().map(feedback_text::fault))
            .collect(),
        Err(untested) => [vec![untested.in_full.clone()], row.remarks.clone()].concat(),
    };
    json!({
        // It counts in place of the tests' sum, which knows of no penalty.
        "score": row.mark.unwrap_or(0.0),
        "output": text::printable(format!("File graded: {}\n\n{}", row.file, remarks.join("\n\n")).trim()),
        // Its default would run a student's text as HTML.
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    })
}
