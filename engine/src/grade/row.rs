//! A mark in one line.

use std::path::Path;

use reversi_rules::Game;
use serde::Serialize;

use super::{LONG_RUN, Mark, Test};
use crate::text::{self, csv, paths};
use crate::{Match, Outcomes, Result};

/// The 6x6 course allows about a second for its six games.
const COURSE_SECONDS_A_GAME: f64 = 1.0 / 6.0;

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
        Row {
            student: self.submission.student.clone(),
            file: paths::to_text(self.file.strip_prefix(class).unwrap_or(&self.file)),
            status: test
                .map_or("error", |_| if outcomes.quality().is_some() { "pass" } else { "fail" }),
            outcomes,
            games: outcomes.games(),
            discs: matches.iter().map(|it| it.discs).sum(),
            quality: outcomes.quality(),
            long_run: test
                .and_then(|test| test.long_run.share())
                .map(|share| (1000.0 * share).round() / 10.0),
            seconds: test.map(|test| test.seconds),
            sha256: self.sha256.clone(),
            note: text::one_line(&self.test.as_ref().map_or_else(
                |error| error.reason().to_owned(),
                |test| notes(test, outcomes).join("; "),
            )),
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
        notes.push(format!("{what}: {}", first.reason));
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
    let has_course_time = test.tournament.lineup.game == Game::Six;
    if has_course_time && test.seconds > (COURSE_SECONDS_A_GAME * outcomes.games() as f64).max(1.0)
    {
        notes.push("slow: the 6x6 course allows about one second for six games".into());
    }
    notes
}

pub(crate) fn write_csv(path: &Path, rows: &[Row]) -> Result<()> {
    let header = [
        "student", "file", "status", "wins", "draws", "losses", "games", "discs", "quality",
        "long_run", "seconds", "sha256", "note",
    ];
    let cells = |row: &Row| {
        [
            csv::text(&row.student),
            csv::text(&row.file),
            row.status.into(),
            row.outcomes.wins.to_string(),
            row.outcomes.draws.to_string(),
            row.outcomes.losses.to_string(),
            row.games.to_string(),
            row.discs.to_string(),
            csv::figure(row.quality),
            csv::figure(row.long_run),
            row.seconds.map(|seconds| format!("{seconds:.3}")).unwrap_or_default(),
            row.sha256.clone().unwrap_or_default(),
            csv::text(&row.note),
        ]
    };
    csv::write(path, header, rows.iter().map(cells))
}
