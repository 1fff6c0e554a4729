//! Builds the `results.json` of a Gradescope autograder, in the format of Gradescope's *Autograder
//! Specifications*.

use reversi_arena::text;
use serde_json::{Value, json};

use super::feedback_text::fault;
use crate::grading::row::StudentRow;

/// Builds one student's results. Gradescope requires a score, so a student who would otherwise get
/// no mark gets 0 and an explanation.
pub(super) fn results(row: &StudentRow) -> Value {
    let tests = row.assessment.iter().flat_map(|it| &it.scores).map(|it| {
        json!({ "name": it.name, "score": it.earned, "max_score": it.out_of, "output": it.reason })
    });
    let remarks = match &row.evidence.test {
        Ok(test) => [vec![row.note.clone()], test.faults.iter().map(fault).collect()].concat(),
        Err(untested) => [vec![untested.in_full.clone()], row.remarks.clone()].concat(),
    };
    json!({
        // This score overrides Gradescope's sum of the tests, which would leave out penalties.
        "score": row.mark.unwrap_or(0.0),
        "output": text::printable(format!("File graded: {}\n\n{}", row.file, remarks.join("\n\n")).trim()),
        // Gradescope's default format would render the bot's output as HTML.
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    })
}
