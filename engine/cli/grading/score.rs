//! Computes a student's mark from the test results and the rubric.

use reversi_arena::error::{Error, Result};
use reversi_arena::results::Outcomes;
use reversi_arena::text;
use serde::Serialize;

use super::evidence::Performance;
use super::late::LateRule;

/// The marking rules of a rubric: the points for each test, and the requirements for all tests.
#[derive(Serialize)]
pub(crate) struct MarkingScheme {
    /// One item for each test, in the same order as [`Performance::pairings`].
    pub(crate) tests: Vec<TestPoints>,
    pub(super) requirements: Requirements,
    /// Stored marks have a hash of the scheme, so the scheme has this key only if it is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) late: Option<LateRule>,
}

#[derive(Serialize)]
pub(crate) struct TestPoints {
    pub(crate) name: String,
    pub(super) points: f64,
    /// The score, in percent, that earns all of the test's points; a lower score earns none.
    /// Without a threshold, the points are proportional to the score.
    pub(super) threshold: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct Requirements {
    pub(super) no_faults: bool,
    pub(super) repeatable: bool,
    pub(super) seconds: Option<f64>,
    /// The points deducted for each unmet requirement. With `None`, an unmet requirement makes the
    /// mark 0.
    pub(super) penalty: Option<f64>,
}

/// A student's mark, with the points for each test and any penalties.
pub(crate) struct Assessment {
    pub(crate) mark: f64,
    pub(crate) out_of: f64,
    pub(crate) scores: Vec<TestScore>,
    /// A message for each unmet requirement and for lateness, which also states the penalty.
    pub(crate) unmet: Vec<String>,
}

pub(crate) struct TestScore {
    pub(crate) name: String,
    pub(crate) earned: f64,
    pub(crate) out_of: f64,
    pub(crate) reason: String,
}

impl MarkingScheme {
    pub(crate) fn out_of(&self) -> f64 {
        rounded(self.tests.iter().map(|test| test.points).sum())
    }

    /// Scales the tests' points and the penalty, so that the maximum mark is `total`.
    pub(crate) fn scale_to(&mut self, total: f64) -> Result<()> {
        let unscaled: f64 = self.tests.iter().map(|test| test.points).sum();
        if !(0.01..=1e6).contains(&total) {
            return Err(Error::input("--out-of must be a number from 0.01 to 1,000,000"));
        } else if unscaled <= 0.0 {
            return Err(Error::input("--out-of cannot scale a rubric that is worth 0 points"));
        }
        let scaled = |points: f64| rounded(points * total / unscaled);
        // Round the running total rather than each test, so that the tests add up to `total`
        // exactly.
        let mut sum = 0.0;
        for test in &mut self.tests {
            let before = scaled(sum);
            sum += test.points;
            test.points = rounded(scaled(sum) - before);
        }
        self.requirements.penalty = self.requirements.penalty.map(scaled);
        self.late.iter_mut().for_each(|late| late.scale(scaled));
        Ok(())
    }

    /// Computes a mark. `performance` is `None` for a bot that could not be tested, which earns 0.
    pub(super) fn assess(&self, performance: Option<&Performance>) -> Assessment {
        let outcomes = |index: usize| Some(performance?.pairings.get(index)?.outcomes);
        let tests = self.tests.iter().enumerate();
        let scores: Vec<_> = tests.map(|(index, test)| test.score(outcomes(index))).collect();
        let unmet = performance.map(|it| self.requirements.unmet(it)).unwrap_or_default();

        let earned: f64 = scores.iter().map(|it| it.earned).sum();
        let lost = self.requirements.penalty.unwrap_or(earned) * unmet.len() as f64;
        let cost = self.requirements.penalty.map_or("is 0".into(), |it| format!("drops by {it}"));
        Assessment {
            mark: rounded((earned - lost).max(0.0)),
            out_of: self.out_of(),
            scores,
            unmet: unmet.iter().map(|what| format!("{what}, so the mark {cost}")).collect(),
        }
    }
}

impl TestPoints {
    fn score(&self, outcomes: Option<Outcomes>) -> TestScore {
        let (share, reason) = outcomes.map_or((0.0, "not played".into()), |it| self.earned_by(it));
        let (earned, out_of) = (rounded(share * self.points), self.points);
        TestScore { name: self.name.clone(), earned, out_of, reason }
    }

    /// The fraction of the test's points that `outcomes` earn, and an explanation for the student.
    fn earned_by(&self, outcomes: Outcomes) -> (f64, String) {
        let (Outcomes { wins, draws, losses }, share) = (outcomes, outcomes.share().unwrap_or(0.0));
        let result =
            format!("{wins} won, {draws} drawn, {losses} lost: scored {}", text::percent(share));
        let Some(threshold) = self.threshold else {
            return (share, format!("{result}, which earns that share of the points"));
        };
        // Multiply before dividing: in floating point, `share * 100` may fall just below a
        // threshold that was reached exactly.
        let is_reached = 100.0 * outcomes.points() / outcomes.games() as f64 >= threshold;
        (f64::from(is_reached), format!("{result}, and {threshold}% is needed for the points"))
    }
}

impl Requirements {
    /// Describes each requirement that the bot did not meet. Faults in the longer run are not
    /// counted, because the longer run must not affect the mark.
    fn unmet(&self, performance: &Performance) -> Vec<String> {
        let has_faults = performance.forfeits() + performance.illegal() > 0;
        let unmet = [
            (self.no_faults && has_faults)
                .then(|| "the bot crashed, broke a limit or made an illegal move".into()),
            (self.repeatable && !performance.is_repeatable)
                .then(|| "the bot chose different moves when the same games were replayed".into()),
            (self.seconds.filter(|&limit| performance.seconds > limit)).map(|limit| {
                format!("the bot took {:.2} s, but the limit is {limit} s", performance.seconds)
            }),
        ];
        unmet.into_iter().flatten().collect()
    }
}

/// Rounds points to two decimal places.
pub(crate) fn rounded(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaled_tests_add_up_to_the_total_and_the_penalty_keeps_its_share() {
        let third = || TestPoints { name: String::new(), points: 1.0, threshold: None };
        let requirements =
            Requirements { no_faults: true, repeatable: false, seconds: None, penalty: Some(1.5) };
        let mut scheme =
            MarkingScheme { tests: vec![third(), third(), third()], requirements, late: None };
        for refused in [0.0, -1.0, f64::NAN] {
            assert!(scheme.scale_to(refused).is_err());
        }
        scheme.scale_to(100.0).unwrap();
        let points: Vec<_> = scheme.tests.iter().map(|test| test.points.to_string()).collect();
        assert_eq!(points, ["33.33", "33.34", "33.33"]);
        assert_eq!(scheme.requirements.penalty, Some(50.0));
    }

    #[test]
    fn a_threshold_that_is_just_reached_earns_all() {
        for wins in 2..=100 {
            let worth =
                TestPoints { name: String::new(), points: 3.0, threshold: Some(wins as f64) };
            let score =
                |wins| worth.score(Some(Outcomes { wins, draws: 0, losses: 100 - wins })).earned;
            assert_eq!([score(wins - 1), score(wins)].map(|it| it.to_string()), ["0", "3"]);
        }
    }
}
