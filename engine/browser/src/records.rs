//! A tournament on the page: its record, in memory, and its totals so far.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use reversi_api::tournaments::{Detail, Faults, Report, Status};
use reversi_arena::error::Result;
use reversi_arena::input::Input;
use reversi_arena::record::{Merged, Reader};
use reversi_arena::stats::Ratings;
use serde::{Deserialize, Serialize};

pub struct Kept {
    record: Bytes,
    merged: Merged,
    status: Status,
}

/// What the instance that plays tells the one that keeps.
#[derive(Default, Serialize, Deserialize)]
pub struct Update {
    /// The newest games, as a record of their own.
    pub record: String,
    pub faults: Faults,
}

/// A record that readers share.
#[derive(Clone)]
struct Bytes(Rc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Bytes {
    fn reader(&self) -> Result<Reader> {
        Reader::new(Input::new(None, Cursor::new(self.clone()))?)
    }
}

impl Kept {
    pub fn new(record: Vec<u8>) -> Result<Self> {
        let record = Bytes(record.into());
        let merged = Merged::of(record.reader()?, &AtomicBool::new(false))?;
        Ok(Self { record, merged, status: Status::default() })
    }

    pub fn running(Update { record, faults }: Update) -> Result<Self> {
        Ok(Self {
            status: Status { running: true, failure: None, faults },
            ..Self::new(record.into())?
        })
    }

    pub fn add(&mut self, Update { record, faults }: Update) -> Result<()> {
        self.status.faults = faults;
        let more = Bytes(record.into_bytes().into());
        self.merged.add(&mut more.reader()?, &AtomicBool::new(false))?;
        let games = more.0.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
        Rc::make_mut(&mut self.record.0).extend(games);
        Ok(())
    }

    /// Takes note that no more games are coming.
    pub fn end(&mut self, failure: Option<String>) {
        if self.status.running {
            (self.status.running, self.status.failure) = (false, failure);
        }
    }

    pub fn report(&self, detail: Detail) -> Report {
        let tally = &self.merged.tally;
        Report::new(tally, &Ratings::fit(&tally.points()), self.status.clone(), detail)
    }

    pub fn games(&self) -> Result<Reader> {
        self.record.reader()
    }

    pub fn text(&self) -> String {
        reversi_text::decode(&self.record.0)
    }
}
