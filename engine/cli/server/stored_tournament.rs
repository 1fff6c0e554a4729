//! A tournament that the server holds. It has a record in a temporary file, its totals so far, and
//! a thread that plays its games.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reversi::system::parallel::lock;
use reversi::tournament::{Existing, Tournament};
use reversi_api::tournaments::{FaultLog, ReportQuery, TournamentReport, TournamentStatus};
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::input::Input;
use reversi_arena::record::{MergedRecords, Reader};
use reversi_arena::results::Tally;
use reversi_arena::stats::Ratings;
use tempfile::{Builder, TempPath};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::roster::ListedBot;
use super::work::CancelOnDrop;

pub(super) struct StoredTournament {
    record: TempPath,
    is_running: AtomicBool,
    /// The stop flag of the tournament's games.
    stop: Arc<AtomicBool>,
    results: Mutex<LiveResults>,
    /// Notified at each request for a report, to restart the timeout that cancels the games.
    watchdog: Notify,
}

struct LiveResults {
    tally: Tally,
    /// The error that ended the tournament early, if there was one.
    failure: Option<String>,
    faults: FaultLog,
}

impl StoredTournament {
    fn new_record() -> Result<TempPath> {
        let file = Builder::new().prefix("reversi-record-").tempfile().map_err(Error::system)?;
        Ok(file.into_temp_path())
    }

    /// `stop` is the stop flag of the games to be played, or `None` if there are no games to play.
    fn new(record: TempPath, tally: Tally, stop: Option<Arc<AtomicBool>>) -> Arc<Self> {
        let results = Mutex::new(LiveResults { tally, failure: None, faults: FaultLog::default() });
        let (is_running, stop) = (stop.is_some().into(), stop.unwrap_or_default());
        Arc::new(Self { record, is_running, stop, results, watchdog: Notify::new() })
    }

    /// Opens a tournament from the bytes of an uploaded record.
    pub(super) fn from_record(bytes: &[u8], stop: &AtomicBool) -> Result<Arc<Self>> {
        let record = Self::new_record()?;
        fs::write(&record, bytes).map_err(|error| Error::writing(record.display(), &error))?;
        let tally = MergedRecords::of(read_record(&record)?, stop)?.tally;
        Ok(Self::new(record, tally, None))
    }

    /// Plays on another thread. The games stop if no report is asked for within `patience`.
    ///
    /// Holding `listed_bots` keeps the bots' files on disk, even if the user replaces a script
    /// while the tournament runs.
    pub(super) fn play(
        tournament: Tournament,
        listed_bots: Vec<Arc<ListedBot>>,
        cancel: CancelOnDrop,
        patience: Duration,
    ) -> Result<Arc<Self>> {
        let tally = Tally::new(tournament.lineup.header(tournament.kind));
        let stop = tournament.lineup.settings.stop.clone();
        let stored = Self::new(Self::new_record()?, tally, Some(stop));
        let tournament = tournament.record(&stored.record, Existing::Replace);
        let (played, watched) = (stored.clone(), stored.clone());
        tokio::task::spawn_blocking(move || played.run(&tournament, &listed_bots));
        tokio::spawn(async move {
            while timeout(patience, watched.watchdog.notified()).await.is_ok() {}
            drop(cancel);
        });
        Ok(stored)
    }

    fn run(&self, tournament: &Tournament, listed_bots: &[Arc<ListedBot>]) {
        let outcome = tournament.tally(|_, fixture, played| {
            let results = &mut *lock(&self.results);
            results.tally.add(fixture, played);
            results.faults.add(fixture, played, |bot, incident| {
                let seat = &tournament.lineup.seats[bot];
                let mut text =
                    incident.describe(&seat.name, seat.capabilities().notation, PAGE_ADVICE);
                for listed in listed_bots {
                    listed.hide_folder(&mut text);
                }
                text
            });
        });
        let mut results = lock(&self.results);
        match outcome {
            Ok(tally) => results.tally = tally,
            Err(error) => results.failure = Some(error.describe(PAGE_ADVICE)),
        }
        self.is_running.store(false, Ordering::Release);
    }

    pub(super) fn is_running(&self) -> bool {
        self.is_running.load(Ordering::Acquire)
    }

    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Reports the results so far, and restarts the timeout after which the games are cancelled.
    pub(super) fn report(&self, query: ReportQuery) -> TournamentReport {
        self.watchdog.notify_one();
        let running = self.is_running();
        // Fitting the ratings of many bots takes seconds, so the lock is not held meanwhile.
        let points = lock(&self.results).tally.points();
        let ratings = Ratings::fit(&points);
        self.watchdog.notify_one();

        let LiveResults { tally, failure, faults } = &*lock(&self.results);
        let status = TournamentStatus { running, failure: failure.clone(), faults: faults.clone() };
        TournamentReport::new(tally, &ratings, status, query)
    }

    /// At most `length` bytes of the record so far, starting at the byte `offset`.
    pub(super) fn record_bytes(&self, offset: u64, length: u64) -> Result<Vec<u8>> {
        let read = || -> io::Result<_> {
            let (mut file, mut bytes) = (File::open(&self.record)?, Vec::new());
            file.seek(SeekFrom::Start(offset.min(file.metadata()?.len())))?;
            file.take(length).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        read().map_err(Error::system)
    }

    /// A reader of the games so far, or `None` if the record's header is not written yet.
    pub(super) fn games(&self) -> Result<Option<Reader>> {
        let is_empty = self.record.metadata().is_ok_and(|file| file.len() == 0);
        (!is_empty).then(|| read_record(&self.record)).transpose()
    }
}

/// Opens a temporary record. Errors leave out the file's name, which the user has never seen.
fn read_record(path: &Path) -> Result<Reader> {
    Reader::new(Input::new(None, File::open(path).map_err(Error::system)?)?)
}
