//! The games of several records of one tournament, each counted once.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::reader::Reader;
use super::seen::{Novelty, Seen};
use crate::error::Result;
use crate::judge::go_on;
use crate::results::Tally;
use crate::schedule::Header;

/// What some records hold.
#[derive(Debug)]
pub struct Merged {
    /// Their games.
    pub tally: Tally,
    /// The numbers of those games.
    pub seen: Seen,
    /// The places of torn last lines, which were left out.
    pub torn: Vec<String>,
    /// How many games were left out because a different one had their number.
    pub rivals: u64,
}

impl Merged {
    /// No games yet, of this tournament.
    pub fn new(header: Header) -> Self {
        Self { tally: Tally::new(header), seen: Seen::default(), torn: Vec::new(), rivals: 0 }
    }

    /// The games of one record.
    pub fn of(mut reader: Reader, stop: &AtomicBool) -> Result<Self> {
        let mut merged = Self::new(reader.header().clone());
        merged.add(&mut reader, stop).map(|()| merged)
    }

    /// Counts each game of a record that is new.
    pub fn add(&mut self, reader: &mut Reader, stop: &AtomicBool) -> Result<()> {
        reader.check_is_of(self.tally.header())?;
        while let Some((fixture, played)) = reader.next_game()? {
            go_on(stop)?;
            match self.seen.insert(fixture.number, played.fingerprint()) {
                Novelty::New => self.tally.add(fixture, &played),
                Novelty::Repeat => {}
                Novelty::Rival => self.rivals += 1,
            }
        }
        self.torn.append(&mut reader.torn);
        Ok(())
    }

    /// The runs of missing games. After a sequential test has decided, no more are due.
    pub fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        let due = if self.tally.is_decided() {
            self.seen.numbers().last().map_or(0, |number| number + 1)
        } else {
            self.tally.schedule().game_count()
        };
        self.seen.gaps(due)
    }
}
