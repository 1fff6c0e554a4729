//! Computes a mark from a bot's results and a rubric's rules, for `grade` and for the web page.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::results::Outcomes;
use crate::text;

/// The marking rules of a rubric: the points for each test, and the requirements for all tests.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkingScheme {
    /// One item for each test, in the rubric's order.
    pub tests: Vec<TestPoints>,
    /// What a bot must do in its games, besides winning them.
    pub requirements: Requirements,
}

/// What one test is worth, and how its result earns points.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestPoints {
    /// The test's name in tables and feedback.
    pub name: String,
    /// The most points that the test can earn.
    pub points: f64,
    /// The score, in percent, that earns all of the test's points; a lower score earns none.
    /// Without a threshold, the points are proportional to the score.
    pub threshold: Option<f64>,
    /// Stored marks have a hash of the scheme, in which a test of games has no kind.
    #[serde(default, skip_serializing_if = "TestKind::is_games")]
    pub kind: TestKind,
}

/// What a test measures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum TestKind {
    /// Games against one opponent.
    #[default]
    Games,
    /// A move in each of a list of positions.
    Positions,
    /// The rank in the class's tournament. The list has the share of the points for each rank, and
    /// its last share is also for all later ranks. With no list, the shares fall in equal steps.
    Rank(Vec<f64>),
}

/// What a bot must do in its games against the tests' opponents, besides winning them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Requirements {
    /// Whether the bot must never crash, run out of time or make an illegal move.
    pub no_faults: bool,
    /// Whether the bot must play the same games when it is loaded again.
    pub repeatable: bool,
    /// The limit on [`TestResults::seconds`].
    pub seconds: Option<f64>,
    /// The points deducted for each unmet requirement. With `None`, an unmet requirement makes the
    /// mark 0.
    pub penalty: Option<f64>,
}

/// What a bot has achieved. Each list has one item for each test of its kind, in the rubric's order.
#[derive(Debug, Default)]
pub struct TestResults {
    /// The outcomes against each opponent.
    pub games: Vec<Outcomes>,
    /// For each list of positions, whether the bot's move was right in each position.
    pub positions: Vec<Vec<bool>>,
    /// The bot's place in each of the class's tournaments.
    pub standings: Vec<Standing>,
    /// Whether the bot crashed, broke a limit or made an illegal move against an opponent.
    pub has_faults: bool,
    /// Whether the bot chose other moves when its games were replayed.
    pub is_erratic: bool,
    /// The time that the bot took to load and to make its moves against the opponents.
    pub seconds: f64,
}

/// A bot's place in the class's tournament.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// One more than the number of bots that have more points. So tied bots share the better rank.
    pub rank: usize,
    /// The number of bots in the tournament.
    pub field: usize,
    /// The outcomes of all the bot's games in the tournament.
    pub outcomes: Outcomes,
    /// Whether the bot forfeited games, and played none to its end. Such a bot earns no points.
    pub is_broken: bool,
}

/// A mark, with the points for each test and any penalties.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Assessment {
    /// The points earned, minus any penalties.
    pub mark: f64,
    /// The highest possible mark.
    pub out_of: f64,
    /// The points for each test, in the rubric's order.
    pub scores: Vec<TestScore>,
    /// A message for each unmet requirement and for lateness, which also states the penalty.
    pub unmet: Vec<String>,
}

/// The points that a bot has earned in one test.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestScore {
    /// The test's name.
    pub name: String,
    /// The points that the bot has earned.
    pub earned: f64,
    /// The most points that the test can earn.
    pub out_of: f64,
    /// The bot's result, and how the points follow from that result.
    pub reason: String,
}

impl TestKind {
    fn is_games(&self) -> bool {
        *self == Self::Games
    }
}

impl Standing {
    /// Ranks bots by the points of their `outcomes`.
    pub fn of_all(outcomes: &[Outcomes]) -> Vec<Self> {
        let standing = |own: &Outcomes| Self {
            rank: 1 + outcomes.iter().filter(|other| other.points() > own.points()).count(),
            field: outcomes.len(),
            outcomes: *own,
            is_broken: false,
        };
        outcomes.iter().map(standing).collect()
    }
}

impl MarkingScheme {
    /// The highest possible mark.
    pub fn out_of(&self) -> f64 {
        rounded(self.tests.iter().map(|test| test.points).sum())
    }

    /// Scales the tests' points and the penalty, so that the maximum mark is `total`.
    pub fn scale_to(&mut self, total: f64) -> Result<()> {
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
        Ok(())
    }

    /// Removes the tests by rank, which one bot cannot take alone. If there were any, returns a
    /// sentence that says so.
    pub fn leave_out_ranks(&mut self) -> Option<String> {
        let ranks = self.tests.extract_if(.., |test| matches!(test.kind, TestKind::Rank(_)));
        let ranks: Vec<_> =
            ranks.map(|it| format!("`{}` ({} points)", it.name, it.points)).collect();
        (!ranks.is_empty()).then(|| {
            format!(
                "the mark leaves out {}, because a rank needs the whole class",
                ranks.join(", ")
            )
        })
    }

