//! The `report` command, which merges the records of one tournament and prints its results.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use clap::Args;
use reversi::system::{files, output};
use reversi_arena::record::{MergedRecords, Reader};
use reversi_arena::results::{self, Standing};
use reversi_arena::text;

use super::csv;
use super::terminal::{CliResult, say, say_json, warn};
use crate::advice::advice;

/// The most ranges of missing game numbers, such as "10-19", that the warning lists.
const MAX_GAPS: usize = 20;

/// A CSV column's heading, and the function that gives a bot's cell in that column.
type StandingColumn = (&'static str, fn(&Standing) -> String);

/// The columns of `--csv`. Users' scripts rely on the order, so a new column goes at the end.
const COLUMNS: [StandingColumn; 20] = [
    ("name", |it| csv::text(&it.name)),
    ("games", |it| it.games.to_string()),
    ("wins", |it| it.wins.to_string()),
    ("draws", |it| it.draws.to_string()),
    ("losses", |it| it.losses.to_string()),
    ("points", |it| it.points.to_string()),
    ("pieces", |it| it.pieces.to_string()),
    ("forfeits", |it| it.forfeits.to_string()),
    ("elo", |it| csv::figure(it.elo)),
    ("elo_low", |it| csv::figure(it.elo_low)),
    ("elo_high", |it| csv::figure(it.elo_high)),
    ("discs", |it| it.discs.to_string()),
    ("illegal", |it| it.illegal.to_string()),
    ("black_games", |it| it.as_black.games().to_string()),
    ("black_points", |it| it.as_black.points().to_string()),
    ("white_games", |it| it.as_white.games().to_string()),
    ("white_points", |it| it.as_white.points().to_string()),
    ("rating", |it| csv::figure(it.rating)),
    ("rating_low", |it| csv::figure(it.rating_low)),
    ("rating_high", |it| csv::figure(it.rating_high)),
];

/// The columns that follow for a run with a time control.
const TIME_COLUMNS: [StandingColumn; 4] = [
    ("ms_per_move", |it| milliseconds(it.time.as_ref().and_then(|it| it.ms_per_move))),
    ("ms_longest", |it| milliseconds(it.time.as_ref().and_then(|it| it.ms_longest))),
    ("ms_least_left", |it| milliseconds(it.time.as_ref().and_then(|it| it.ms_least_left))),
    ("time_losses", |it| it.time.as_ref().map_or(0, |it| it.losses).to_string()),
];

/// The columns that follow if any bot has reported on its searches.
const SEARCH_COLUMNS: [StandingColumn; 2] = [
    ("mean_depth", |it| csv::figure(it.search.and_then(|it| it.depth))),
    ("mean_nodes", |it| csv::figure(it.search.and_then(|it| it.nodes))),
];

fn milliseconds(ms: Option<f64>) -> String {
    ms.map_or_else(String::new, |ms| format!("{ms:.3}"))
}

#[derive(Args)]
pub(super) struct ReportCommand {
    /// The files that --out saved. Several files must be parts of the same tournament
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// Also write the table of results to this CSV file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
}

impl ReportCommand {
    pub(super) fn run(self) -> CliResult {
        if let Some(path) = &self.csv {
            output::check(path, &self.records)?;
        }
        let (open, never) = (|path| Reader::new(files::open(path)?), AtomicBool::new(false));
        let mut merged = MergedRecords::of(open(&self.records[0])?, &never)?;
        for path in &self.records[1..] {
            merged.add(&mut open(path)?, &never)?;
        }
        let results = merged.tally.results();
        if let Some(path) = &self.csv {
            let time_columns = TIME_COLUMNS.iter().filter(|_| merged.tally.header().is_timed());
            let has_searches = results.standings.iter().any(|it| it.search.is_some());
            let search_columns = SEARCH_COLUMNS.iter().filter(|_| has_searches);
            let columns: Vec<_> =
                COLUMNS.iter().chain(time_columns).chain(search_columns).collect();
            let rows = results.standings.iter().map(|it| columns.iter().map(|(_, cell)| cell(it)));
            csv::write(path, columns.iter().map(|(heading, _)| heading), rows)?;
        }
        if self.json {
            say_json(&results)?;
        } else {
            let table = results::describe(&merged.tally, advice);
            say(format!("{table}\n\n{}", results::by_colour(&results)))?;
        }
        warn_of_gaps(&merged);
        Ok(())
    }
}

/// Warns of incomplete last lines, conflicting games and missing games in the merged records.
fn warn_of_gaps(merged: &MergedRecords) {
    for place in &merged.torn {
        warn(format!("{place}: the record's last line is incomplete, so it was left out"));
    }
    if merged.conflicts > 0 {
        let games = text::count(merged.conflicts, "game");
        warn(format!("left out {games} with the same number as an earlier, different game"));
    }
    let missing: u64 = merged.missing().map(|gap| gap.end - gap.start).sum();
    if missing > 0 {
        let name = |gap: std::ops::Range<u64>| match gap.end - 1 {
            last if last == gap.start => last.to_string(),
            last => format!("{}-{last}", gap.start),
        };
        let mut gaps = merged.missing().map(name);
        let mut named: Vec<_> = gaps.by_ref().take(MAX_GAPS).collect();
        named.extend(gaps.next().map(|_| "…".into()));
        let games = text::count(missing, "game");
        warn(format!("{games} missing from the results, numbered {}", named.join(", ")));
    }
}
