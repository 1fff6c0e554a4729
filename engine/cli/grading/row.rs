//! Builds each student's result row, from which the table, the CSV, the JSON and the feedback are
//! made.

use reversi_arena::course::Assessment;
use reversi_arena::results::Outcomes;
use reversi_arena::text;
use serde::{Serialize, Serializer};

use super::copies::{self, Fingerprint};
use super::evidence::{Evidence, Performance};
use super::marking::Marking;
use super::run::Graded;
use crate::class::Student;

const UNCHANGED: &str = "the starter code was handed in unchanged";

/// One student's results, totalled over all opponents. The field names are keys in `--json` output.
#[derive(Serialize)]
pub(crate) struct StudentRow<'a> {
    pub(crate) student: &'a str,
    pub(crate) file: &'a str,
    pub(crate) status: &'static str,
    #[serde(flatten)]
    pub(crate) outcomes: Outcomes,
    pub(crate) games: u64,
    pub(crate) discs: i64,
    pub(crate) quality: Option<f64>,
    /// The bot's score in the longer run, in percent.
    pub(crate) long_run: Option<f64>,
    pub(crate) seconds: Option<f64>,
    pub(crate) sha256: Option<&'a str>,
    pub(crate) note: String,
    pub(crate) id: Option<&'a str>,
    pub(crate) late: bool,
    /// The points that the rubric's `late` has taken off the mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) late_penalty: Option<f64>,
    /// The mark. It is `None` if there is no rubric, or if the student gets [no
    /// mark](Self::no_mark).
    pub(crate) mark: Option<f64>,
    #[serde(rename = "scores", serialize_with = "scores_by_name")]
    pub(crate) assessment: Option<Assessment>,
    pub(crate) similar: Vec<SimilarStudent<'a>>,
    #[serde(skip)]
    pub(crate) evidence: &'a Evidence,
    /// The general remarks in `note`. These exclude unmet requirements and the reason why the bot
    /// could not be tested, which the feedback page shows separately.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
}

/// A classmate whose submission is very similar, with a description of the similarity.
#[derive(Clone, Serialize)]
pub(crate) struct SimilarStudent<'a> {
    pub(crate) student: &'a str,
    pub(crate) evidence: String,
}

#[expect(clippy::ref_option, reason = "serde passes the field as it is")]
fn scores_by_name<S: Serializer>(of: &Option<Assessment>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(of.iter().flat_map(|it| &it.scores).map(|it| (&it.name, it.earned)))
}

/// Builds one row for each student. Members of a team share a submission, and are not reported as
/// similar to each other.
pub(crate) fn rows<'a>(
    class: &'a [Graded],
    marking: Option<&Marking>,
    starters: &[Fingerprint],
) -> Vec<StudentRow<'a>> {
    let fingerprints: Vec<_> = class.iter().map(|graded| &graded.fingerprint).collect();
    let mut rows = Vec::new();
    for (graded, alike) in class.iter().zip(copies::find(&fingerprints, starters)) {
        let classmates = alike.iter().flat_map(|(other, evidence)| {
            let students = class[*other].submission.students.iter();
            students.map(|it| SimilarStudent { student: &it.name, evidence: evidence.clone() })
        });
        let similar: Vec<_> = classmates.collect();
        let row = |student| StudentRow {
            similar: similar.clone(),
            ..StudentRow::new(student, graded, marking, starters)
        };
        rows.extend(graded.submission.students.iter().map(row));
    }
    rows
}

impl<'a> StudentRow<'a> {
    /// The reason why the student gets no mark, if the bot's failure may not be the student's
    /// fault.
    pub(crate) fn no_mark(&self) -> Option<&'a str> {
        self.evidence.no_mark()
    }

    fn new(
        student: &'a Student,
        graded: &'a Graded,
        marking: Option<&Marking>,
        starters: &[Fingerprint],
    ) -> Self {
        let evidence = &graded.evidence;
        let test = evidence.test.as_ref().ok();
        let outcomes = test.map(Performance::outcomes).unwrap_or_default();
        let status = match test {
            None => "error",
            Some(_) if outcomes.quality().is_some() => "pass",
            Some(_) => "fail",
        };
        let mut assessment = marking
            .filter(|_| evidence.no_mark().is_none())
            .map(|it| it.scheme.assess(test.map(Performance::results).as_ref()));
        let (late, timing) = (marking.and_then(|it| it.late.as_ref()), &graded.submission.timing);
        let late_penalty =
            late.zip(assessment.as_mut()).and_then(|(late, it)| late.deduct(timing, it));
        let unmet = assessment.as_ref().map_or(&[][..], |it| &it.unmet);
        let mut remarks = test.map(|it| it.notes.clone()).unwrap_or_default();
        remarks.extend(graded.submission.note.clone());
        // A rubric gives points rather than a pass, and sets its own limits.
        let course_test = test.filter(|_| marking.is_none());
        remarks.extend(course_test.and_then(Performance::luck));
        remarks.extend(graded.fingerprint.is_starter(starters).then(|| UNCHANGED.into()));
        remarks.extend(course_test.and_then(|it| it.excess.clone()));
        let reason = Vec::from_iter(evidence.test.as_ref().err().map(|it| it.reason.clone()));
        let note = [&reason, unmet, &remarks].concat().join("; ");
        let long_share = test.and_then(|test| test.long_run().share());
        Self {
            student: &student.name,
            file: &evidence.file,
            status,
            outcomes,
            games: outcomes.games(),
            discs: test.iter().flat_map(|test| &test.pairings).map(|it| it.discs).sum(),
            quality: outcomes.quality(),
            long_run: long_share.map(|share| (1000.0 * share).round() / 10.0),
            seconds: test.map(|test| test.seconds),
            sha256: evidence.sha256.as_deref(),
            note: text::one_line(&note),
            id: student.id.as_deref(),
            late: timing.is_flagged() || late.is_some_and(|it| it.is_late(timing)),
            late_penalty,
            mark: assessment.as_ref().map(|it| it.mark),
            assessment,
            similar: Vec::new(),
            evidence,
            remarks,
        }
    }
}
