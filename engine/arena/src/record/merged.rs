//! Merges the records of one tournament, such as those of its shards, and counts each game once.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::reader::Reader;
use super::seen::Seen;
use crate::error::Result;
use crate::judge::check_cancelled;
use crate::results::Tally;
use crate::schedule::Header;

/// The combined results of one or more records of the same tournament.
#[derive(Debug)]
pub struct MergedRecords {
    /// The totals of the games that have been read.
    pub tally: Tally,
    /// The numbers of the games that have been read.
    pub seen: Seen,
    /// The file and line of each last line that was only partly written, and was therefore skipped.
    pub torn: Vec<String>,
    /// How many games were skipped because a different game with the same number was read earlier.
    pub conflicts: u64,
}

impl MergedRecords {
    /// An empty result for the tournament that `header` describes.
    pub fn new(header: Header) -> Self {
        Self { tally: Tally::new(header), seen: Seen::default(), torn: Vec::new(), conflicts: 0 }
    }

    /// Reads all the games of one record.
    pub fn of(mut reader: Reader, stop: &AtomicBool) -> Result<Self> {
        let mut merged = Self::new(reader.header().clone());
        merged.add(&mut reader, stop).map(|()| merged)
    }

    /// Reads another record of the same tournament, and counts each game that was not read before.
    pub fn add(&mut self, reader: &mut Reader, stop: &AtomicBool) -> Result<()> {
        reader.check_is_of(self.tally.header())?;
        while let Some((fixture, played)) = reader.next_game()? {
            check_cancelled(stop)?;
            if !self.seen.contains(fixture.number) {
                self.tally.add(fixture, &played);
            }
            let agrees = self.seen.note_agrees(fixture.number, played.fingerprint());
            self.conflicts += u64::from(!agrees);
        }
        self.torn.append(&mut reader.torn);
        Ok(())
    }

    /// The ranges of game numbers that no record has. Once a sequential test has reached its
    /// verdict, games after the last recorded game do not count as missing.
    pub fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        let due = if self.tally.is_decided() {
            self.seen.numbers().last().map_or(0, |number| number + 1)
        } else {
            self.tally.schedule().game_count()
        };
        self.seen.gaps(due)
    }
}
