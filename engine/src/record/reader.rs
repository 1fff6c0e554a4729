//! Reading records, one game at a time.

use std::ops::Range;
use std::path::Path;

use serde::de::IgnoredAny;

use super::line::Line;
use super::seen::Novelty;
use super::{Header, Seen};
use crate::openings::Starts;
use crate::played::Played;
use crate::results::{Tally, Timing};
use crate::schedule::{Fixture, Schedule};
use crate::text::Lines;
use crate::{Error, Result};

pub(crate) struct Reader {
    lines: Lines,
    pub(crate) header: Header,
    schedule: Schedule,
    /// The starts, unless they came from a file that only the run had.
    starts: Option<Starts>,
    /// Where the record ends in a line that was only partly written.
    pub(super) torn: Option<String>,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut lines = Lines::open(path)?;
        let first = lines
            .next_line()?
            .ok_or_else(|| Error::input(format!("{} is empty", path.display())))?;
        let header = Header::parse(&first).map_err(|error| error.at(lines.place()))?;
        let starts = match header.openings.as_deref() {
            Some(name) if !name.starts_with("random:") => None,
            drawn => Some(Starts::new(
                drawn.map(str::parse).transpose()?.as_ref(),
                header.game,
                header.seed,
            )?),
        };
        let schedule = Schedule::new(header.bot_count(), header.games);
        Ok(Self { lines, header, schedule, starts, torn: None })
    }

    /// The next game, checked against the rules and the schedule.
    pub(crate) fn next_game(&mut self) -> Result<Option<(Fixture, Played)>> {
        while let Some(text) = self.lines.next_line()? {
            let error = match serde_json::from_str::<Line>(&text) {
                Ok(line) => return self.verify(&line).map(Some),
                Err(error) => error,
            };
            let place = self.lines.place();
            if let Ok(other) = Header::parse(&text) {
                // Records that were joined into one file.
                check_same(&self.header, &other).map_err(|error| error.at(place))?;
            } else if serde_json::from_str::<IgnoredAny>(&text).is_err()
                && self.lines.next_line()?.is_none()
            {
                self.torn = Some(place);
            } else {
                let why = error.to_string().replace("at line 1 column", "at column");
                return Err(Error::input(format!("this line is not a game: {why}")).at(place));
            }
        }
        Ok(None)
    }

    fn verify(&self, line: &Line) -> Result<(Fixture, Played)> {
        let checked = line.verify(&self.header, &self.schedule).and_then(|(fixture, played)| {
            match &self.starts {
                Some(starts) if starts.for_pair(fixture.pair()).start != played.opening.start => {
                    Err("its start is not the one that the seed gives".into())
                }
                _ => Ok((fixture, played)),
            }
        });
        checked.map_err(|why| {
            Error::input(format!("game {} is impossible: {why}", line.number()))
                .at(self.lines.place())
        })
    }

    /// Counts each game that is new, and returns how many differed from one of the same number.
    pub(super) fn count(&mut self, tally: &mut Tally, seen: &mut Seen) -> Result<u64> {
        let mut rivals = 0;
        while let Some((fixture, played)) = self.next_game()? {
            match seen.insert(fixture.number, played.fingerprint()) {
                Novelty::New => tally.add(fixture, &played, [Timing::default(); 2]),
                Novelty::Repeat => {}
                Novelty::Rival => rivals += 1,
            }
        }
        Ok(rivals)
    }
}

fn check_same(first: &Header, other: &Header) -> Result<()> {
    match first.difference(other) {
        Some(why) => {
            Err(Error::input(format!("this is the record of a different tournament: {why}")))
        }
        None => Ok(()),
    }
}

/// The games of several records of one tournament.
pub(crate) struct Merged {
    pub(crate) tally: Tally,
    seen: Seen,
    /// The places of torn last lines, which were left out.
    pub(crate) torn: Vec<String>,
    /// How many games were left out because a different one had their number.
    pub(crate) rivals: u64,
}

impl Merged {
    pub(crate) fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut merged: Option<Self> = None;
        for path in paths.iter().map(AsRef::as_ref) {
            let mut reader = Reader::open(path)?;
            let merged = merged.get_or_insert_with(|| {
                let tally = Tally::new(reader.header.clone());
                Self { tally, seen: Seen::default(), torn: Vec::new(), rivals: 0 }
            });
            check_same(merged.tally.header(), &reader.header)
                .map_err(|error| error.at(path.display()))?;
            merged.rivals += reader.count(&mut merged.tally, &mut merged.seen)?;
            merged.torn.extend(reader.torn);
        }
        merged.ok_or_else(|| Error::input("there is no record to read"))
    }

    /// The runs of missing games. After a sequential test has decided, no more are due.
    pub(crate) fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        let last = || self.seen.numbers().last().map_or(0, |number| number + 1);
        self.seen.gaps(if self.tally.is_decided() { last() } else { self.tally.schedule().len() })
    }
}
