//! What testing a submission showed, as plain data that outlasts its bot and can be kept.

use std::collections::BTreeSet;

use reversi_arena::results::Outcomes;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use super::redact::Redactor;

#[derive(Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The file that was graded, or else the submission.
    pub(crate) file: String,
    pub(crate) sha256: Option<String>,
    pub(crate) test: Result<Performance, Untested>,
}

/// Why no test could be played.
#[derive(Serialize, Deserialize)]
pub(crate) struct Untested {
    pub(crate) reason: String,
    /// With advice, and what the bot printed.
    pub(crate) in_full: String,
    /// If the trouble is ours and not the student's, its cause. The student then gets no mark, in
    /// place of a 0, and this evidence is never kept.
    #[serde(skip)]
    pub(crate) no_mark: Option<String>,
}

impl Untested {
    /// `cause` is worded alike for all students who share it. `details` has what became of this
    /// student's bot.
    pub(super) fn without_mark(cause: &str, details: &str, redactor: &Redactor) -> Self {
        let reason = redactor.apply(&format!("no mark: {cause}"));
        let in_full = format!("{reason}\n\n{}", redactor.apply(details));
        Self { reason, in_full, no_mark: Some(cause.to_owned()) }
    }
}

/// How a student's bot played.
#[derive(Serialize, Deserialize)]
pub(crate) struct Performance {
    #[serde(with = "reversi_arena::text::as_text")]
    pub(crate) game: Game,
    pub(crate) seed: u64,
    /// One for each opponent, or for each test of a rubric.
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) games: Vec<GameLine>,
    /// To load it once, and for its moves in the test.
    pub(crate) seconds: f64,
    /// Whether it played the test's games in the same way a second time.
    pub(crate) is_repeatable: bool,
    /// Its first fault of each kind, in the test or the longer run.
    pub(crate) faults: Vec<Fault>,
    pub(crate) notes: Vec<String>,
    /// A note on a bot that took longer than its course allows. A rubric has limits of its own.
    #[serde(default)]
    pub(crate) excess: Option<String>,
    /// Each habit, and how often it and its opponents showed it.
    pub(crate) habits: Vec<(String, [u64; 2])>,
    /// `None` if they were not looked for.
    pub(crate) mistakes: Option<Vec<LosingMove>>,
    /// The student's files of code that it uses.
    pub(crate) sources: Vec<String>,
    /// Its answers to the probe positions.
    pub(crate) choices: Vec<i8>,
    /// What the sandbox could not stop.
    pub(crate) gaps: BTreeSet<String>,
}

/// Its games against one opponent. Arrays are [the student's, the opponent's].
#[derive(Serialize, Deserialize)]
pub(crate) struct Pairing {
    pub(crate) opponent: String,
    #[serde(with = "StoredOutcomes")]
    pub(crate) outcomes: Outcomes,
    /// With the test's own games. It has none if there was no longer run.
    #[serde(with = "StoredOutcomes")]
    pub(crate) long_run: Outcomes,
    pub(crate) discs: i64,
    pub(crate) pieces: [u64; 2],
    pub(crate) forfeits: u64,
    pub(crate) illegal: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcomes")]
struct StoredOutcomes {
    wins: u64,
    draws: u64,
    losses: u64,
}

/// One game of the test.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameLine {
    /// Among the games against this opponent.
    pub(crate) place: u64,
    pub(crate) opponent: String,
    pub(crate) colour: String,
    pub(crate) discs: [u32; 2],
    pub(crate) moves: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) place: u64,
    pub(crate) opponent: String,
    /// The cause with its line, the board, and what the bot printed.
    pub(crate) description: String,
    /// What shows the game again.
    pub(crate) command: String,
}

/// The move that threw a game away if that is proven, and otherwise the costliest one by estimate.
#[derive(Serialize, Deserialize)]
pub(crate) struct LosingMove {
    /// Its game's index in [`Performance::games`].
    pub(crate) game: usize,
    /// Its number among the game's [`moves`](GameLine::moves), from 1.
    pub(crate) ply: usize,
    pub(crate) is_proven: bool,
    pub(crate) position: String,
    /// The names of the move that was played and of a better one.
    pub(crate) moves: [String; 2],
    /// The same, with what each leads to.
    pub(crate) outlooks: [String; 2],
}

impl Evidence {
    /// Why the student gets no mark, if that is so.
    pub(crate) fn no_mark(&self) -> Option<&str> {
        self.test.as_ref().err()?.no_mark.as_deref()
    }
}

impl Performance {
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
