//! The results of testing one submission, as plain data. Marks and feedback are computed from these
//! types, and the cache stores them as JSON, so their field names are a stored format.

use std::collections::BTreeSet;

use reversi_arena::course::{Standing, TestResults};
use reversi_arena::results::Outcomes;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The name of the file that was graded. If no bot was found, the names of the files handed in.
    pub(crate) file: String,
    pub(crate) sha256: Option<String>,
    pub(crate) test: Result<Performance, Untested>,
}

/// The reason why a student's bot could not be tested.
#[derive(Serialize, Deserialize)]
pub(crate) struct Untested {
    pub(crate) reason: String,
    /// The full error message, with advice and with the bot's output.
    pub(crate) in_full: String,
    /// The cause of the failure, if it may not be the student's fault. The student then gets no
    /// mark instead of a 0, and the result is not cached.
    #[serde(skip)]
    pub(crate) no_mark: Option<String>,
}

/// The results of a student's bot that could be tested.
#[derive(Serialize, Deserialize)]
pub(crate) struct Performance {
    #[serde(with = "reversi_arena::text::as_text")]
    pub(crate) game: Game,
    pub(crate) seed: u64,
    /// The totals against each opponent. With a rubric, there is one item for each test.
    pub(crate) pairings: Vec<OpponentTotals>,
    pub(crate) games: Vec<GameSummary>,
    /// For each test of positions, an item for each position. `None` stands for a right move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) positions: Vec<Vec<Option<Miss>>>,
    /// The bot's place in each of the class's tournaments. A place depends on the other bots, so it
    /// is not cached.
    #[serde(skip)]
    pub(crate) standings: Vec<Standing>,
    /// The wall-clock time to load the bot once and to make all of its moves in the tests.
    pub(crate) seconds: f64,
    /// Whether the bot chose the same moves when the tests' games were replayed.
    pub(crate) is_repeatable: bool,
    /// The bot's first fault of each kind, such as a crash, in the tests or in the longer run.
    pub(crate) faults: Vec<FaultReport>,
    pub(crate) notes: Vec<String>,
    /// The notes on the course's prelude, which are for the instructor and not for each student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) prelude_notes: Vec<String>,
    /// A note that the bot exceeded its course's time limit. The note is not shown when a rubric is
    /// used, because a rubric sets its own limits.
    #[serde(default)]
    pub(crate) excess: Option<String>,
    /// The name of each habit, such as "corners taken", with the bot's count and its opponents'
    /// count.
    pub(crate) habits: Vec<(String, [u64; 2])>,
    /// The worst move in each of a few lost games, or `None` if the games were not analysed.
    pub(crate) mistakes: Option<Vec<LosingMove>>,
    /// The names of the student's source files that the bot uses.
    pub(crate) sources: Vec<String>,
    /// The bot's moves in a fixed set of test positions, which the check for copying compares.
    pub(crate) choices: Vec<i8>,
    /// The sandbox protections that were unavailable on the grading computer.
    pub(crate) gaps: BTreeSet<String>,
}

/// The totals of a student's games against one opponent. Each array holds the student's figure and
/// then the opponent's.
#[derive(Serialize, Deserialize)]
pub(crate) struct OpponentTotals {
    pub(crate) opponent: String,
    pub(crate) outcomes: Outcomes,
    /// The outcomes of the longer run, which includes the test's own games. All counts are 0 if
    /// there was no longer run.
    pub(crate) long_run: Outcomes,
    pub(crate) discs: i64,
    pub(crate) pieces: [u64; 2],
    pub(crate) forfeits: u64,
    pub(crate) illegal: u64,
}

/// A position in which the bot did not find a right move.
#[derive(Serialize, Deserialize)]
pub(crate) struct Miss {
    pub(crate) position: String,
    /// What the bot did there, and what would have been right.
    pub(crate) reason: String,
}

