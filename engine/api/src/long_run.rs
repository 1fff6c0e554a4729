//! The route `long-run`, which plays one round of the many games that follow a course's test.
//!
//! The engine stores nothing between requests. The page sends the totals so far with each one.

use reversi_arena::course::{Course, LongRun, LongRunRound, Progress};
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::Incident;
use reversi_arena::tournament::{Loader, Players};
use reversi_arena::trial::{CodeMark, Trial};
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::exam::ScriptRequest;

/// A request to play the next round of a script's long run.
#[derive(Deserialize)]
pub struct LongRunRequest {
    /// The script that is measured.
    #[serde(flatten)]
    pub script: ScriptRequest,
    /// The source code of the script's previous version, if it has one.
    pub previous: Option<String>,
    /// The `totals` of the last answer.
    #[serde(default)]
    known: LongRun,
}

/// The answer of the route `long-run`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LongRunAnswer {
    totals: LongRun,
    #[serde(flatten)]
    progress: Progress,
    /// The number of games played so far.
    played: u64,
    /// The number of games in the whole long run.
    length: u64,
    /// A description of the bot's first fault of each kind in this round.
    pub faults: Vec<String>,
    /// The lines of the bot's file on which those faults occurred.
    marks: Vec<CodeMark>,
}

impl LongRunRequest {
    /// Plans the round that this request asks for. Fails if the long run is complete.
    pub fn round(&self, course: &Course, game: Game) -> Result<LongRunRound> {
        self.known.validate()?;
        self.known
            .next_round(course, game, self.previous.is_some())
            .ok_or_else(|| Error::input("the long run is complete"))
    }

    /// Plays `round` with `players`, who must have the seats that the round gives them. `file` is
    /// the name of the bot's file.
    pub fn play<L: Loader>(
        &self,
        round: &LongRunRound,
        players: &mut Players<L>,
        (file, course): (&str, &Course),
        trial: Trial,
    ) -> Result<LongRunAnswer> {
        let mut totals = self.known.clone();
        let incidents = totals.play(round, players, trial.judge)?;
        let (name, notation) = (players.loader.name(0), players.loader.notation(0));
        let fault = |it: &Incident| {
            format!("in a game after the test: {}", it.describe(name, notation, PAGE_ADVICE))
        };
        Ok(LongRunAnswer {
            progress: Progress::of(&totals, course, trial.game),
            played: totals.games(),
            length: LongRun::length(course, self.previous.is_some()),
            faults: incidents.all().map(|(_, it)| fault(it)).collect(),
            marks: incidents.all().filter_map(|(_, it)| CodeMark::of(&it.failure, file)).collect(),
            totals,
        })
    }
}
