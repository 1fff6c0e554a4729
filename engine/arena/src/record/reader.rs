//! Reads a record one game at a time, and verifies each game.

use memchr::memmem;
use serde::de::IgnoredAny;

use super::game::RecordedGame;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::judge::PlayedGame;
use crate::schedule::{Fixture, Header, Schedule, Starts};

/// A reader for one record, or for several records of one tournament that were concatenated into
/// one file.
pub struct Reader {
    input: Input,
    header: Header,
    schedule: Schedule,
    /// The openings that the games must start from. `None` if the header is not enough to recreate
    /// the openings, because they came from a file or the seed was withheld.
    starts: Option<Starts>,
    /// The file and line of each torn line: a record's last line that was only partly written.
    pub(super) torn: Vec<String>,
    ends_torn: bool,
}

impl Reader {
    /// Opens a record, and reads its header.
    pub fn new(mut input: Input) -> Result<Self> {
        let first = input.next_line()?;
        let first = first.ok_or_else(|| Error::input(format!("{} is empty", input.name())))?;
        let (torn_part, first) = split_at_header(&first);
        let here = |error: Error| error.at(input.place());
        let header = Header::parse(first).map_err(here)?;
        let starts = Starts::of_identity(header.openings.as_deref(), header.game, header.seed)
            .map_err(here)?
            .filter(|_| !header.seed_withheld);
        let torn = Vec::from_iter((!torn_part.is_empty()).then(|| input.place()));
        Ok(Self { input, schedule: header.schedule(), header, starts, torn, ends_torn: false })
    }

    /// The header, which describes the record's tournament.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether the reader has reached the end of the input and found the last line only partly
    /// written.
    pub fn ends_torn(&self) -> bool {
        self.ends_torn
    }

    /// Returns an error unless this record belongs to the tournament with the given header.
    pub(super) fn check_is_of(&self, tournament: &Header) -> Result<()> {
        check_same(tournament, &self.header).map_err(|error| error.at(self.input.name()))
    }

    /// Reads the next game, and checks the game against the rules and the schedule.
    pub fn next_game(&mut self) -> Result<Option<(Fixture, PlayedGame)>> {
        while let Some(text) = self.input.next_line()? {
            let (torn_part, rest) = split_at_header(&text);
            // A game that lacks only its newline is complete, even though the next record's header
            // follows on the same line.
            let json =
                if torn_part.is_empty() { rest } else { torn_part.trim_end_matches('\u{feff}') };
            match serde_json::from_str::<RecordedGame>(json) {
                Ok(game) if torn_part.is_empty() || self.is_own_header(rest)? => {
                    return self.verify(&game).map(Some);
                }
                parsed => self.skip_line(&text, parsed.err())?,
            }
        }
        Ok(None)
    }

    /// Handles a line that is not a game. A repeated header or a record's torn last line is
    /// skipped, and any other line is an error.
    fn skip_line(&mut self, text: &str, error: Option<serde_json::Error>) -> Result<()> {
        let (place, (torn_part, rest)) = (self.input.place(), split_at_header(text));
        if self.is_own_header(rest)? {
            self.torn.extend((!torn_part.is_empty()).then_some(place));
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
        let why = error
            .map_or_else(|| "there is extra text after the game".into(), |error| error.to_string());
        let why = why.replace("at line 1 column", "at column");
        Err(Error::input(format!("this line is not a game: {why}")).at(place))
    }

    /// Whether `text` is a header of this tournament. A header of another tournament is an error.
    fn is_own_header(&self, text: &str) -> Result<bool> {
        let Ok(other) = Header::parse(text) else { return Ok(false) };
        check_same(&self.header, &other).map_err(|error| error.at(self.input.place()))?;
        Ok(true)
    }

    fn verify(&self, game: &RecordedGame) -> Result<(Fixture, PlayedGame)> {
        game.verify(&self.header, &self.schedule, self.starts.as_ref()).map_err(|why| {
            Error::input(format!("game {} is impossible: {why}", game.number))
                .at(self.input.place())
        })
    }
}

/// Splits a line into a torn line and the next record's header, which `cat` joins if the torn line
/// has no newline. The first part is empty for any other line. A header is found by its first key,
/// `format`, which no game has.
fn split_at_header(line: &str) -> (&str, &str) {
    let (torn_part, rest) =
        line.split_at(memmem::rfind(line.as_bytes(), br#"{"format":"#).unwrap_or(0));
    if torn_part.starts_with('{') { (torn_part, rest) } else { ("", line) }
}

fn check_same(first: &Header, other: &Header) -> Result<()> {
    let Some(why) = first.difference(other) else { return Ok(()) };
    Err(Error::input(format!("this is the record of a different tournament: {why}")))
}