    /// Computes a mark. `results` is `None` for a bot that could not be tested, which earns 0.
    pub fn assess(&self, results: Option<&TestResults>) -> Assessment {
        let mut games = results.iter().flat_map(|it| &it.games);
        let mut positions = results.iter().flat_map(|it| &it.positions);
        let mut standings = results.iter().flat_map(|it| &it.standings);
        let score = |test: &TestPoints| {
            let earned = match &test.kind {
                TestKind::Games => games.next().map(|&it| test.earned_by_games(it)),
                TestKind::Positions => positions.next().map(|it| test.earned_by_positions(it)),
                TestKind::Rank(shares) => standings.next().map(|&it| earned_by_rank(shares, it)),
            };
            let (share, reason) = earned.unwrap_or((0.0, "not played".into()));
            let (earned, out_of) = (rounded(share * test.points), test.points);
            TestScore { name: test.name.clone(), earned, out_of, reason }
        };
        let scores: Vec<_> = self.tests.iter().map(score).collect();
        let unmet = results.map(|it| self.requirements.unmet(it)).unwrap_or_default();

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

/// The fraction of a test's points that a result earns, and an explanation for the student.
type Earned = (f64, String);

impl TestPoints {
    fn earned_by_games(&self, outcomes: Outcomes) -> Earned {
        self.earned_by(&describe(outcomes), outcomes.points(), outcomes.games() as f64)
    }

    fn earned_by_positions(&self, are_right: &[bool]) -> Earned {
        let right = are_right.iter().filter(|&&is_right| is_right).count();
        let result = format!("a right move in {right} of {} positions", are_right.len());
        self.earned_by(&result, right as f64, are_right.len() as f64)
    }

    /// What a `score` out of `most` earns. `result` says what the score stands for.
    fn earned_by(&self, result: &str, score: f64, most: f64) -> Earned {
        let share = score / most.max(1.0);
        let result = format!("{result}: scored {}", text::percent(share));
        let Some(threshold) = self.threshold else {
            return (share, format!("{result}, which earns that share of the points"));
        };
        // Multiply before dividing: in floating point, `share * 100` may fall just below a
        // threshold that was reached exactly.
        let is_reached = 100.0 * score / most >= threshold;
        (f64::from(is_reached), format!("{result}, and {threshold}% is needed for the points"))
    }
}

fn earned_by_rank(shares: &[f64], standing: Standing) -> Earned {
    let Standing { rank, field, outcomes, is_broken } = standing;
    if is_broken {
        return (0.0, "the bot played no game to its end".into());
    }
    let listed = shares.get(rank - 1).or(shares.last()).copied();
    let share = listed.unwrap_or((field + 1 - rank) as f64 / field as f64);
    (share, format!("{}: rank {rank} of {field}", describe(outcomes)))
}

fn describe(Outcomes { wins, draws, losses }: Outcomes) -> String {
    format!("{wins} won, {draws} drawn, {losses} lost")
}

impl Requirements {
    /// Describes each requirement that the bot did not meet.
    fn unmet(&self, results: &TestResults) -> Vec<String> {
        let unmet = [
            (self.no_faults && results.has_faults)
                .then(|| "the bot crashed, broke a limit or made an illegal move".into()),
            (self.repeatable && results.is_erratic)
                .then(|| "the bot chose different moves when the same games were replayed".into()),
            (self.seconds.filter(|&limit| results.seconds > limit)).map(|limit| {
                format!("the bot took {:.2} s, but the limit is {limit} s", results.seconds)
            }),
        ];
        unmet.into_iter().flatten().collect()
    }
}

/// Rounds points to two decimal places.
pub fn rounded(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scheme(tests: Vec<TestPoints>) -> MarkingScheme {
        MarkingScheme { tests, requirements: Requirements::default() }
    }

    #[test]
    fn scaled_tests_add_up_to_the_total_and_the_penalty_keeps_its_share() {
        let mut scheme = scheme(vec![TestPoints { points: 1.0, ..TestPoints::default() }; 3]);
        scheme.requirements.penalty = Some(1.5);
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
            let test = TestPoints { threshold: Some(wins as f64), ..TestPoints::default() };
            let share =
                |wins| test.earned_by_games(Outcomes { wins, draws: 0, losses: 100 - wins }).0;
            assert_eq!([share(wins - 1), share(wins)].map(|it| it.to_string()), ["0", "1"]);
        }
    }

    #[test]
    fn tied_bots_get_the_points_of_the_better_rank() {
        // The second and the third bot both have 3 points.
        let outcomes = [(5, 0), (3, 0), (2, 2), (1, 0), (0, 0)].map(|(wins, draws)| Outcomes {
            wins,
            draws,
            losses: 8 - wins - draws,
        });
        for (shares, expected) in [
            (vec![], ["10", "8", "8", "4", "2"]),
            (vec![1.0, 0.7, 0.6, 0.5], ["10", "7", "7", "5", "5"]),
        ] {
            let kind = TestKind::Rank(shares);
            let scheme = scheme(vec![TestPoints { points: 10.0, kind, ..TestPoints::default() }]);
            let mark = |standing| {
                let results = TestResults { standings: vec![standing], ..Default::default() };
                scheme.assess(Some(&results)).mark.to_string()
            };
            assert_eq!(
                Standing::of_all(&outcomes).into_iter().map(mark).collect::<Vec<_>>(),
                expected
            );
        }
    }
}
