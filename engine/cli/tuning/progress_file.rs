//! The progress file from which a tuning is resumed. The file has a header, and then one line with
//! the results of each step.

use std::path::Path;

use reversi::system::files;
use reversi::system::journal::{Existing, Journal, OpenedJournal};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::JournalLines;
use reversi_arena::schedule::{Header, MAX_GAMES};
use reversi_arena::stats::{Parameter, Spsa};
use serde::{Deserialize, Serialize};

/// The file's format version. Increase it whenever SPSA's perturbations or step sizes change,
/// because stored results would then not fit the algorithm.
const FORMAT: u64 = 1;

/// The first line of the progress file, which has every setting that determines the tuning's games.
#[derive(Serialize, Deserialize)]
pub(super) struct TuningHeader {
    /// The file's format version.
    tuning: u64,
    parameters: Vec<String>,
    /// The header that a record of the bot's match against itself would have.
    games: Header,
}

impl TuningHeader {
    pub(super) fn new(parameters: &[Parameter], games: Header) -> Self {
        let describe = |Parameter { name, low, high, start, whole }: &Parameter| {
            format!("{name}={low}..{high} from {start}{}", if *whole { ", whole" } else { "" })
        };
        // A tuning may be resumed with more games, so the header stores a fixed placeholder for the
        // number of games.
        let games = Header { games: MAX_GAMES, ..games };
        Self { tuning: FORMAT, parameters: parameters.iter().map(describe).collect(), games }
    }

    fn difference(&self, stored: &Self) -> Option<String> {
        let parameters = || format!("it tunes {}", stored.parameters.join("; "));
        let have_changed = self.parameters != stored.parameters;
        self.games.difference(&stored.games).or(have_changed.then(parameters))
    }
}

/// The result of one step: the first variant's share of the points in each probe, from 0 to 1.
pub(super) type Shares = [f64; Spsa::PROBES as usize];

/// Opens the progress file. Also returns the results of the steps that the file already has.
pub(super) fn open(
    path: &Path,
    existing: Existing,
    header: &TuningHeader,
) -> Result<(Journal, Vec<Shares>)> {
    match Journal::open(path, existing, header)? {
        OpenedJournal::New(journal) => Ok((journal, Vec::new())),
        OpenedJournal::Begun(journal) => {
            let (steps, is_torn) = read(path, header)?;
            Ok((journal.repaired(is_torn)?, steps))
        }
    }
}

/// The header of the games in an existing progress file. An error in the file is left for [`open`]
/// to report.
pub(crate) fn header_in(path: &Path) -> Option<Header> {
    let mut lines =
        path.is_file().then(|| files::open(path).and_then(JournalLines::new).ok())??;
    Some(lines.header::<TuningHeader>("tuning", FORMAT).ok()??.games)
}

fn read(path: &Path, header: &TuningHeader) -> Result<(Vec<Shares>, bool)> {
    let (mut lines, mut steps) = (JournalLines::new(files::open(path)?)?, Vec::new());
    let stored = lines.header("tuning", FORMAT)?;
    let foreign = Some("it was not written by `reversi tune`".into());
    if let Some(why) = stored.map_or(foreign, |it| header.difference(&it)) {
        return Err(Error::input(format!(
            "cannot resume {}: {why}. Use the same bot and settings as before, or write to \
             another file",
            path.display()
        )));
    }
    while let Some(line) = lines.next_line()? {
        let are_shares = |it: &Shares| it.iter().all(|share| (0.0..=1.0).contains(share));
        let shares = serde_json::from_str(&line).ok().filter(are_shares);
        steps.push(shares.ok_or_else(|| Error::input("this line is damaged").at(lines.place()))?);
    }
    Ok((steps, lines.is_torn()))
}
