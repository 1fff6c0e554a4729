//! Stores a tournament's record and its totals in memory, since a static site has no files.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use reversi_api::tournaments::{FaultLog, ReportQuery, TournamentReport, TournamentStatus};
use reversi_arena::error::Result;
use reversi_arena::input::Input;
use reversi_arena::record::{MergedRecords, Reader};
use serde::{Deserialize, Serialize};

pub struct InMemoryTournament {
    record: SharedBytes,
    merged: MergedRecords,
    status: TournamentStatus,
}

/// A tournament's progress. The instance of the module that plays the games sends this, through the
/// page, to the instance that stores the tournaments.
#[derive(Default, Serialize, Deserialize)]
pub struct TournamentUpdate {
    /// The games since the last update, as a complete record that begins with the header.
    pub record: String,
    pub faults: FaultLog,
}

/// The bytes of a record, which several readers can use without a copy.
#[derive(Clone)]
struct SharedBytes(Rc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl SharedBytes {
    fn reader(&self) -> Result<Reader> {
        Reader::new(Input::new(None, Cursor::new(self.clone()))?)
    }
}

impl InMemoryTournament {
    pub fn new(record: Vec<u8>) -> Result<Self> {
        let record = SharedBytes(record.into());
        let merged = MergedRecords::of(record.reader()?, &AtomicBool::new(false))?;
        Ok(Self { record, merged, status: TournamentStatus::default() })
    }

    /// Stores a tournament that has just started, from its first update.
    pub fn running(TournamentUpdate { record, faults }: TournamentUpdate) -> Result<Self> {
        Ok(Self {
            status: TournamentStatus { running: true, failure: None, faults },
            ..Self::new(record.into())?
        })
    }

    /// Appends an update's games to the record, and adds them to the totals.
    pub fn add(&mut self, TournamentUpdate { record, faults }: TournamentUpdate) -> Result<()> {
        self.status.faults = faults;
        let more = SharedBytes(record.into_bytes().into());
        self.merged.add(&mut more.reader()?, &AtomicBool::new(false))?;
        let games = more.0.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
        Rc::make_mut(&mut self.record.0).extend(games);
        Ok(())
    }

    /// Marks the tournament as ended. `failure` is the error that ended it early, if there was one.
    pub fn end(&mut self, failure: Option<String>) {
        if self.status.running {
            (self.status.running, self.status.failure) = (false, failure);
        }
    }

    pub fn report(&self, query: ReportQuery) -> TournamentReport {
        let tally = &self.merged.tally;
        TournamentReport::new(tally, &tally.ratings(), self.status.clone(), query)
    }

    pub fn games(&self) -> Result<Reader> {
        self.record.reader()
    }

    pub fn text(&self) -> String {
        reversi_text::decode(&self.record.0)
    }
}
