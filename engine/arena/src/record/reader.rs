//! Reading records, one game at a time.

use memchr::memmem;
use serde::de::IgnoredAny;

use super::game::RecordedGame;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::judge::Played;
use crate::schedule::{Fixture, Header, Schedule, Starts};

/// A record, or several of one tournament that were joined into one file.
pub struct Reader {
    input: Input,
    header: Header,
    schedule: Schedule,
    /// The starts, unless they came from a file or a seed that only the run had.
    starts: Option<Starts>,
    /// The places of lines that were only partly written, each the last of a record.
    pub(super) torn: Vec<String>,
    ends_torn: bool,
}

impl Reader {
    /// Reads the header.
    pub fn new(mut input: Input) -> Result<Self> {
        let first = input.next_line()?;
        let first = first.ok_or_else(|| Error::input(format!("{} is empty", input.name())))?;
        let (stump, first) = split_at_header(&first);
        let here = |error: Error| error.at(input.place());
        let header = Header::parse(first).map_err(here)?;
        let starts = Starts::of_identity(header.openings.as_deref(), header.game, header.seed)
            .map_err(here)?
            .filter(|_| !header.seed_withheld);
        let torn = Vec::from_iter((!stump.is_empty()).then(|| input.place()));
        Ok(Self { input, schedule: header.schedule(), header, starts, torn, ends_torn: false })
    }

    /// The record's tournament.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether it has been read to its end, and its last line was only partly written.
    pub fn ends_torn(&self) -> bool {
        self.ends_torn
    }

    /// Fails unless the record is of this tournament.
    pub(super) fn check_is_of(&self, tournament: &Header) -> Result<()> {
        check_same(tournament, &self.header).map_err(|error| error.at(self.input.name()))
    }

    /// The next game, checked against the rules and the schedule.
    pub fn next_game(&mut self) -> Result<Option<(Fixture, Played)>> {
        while let Some(text) = self.input.next_line()? {
            let (stump, rest) = split_at_header(&text);
            // A game that lacks only its line end is whole, although a header follows it.
            let json = if stump.is_empty() { rest } else { stump.trim_end_matches('\u{feff}') };
            match serde_json::from_str::<RecordedGame>(json) {
                Ok(game) if stump.is_empty() || self.is_own_header(rest)? => {
                    return self.verify(&game).map(Some);
                }
                parsed => self.pass_over(&text, parsed.err())?,
            }
        }
        Ok(None)
    }

    /// Passes over a line that is no game, if it is a header or a record's torn last line.
    fn pass_over(&mut self, text: &str, error: Option<serde_json::Error>) -> Result<()> {
        let (place, (stump, rest)) = (self.input.place(), split_at_header(text));
        if self.is_own_header(rest)? {
            self.torn.extend((!stump.is_empty()).then_some(place));
            return Ok(());
        }
        if serde_json::from_str::<IgnoredAny>(text).is_err() {
            let next = self.input.next_line()?;
            self.ends_torn = next.is_none();
            if next.map_or(Ok(true), |next| self.is_own_header(&next))? {
                self.torn.push(place);
                return Ok(());
            }
        }
        let why = error.map_or_else(|| "more text follows it".into(), |error| error.to_string());
        let why = why.replace("at line 1 column", "at column");
        Err(Error::input(format!("this line is not a game: {why}")).at(place))
    }

    /// Whether the text is a header. It fails for that of another tournament.
    fn is_own_header(&self, text: &str) -> Result<bool> {
        let Ok(other) = Header::parse(text) else { return Ok(false) };
        check_same(&self.header, &other).map_err(|error| error.at(self.input.place()))?;
        Ok(true)
    }

    fn verify(&self, game: &RecordedGame) -> Result<(Fixture, Played)> {
        let checked = game.verify(&self.header, &self.schedule).and_then(|(fixture, played)| {
            match &self.starts {
                Some(starts) if starts.for_pair(fixture.pair()).end() != played.start() => {
                    Err("its start is not the one that the seed gives".into())
                }
                _ => Ok((fixture, played)),
            }
        });
        checked.map_err(|why| {
            Error::input(format!("game {} is impossible: {why}", game.number()))
                .at(self.input.place())
        })
    }
}

/// Splits off a header that `cat` has joined to a torn line. No game has its first characters.
fn split_at_header(line: &str) -> (&str, &str) {
    let (stump, rest) =
        line.split_at(memmem::rfind(line.as_bytes(), br#"{"format":"#).unwrap_or(0));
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
