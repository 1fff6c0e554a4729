//! The tournaments that the server holds. Each has a record in a temporary file, its totals so far,
//! and a thread that plays its games.

use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reversi::system::parallel::lock;
use reversi::tournament::{Existing, Tournament};
use reversi_api::tournaments::{
    FaultLog, RecentTournaments, ReportQuery, TournamentId, TournamentReport, TournamentStatus,
};
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::input::Input;
use reversi_arena::record::{Merged, Reader};
use reversi_arena::results::Tally;
use reversi_arena::stats::Ratings;
use tempfile::{Builder, TempPath};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::http_error::{HttpError, RouteResult};
use super::roster::ListedBot;
use super::work::CancelOnDrop;

/// The server's most recent tournaments, each under its ID.
#[derive(Default)]
pub(super) struct TournamentStore(Mutex<RecentTournaments<Arc<StoredTournament>>>);

impl TournamentStore {
    pub(super) fn add(&self, stored: Arc<StoredTournament>) -> TournamentId {
        lock(&self.0).add(stored)
    }

    pub(super) fn find(&self, id: u64) -> RouteResult<Arc<StoredTournament>> {
        lock(&self.0).find(id).cloned().map_err(HttpError::not_found)
    }
}

pub(super) struct StoredTournament {
    pub(super) record: TempPath,
    phase: Mutex<Phase>,
    results: Mutex<LiveResults>,
    /// Wakes the task that cancels the games, whenever a client asks for a report or for a stop.
    watchdog: Notify,
}

struct LiveResults {
    tally: Tally,
    /// The error that ended the tournament early, if there was one.
    failure: Option<String>,
    faults: FaultLog,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    Stopping,
    Ended,
}

impl StoredTournament {
    fn new_record() -> Result<TempPath> {
        let file = Builder::new().prefix("reversi-record-").tempfile().map_err(Error::system)?;
        Ok(file.into_temp_path())
    }

    fn new(record: TempPath, tally: Tally, phase: Phase) -> Arc<Self> {
        let results = Mutex::new(LiveResults { tally, failure: None, faults: FaultLog::default() });
        Arc::new(Self { record, phase: Mutex::new(phase), results, watchdog: Notify::new() })
    }

    /// Opens a tournament from the bytes of an uploaded record.
    pub(super) fn from_record(bytes: &[u8], stop: &AtomicBool) -> Result<Arc<Self>> {
        let record = Self::new_record()?;
        fs::write(&record, bytes).map_err(|error| Error::writing(record.display(), &error))?;
        let tally = Merged::of(read_record(&record)?, stop)?.tally;
        Ok(Self::new(record, tally, Phase::Ended))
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
        let stored = Self::new(Self::new_record()?, tally, Phase::Playing);
        let tournament = tournament.record(&stored.record, Existing::Replace);
        let (played, watched) = (stored.clone(), stored.clone());
        tokio::task::spawn_blocking(move || played.run(&tournament, &listed_bots));
        tokio::spawn(async move {
            while timeout(patience, watched.watchdog.notified()).await.is_ok()
                && *lock(&watched.phase) == Phase::Playing
            {}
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
                let mut text = incident.describe(&seat.name, seat.manner().notation, NO_ADVICE);
                for listed in listed_bots {
                    listed.hide_folder(&mut text);
                }
                text
            });
        });
        let mut results = lock(&self.results);
        match outcome {
            Ok(tally) => results.tally = tally,
            Err(error) => results.failure = Some(error.to_string()),
        }
        *lock(&self.phase) = Phase::Ended;
    }

    pub(super) fn is_running(&self) -> bool {
        *lock(&self.phase) != Phase::Ended
    }

    pub(super) fn stop(&self) {
        let mut phase = lock(&self.phase);
        if *phase == Phase::Playing {
            *phase = Phase::Stopping;
            self.watchdog.notify_one();
        }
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
