//! Reads games from this program's own records and ladders. The games are read one at a time, so
//! the file may have any size.

use super::saved::SavedGame;
use crate::error::Result;
use crate::input::{Input, JournalLines};
use crate::ladder::{Event, LadderHeader};
use crate::record::Reader;

/// A function that returns the file's next game, or `None` at the end of the file.
pub(super) type NextGame = Box<dyn FnMut() -> Result<Option<SavedGame>>>;

pub(super) fn of_record(input: Input) -> Result<NextGame> {
    let mut reader = Reader::new(input)?;
    Ok(Box::new(move || {
        let next = reader.next_game()?;
        Ok(next.map(|(fixture, played)| SavedGame::recorded(reader.header(), fixture, played)))
    }))
}

pub(super) fn of_ladder(input: Input) -> Result<NextGame> {
    let mut lines = JournalLines::new(input)?;
    let header = LadderHeader::read(&mut lines)?;
    Ok(Box::new(move || {
        while let Some(header) = header
            && let Some(event) = Event::read(&mut lines, header.game)?
        {
            if let Event::Game { number, labels, played } = event {
                return Ok(Some(SavedGame::new(number, labels.map(Some), *played)));
            }
        }
        Ok(None)
    }))
}
