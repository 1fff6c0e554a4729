//! Reading records, one game at a time.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use serde::de::IgnoredAny;

use super::line::Line;
use super::seen::Novelty;
use super::{Header, Seen};
use crate::openings::Starts;
use crate::played::Played;
use crate::results::{Tally, Timing};
use crate::schedule::{Fixture, Schedule};
use crate::text::Lines;
use crate::{Error, Result, parallel};

pub(crate) struct Reader {
    lines: Lines,
    pub(crate) header: Header,
    schedule: Schedule,
    /// The starts, unless they came from a file that only the run had.
    starts: Option<Starts>,
    /// The places of lines that were only partly written, each the last of a record.
    torn: Vec<String>,
    /// Whether the file's own last line is one of those.
    pub(super) ends_torn: bool,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut lines = Lines::open(path)?;
        let first = lines
            .next_line()?
            .ok_or_else(|| Error::input(format!("{} is empty", path.display())))?;
        let (stump, first) = split_at_header(&first);
        let torn = Vec::from_iter((!stump.is_empty()).then(|| lines.place()));
        let header = Header::parse(first).map_err(|error| error.at(lines.place()))?;
        let starts = match header.openings.as_deref() {
            Some(name) if !name.starts_with("random:") => None,
            drawn => Some(Starts::new(
                drawn.map(str::parse).transpose()?.as_ref(),
                header.game,
                header.seed,
            )?),
        };
        let schedule = header.schedule();
        Ok(Self { lines, header, schedule, starts, torn, ends_torn: false })
    }

    /// The next game, checked against the rules and the schedule.
    pub(crate) fn next_game(&mut self) -> Result<Option<(Fixture, Played)>> {
        while let Some(text) = self.lines.next_line()? {
            let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Line>();
            let error = match values.next() {
                // A header may follow a game that lacked only its line end.
                Some(Ok(line)) => {
                    let rest = text[values.byte_offset()..].trim_start_matches('\u{feff}');
                    if rest.is_empty() || self.take_header(rest)? {
                        return self.verify(&line).map(Some);
                    }
                    "more text follows it".into()
                }
                Some(Err(error)) => error.to_string().replace("at line 1 column", "at column"),
                None => continue,
            };
            let place = self.lines.place();
            if !self.pass_over(&text)? {
                return Err(Error::input(format!("this line is not a game: {error}")).at(place));
            }
        }
        Ok(None)
    }

    /// Passes over a torn last line, or the header of a record that was joined to this one.
    /// Returns `false` if the line is neither.
    fn pass_over(&mut self, line: &str) -> Result<bool> {
        if self.take_header(line)? {
            return Ok(true);
        }
        if serde_json::from_str::<IgnoredAny>(line).is_ok() {
            return Ok(false);
        }
        self.torn.push(self.lines.place());
        let next = self.lines.next_line()?;
        self.ends_torn = next.is_none();
        next.map_or(Ok(true), |next| self.take_header(&next))
    }

    fn take_header(&mut self, line: &str) -> Result<bool> {
        let (stump, rest) = split_at_header(line);
        let Ok(other) = Header::parse(rest) else { return Ok(false) };
        check_same(&self.header, &other).map_err(|error| error.at(self.lines.place()))?;
        self.torn.extend((!stump.is_empty()).then(|| self.lines.place()));
        Ok(true)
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
    pub(super) fn count(
        &mut self,
        tally: &mut Tally,
        seen: &mut Seen,
        stop: &AtomicBool,
    ) -> Result<u64> {
        let mut rivals = 0;
        while let Some((fixture, played)) = self.next_game()? {
            parallel::go_on(stop)?;
            match seen.insert(fixture.number, played.fingerprint()) {
                Novelty::New => tally.add(fixture, &played, [Timing::default(); 2]),
                Novelty::Repeat => {}
                Novelty::Rival => rivals += 1,
            }
        }
        Ok(rivals)
    }
}

/// Splits off a header that `cat` has joined to a torn line. No game has its first characters.
fn split_at_header(line: &str) -> (&str, &str) {
    let (stump, rest) = line.split_at(line.rfind(r#"{"format":"#).unwrap_or(0));
    if stump.starts_with('{') { (stump, rest) } else { ("", line) }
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
    pub(crate) fn read(paths: &[impl AsRef<Path>], stop: &AtomicBool) -> Result<Self> {
        let mut merged: Option<Self> = None;
        for path in paths.iter().map(AsRef::as_ref) {
            let mut reader = Reader::open(path)?;
            let merged = merged.get_or_insert_with(|| {
                let tally = Tally::new(reader.header.clone());
                Self { tally, seen: Seen::default(), torn: Vec::new(), rivals: 0 }
            });
            check_same(merged.tally.header(), &reader.header)
                .map_err(|error| error.at(path.display()))?;
            merged.rivals += reader.count(&mut merged.tally, &mut merged.seen, stop)?;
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
