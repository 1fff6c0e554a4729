//! One tournament on the page: its record, its totals so far, and the thread that plays it.

use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reversi::system::parallel::lock;
use reversi::tournament::{Existing, Tournament};
use reversi_api::tournaments::{Detail, Faults, Latest, Report, Status};
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::input::Input;
use reversi_arena::record::{Merged, Reader};
use reversi_arena::results::Tally;
use reversi_arena::stats::Ratings;
use tempfile::{Builder, TempPath};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::refusal::{Refusal, RouteResult};
use super::roster::ListedBot;
use super::work::CancelOnDrop;

/// The tournaments, by number.
#[derive(Default)]
pub(super) struct KeptTournaments(Mutex<Latest<Arc<KeptTournament>>>);

impl KeptTournaments {
    pub(super) fn add(&self, kept: Arc<KeptTournament>) -> u64 {
        lock(&self.0).add(kept)
    }

    pub(super) fn find(&self, id: u64) -> RouteResult<Arc<KeptTournament>> {
        lock(&self.0).find(id).cloned().map_err(Refusal::not_found)
    }
}

pub(super) struct KeptTournament {
    pub(super) record: TempPath,
    state: Mutex<State>,
    progress: Mutex<Progress>,
    /// Told of each report, and of the wish to stop.
    interest: Notify,
}

struct Progress {
    tally: Tally,
    /// Why the games ended early, if nobody asked them to.
    failure: Option<String>,
    faults: Faults,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Playing,
    Stopping,
    Ended,
}

impl KeptTournament {
    fn new_record() -> Result<TempPath> {
        let file = Builder::new().prefix("reversi-record-").tempfile().map_err(Error::system)?;
        Ok(file.into_temp_path())
    }

    fn new(record: TempPath, tally: Tally, state: State) -> Arc<Self> {
        let progress = Mutex::new(Progress { tally, failure: None, faults: Faults::default() });
        Arc::new(Self { record, state: Mutex::new(state), progress, interest: Notify::new() })
    }

    pub(super) fn recorded(bytes: &[u8], stop: &AtomicBool) -> Result<Arc<Self>> {
        let record = Self::new_record()?;
        fs::write(&record, bytes).map_err(|error| Error::writing(record.display(), &error))?;
        let tally = Merged::of(read_record(&record)?, stop)?.tally;
        Ok(Self::new(record, tally, State::Ended))
    }

    /// Starts the games. `listed_bots` keeps their files, in case one is dropped again meanwhile.
    /// The games stop when nobody has asked about them for as long as `patience`.
    pub(super) fn play(
        tournament: Tournament,
        listed_bots: Vec<Arc<ListedBot>>,
        cancel: CancelOnDrop,
        patience: Duration,
    ) -> Result<Arc<Self>> {
        let tally = Tally::new(tournament.lineup.header(tournament.kind));
        let kept = Self::new(Self::new_record()?, tally, State::Playing);
        let tournament = tournament.record(&kept.record, Existing::Replace);
        let (played, watched) = (kept.clone(), kept.clone());
        tokio::task::spawn_blocking(move || played.run(&tournament, &listed_bots));
        tokio::spawn(async move {
            while timeout(patience, watched.interest.notified()).await.is_ok()
                && *lock(&watched.state) == State::Playing
            {}
            drop(cancel);
        });
        Ok(kept)
    }

    fn run(&self, tournament: &Tournament, listed_bots: &[Arc<ListedBot>]) {
        let outcome = tournament.tally(|_, fixture, played| {
            let progress = &mut *lock(&self.progress);
            progress.tally.add(fixture, played);
            progress.faults.add(fixture, played, |bot, incident| {
                let seat = &tournament.lineup.seats[bot];
                let mut text = incident.describe(&seat.name, seat.manner().notation, NO_ADVICE);
                for listed in listed_bots {
                    listed.tidy(&mut text);
                }
                text
            });
        });
        let mut progress = lock(&self.progress);
        match outcome {
            Ok(tally) => progress.tally = tally,
            Err(error) => progress.failure = Some(error.to_string()),
        }
        *lock(&self.state) = State::Ended;
    }

    pub(super) fn is_running(&self) -> bool {
        *lock(&self.state) != State::Ended
    }

    pub(super) fn stop(&self) {
        let mut state = lock(&self.state);
        if *state == State::Playing {
            *state = State::Stopping;
            self.interest.notify_one();
        }
    }

    /// The results so far. Asking for them keeps the games going.
    pub(super) fn report(&self, detail: Detail) -> Report {
        self.interest.notify_one();
        let running = self.is_running();
        // The fit takes seconds for a large field, and the games should not wait for it.
        let points = lock(&self.progress).tally.points();
        let ratings = Ratings::fit(&points);
        self.interest.notify_one();

        let Progress { tally, failure, faults } = &*lock(&self.progress);
        let status = Status { running, failure: failure.clone(), faults: faults.clone() };
        Report::new(tally, &ratings, status, detail)
    }

    /// Its games so far. The record has no header until the first thread is under way.
    pub(super) fn games(&self) -> Result<Option<Reader>> {
        let is_empty = self.record.metadata().is_ok_and(|file| file.len() == 0);
        (!is_empty).then(|| read_record(&self.record)).transpose()
    }
}

/// Opens our copy of a record, whose name would mean nothing to the user.
fn read_record(path: &Path) -> Result<Reader> {
    Reader::new(Input::new(None, File::open(path).map_err(Error::system)?)?)
}
