//! A mark in one line.

use std::path::Path;

use reversi_arena::results::{Match, Outcomes};
use reversi_arena::text;
use serde::Serialize;

use super::exam::Mark;
use super::test::{LONG_RUN, Test};
use crate::system::paths;

/// A submission's totals over its opponents. The fields are the CSV's columns.
#[derive(Debug, Serialize)]
pub(crate) struct Row {
    pub(crate) student: String,
    pub(crate) file: String,
    pub(crate) status: &'static str,
    #[serde(flatten)]
    pub(crate) outcomes: Outcomes,
    pub(crate) games: u64,
    pub(crate) discs: i64,
    pub(crate) quality: Option<f64>,
    /// Its percentage of the points in the longer run.
    pub(crate) long_run: Option<f64>,
    pub(crate) seconds: Option<f64>,
    pub(crate) sha256: Option<String>,
    pub(crate) note: String,
}

impl Mark {
    pub(crate) fn row(&self) -> Row {
        let test = self.test.as_ref().ok();
        let matches = test.map_or(&[][..], |test| &test.matches);
        let outcomes: Outcomes = matches.iter().map(Match::outcomes).sum();
        let class = self.submission.path.parent().unwrap_or(Path::new(""));
        let status = match test {
            None => "error",
            Some(_) if outcomes.quality().is_some() => "pass",
            Some(_) => "fail",
        };
        let note = match &self.test {
            Ok(test) => notes(test, outcomes).join("; "),
            Err(error) => error.reason().to_owned(),
        };
        let long_share = test.and_then(|test| test.long_run.share());
        Row {
            student: self.submission.student.clone(),
            file: paths::to_text(self.file.strip_prefix(class).unwrap_or(&self.file)),
            status,
            outcomes,
            games: outcomes.games(),
            discs: matches.iter().map(|it| it.discs).sum(),
            quality: outcomes.quality(),
            long_run: long_share.map(|share| (1000.0 * share).round() / 10.0),
            seconds: test.map(|test| test.time().as_secs_f64()),
            sha256: self.sha256.clone(),
            note: text::one_line(&note),
        }
    }
}

fn notes(test: &Test, outcomes: Outcomes) -> Vec<String> {
    let mut notes = Vec::new();
    let total = |figure: fn(&Match) -> u64| test.matches.iter().map(figure).sum::<u64>();
    if let Some((_, first)) = test.incidents.first() {
        let what = match (total(|it| it.forfeits[0]), total(|it| it.illegal[0])) {
            (0, 0) => "a fault in the longer run".into(),
            (0, illegal) => text::count(illegal, "illegal move"),
            (forfeits, _) => text::count(forfeits, "forfeit"),
        };
        notes.push(format!("{what}: {}", first.failure.reason));
    }
    let manner = test.tournament.lineup.seats[0].manner();
    let game = test.tournament.lineup.game;
    notes.extend(
        manner.recognised_as.iter().map(|options| format!("played as {options}, on {game}")),
    );
    if manner.is_clocked {
        notes.push("the clock may stop it, so its games may not repeat".into());
    }
    if test.is_unrepeatable {
        notes.push("not repeatable: it reads a clock, or takes chances that are not seeded".into());
    }
    match (outcomes.quality(), test.long_run.quality()) {
        (Some(_), None) => {
            notes.push(format!("lucky: over {LONG_RUN} times the games it would fail"));
        }
        (None, Some(_)) => {
            notes.push(format!("unlucky: over {LONG_RUN} times the games it would pass"));
        }
        _ => {}
    }
    notes.extend(test.excess().map(str::to_owned));
    notes
}
