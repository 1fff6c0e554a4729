//! The file from which a tuning goes on: a header, and then the results of each step on a line.

use std::path::Path;

use reversi::system::files;
use reversi::system::journal::{Existing, Journal, Opened};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::Appended;
use reversi_arena::schedule::{Header, MOST_GAMES};
use reversi_arena::stats::{Parameter, Spsa};
use serde::{Deserialize, Serialize};

/// Another way to nudge or to step takes the next number, since the results would not fit it.
const FORMAT: u64 = 1;

/// All that decides a tuning's games.
#[derive(Serialize, Deserialize)]
pub(super) struct Terms {
    tuning: u64,
    parameters: Vec<String>,
    /// As for a record of the bot against itself.
    games: Header,
}

impl Terms {
    pub(super) fn new(parameters: &[Parameter], games: Header) -> Self {
        let describe = |Parameter { name, low, high, start, whole }: &Parameter| {
            format!("{name}={low}..{high} from {start}{}", if *whole { ", whole" } else { "" })
        };
        // A tuning may be resumed with more games, so the format stores no real number of games.
        let games = Header { games: MOST_GAMES, ..games };
        Self { tuning: FORMAT, parameters: parameters.iter().map(describe).collect(), games }
    }

    fn difference(&self, stored: &Self) -> Option<String> {
        let parameters = || {
            let theirs = &stored.parameters;
            (self.parameters != *theirs).then(|| format!("it tunes {}", theirs.join("; ")))
        };
        self.games.difference(&stored.games).or_else(parameters)
    }
}

/// The first variant's share of the points in each of a step's probes.
pub(super) type Shares = [f64; Spsa::PROBES as usize];

/// Opens the file, and returns it with the steps that it keeps.
pub(super) fn open(
    path: &Path,
    existing: Existing,
    terms: &Terms,
) -> Result<(Journal, Vec<Shares>)> {
    match Journal::open(path, existing, terms)? {
        Opened::New(journal) => Ok((journal, Vec::new())),
        Opened::Begun(journal) => {
            let (steps, is_torn) = read(path, terms)?;
            Ok((journal.mended(is_torn)?, steps))
        }
    }
}

fn read(path: &Path, terms: &Terms) -> Result<(Vec<Shares>, bool)> {
    let (mut lines, mut steps) = (Appended::new(files::open(path)?)?, Vec::new());
    let stored = lines.header("tuning", FORMAT)?;
    if let Some(why) = stored.map_or(Some("it is no tuning".into()), |it| terms.difference(&it)) {
        return Err(Error::input(format!("cannot resume {}: {why}", path.display())));
    }
    while let Some(line) = lines.next_line()? {
        let are_shares = |it: &Shares| it.iter().all(|share| (0.0..=1.0).contains(share));
        let shares = serde_json::from_str(&line).ok().filter(are_shares);
        steps.push(shares.ok_or_else(|| Error::input("this line is damaged").at(lines.place()))?);
    }
    Ok((steps, lines.is_torn()))
}