/// The summary of one game, for the list of games in the feedback.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameSummary {
    /// The game's number among the games against this opponent, counting from 0.
    pub(crate) place: u64,
    pub(crate) opponent: String,
    pub(crate) colour: String,
    pub(crate) discs: [u32; 2],
    pub(crate) moves: String,
}

/// A crash, timeout, illegal move or similar failure of a student's bot, for the feedback.
#[derive(Serialize, Deserialize)]
pub(crate) struct FaultReport {
    pub(crate) place: u64,
    pub(crate) opponent: String,
    /// Whether the game was one of the longer run's extra games, which affect no mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_extra: bool,
    /// The error and its source line, the board at that moment, and the bot's output.
    pub(crate) description: String,
    /// A command that the student can run to reproduce the fault.
    pub(crate) command: String,
}

/// The worst move of a lost game. This is the move that is proven to have lost the game, or else
/// the move that is estimated to have cost the most discs.
#[derive(Serialize, Deserialize)]
pub(crate) struct LosingMove {
    /// The index of the move's game in [`Performance::games`].
    pub(crate) game: usize,
    /// The move's number among the game's [`moves`](GameSummary::moves), counting from 1.
    pub(crate) ply: usize,
    pub(crate) is_proven: bool,
    pub(crate) position: String,
    /// The cell names, such as `c4`, of the move that was played and of a better move.
    pub(crate) moves: [String; 2],
    /// Descriptions of the played move and of the better move, each with its expected result.
    pub(crate) outlooks: [String; 2],
}

impl Evidence {
    /// The reason why the student gets no mark, if the bot's failure may not be the student's
    /// fault.
    pub(crate) fn no_mark(&self) -> Option<&str> {
        self.test.as_ref().err()?.no_mark.as_deref()
    }
}

impl FaultReport {
    /// Names the game of the fault. An extra game is not in the feedback's list of games, so its
    /// number would mean nothing to the student.
    pub(crate) fn heading(&self) -> String {
        let Self { place, opponent, .. } = self;
        if self.is_extra {
            format!("An extra game against {opponent}, which does not count")
        } else {
            format!("Game {place} against {opponent}")
        }
    }
}

impl Performance {
    /// The results from which a mark is computed. Faults in the longer run are not among them,
    /// because the longer run must not affect the mark.
    pub(super) fn results(&self) -> TestResults {
        let are_right = |test: &Vec<Option<Miss>>| test.iter().map(Option::is_none).collect();
        TestResults {
            games: self.pairings.iter().map(|pairing| pairing.outcomes).collect(),
            positions: self.positions.iter().map(are_right).collect(),
            standings: self.standings.clone(),
            has_faults: self.forfeits() + self.illegal() > 0,
            is_erratic: !self.is_repeatable,
            seconds: self.seconds,
        }
    }

    /// Each missed position with its number, counted from 1 through all the tests of positions.
    pub(crate) fn misses(&self) -> impl Iterator<Item = (usize, &Miss)> {
        let numbered = (1..).zip(self.positions.iter().flatten());
        numbered.filter_map(|(number, miss)| Some((number, miss.as_ref()?)))
    }

    /// A note if the longer run would give the opposite verdict to the test.
    pub(crate) fn luck(&self) -> Option<String> {
        let (test, long_run) = (self.outcomes(), self.long_run());
        let times = long_run.games().checked_div(test.games()).filter(|&times| times > 1)?;
        let verdict = match (test.quality(), long_run.quality()) {
            (Some(_), None) => "lucky: the bot passed, but fails",
            (None, Some(_)) => "unlucky: the bot failed, but passes",
            _ => return None,
        };
        Some(format!("{verdict} over {times} times as many games"))
    }

    pub(crate) fn outcomes(&self) -> Outcomes {
        self.pairings.iter().map(|pairing| pairing.outcomes).sum()
    }

    pub(crate) fn long_run(&self) -> Outcomes {
        self.pairings.iter().map(|pairing| pairing.long_run).sum()
    }

    pub(crate) fn forfeits(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.forfeits).sum()
    }

    pub(crate) fn illegal(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.illegal).sum()
    }
}
