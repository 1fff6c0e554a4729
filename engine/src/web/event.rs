//! One tournament on the page: its record, its totals so far, and the thread that plays it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use tempfile::{Builder, TempPath};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::bots::Listed;
use super::work::Leash;
use crate::parallel::lock;
use crate::record::Header;
use crate::results::{MOST_CROSSED, Tally, Timing};
use crate::stats::Ratings;
use crate::{Error, Existing, Result, Results, Tournament};

/// A tournament stops when nobody has asked about it for this long. A reload takes less.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct Event {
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Playing,
    Stopping,
    Ended,
}

#[derive(Serialize)]
pub(super) struct Report {
    header: Header,
    running: bool,
    played: u64,
    /// The reason for each withdrawn bot.
    withdrawn: BTreeMap<String, String>,
    failure: Option<String>,
    #[serde(flatten)]
    results: Results,
}

impl Event {
    pub(super) fn new_record() -> Result<TempPath> {
        let file = Builder::new().prefix("reversi-record-").tempfile().map_err(Error::system)?;
        Ok(file.into_temp_path())
    }

    fn new(record: TempPath, tally: Tally, state: State) -> Arc<Self> {
        let progress = Mutex::new(Progress { tally, failure: None });
        Arc::new(Self { record, state: Mutex::new(state), progress, interest: Notify::new() })
    }

    pub(super) fn recorded(record: TempPath, tally: Tally) -> Arc<Self> {
        Self::new(record, tally, State::Ended)
    }

    /// Starts the games. `entrants` keeps their files, in case one is dropped again meanwhile.
    pub(super) fn play(
        tournament: Tournament,
        entrants: Vec<Arc<Listed>>,
        leash: Leash,
    ) -> Result<Arc<Self>> {
        let event =
            Self::new(Self::new_record()?, Tally::new(tournament.header()?), State::Playing);
        let tournament = tournament.record(&event.record, Existing::Replace);
        let (played, watched) = (event.clone(), event.clone());
        tokio::task::spawn_blocking(move || {
            played.run(&tournament);
            drop(entrants);
        });
        tokio::spawn(async move {
            while timeout(PATIENCE, watched.interest.notified()).await.is_ok()
                && *lock(&watched.state) == State::Playing
            {}
            drop(leash);
        });
        Ok(event)
    }

    fn run(&self, tournament: &Tournament) {
        let outcome = tournament.tally(&mut |_, fixture, played| {
            lock(&self.progress).tally.add(fixture, played, [Timing::default(); 2]);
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
    pub(super) fn report(&self, is_brief: bool) -> Report {
        self.interest.notify_one();
        let running = self.is_running();
        // The fit takes seconds for a large field, and the games should not wait for it.
        let points = lock(&self.progress).tally.points();
        let ratings = Ratings::fit(&points);
        self.interest.notify_one();

        let Progress { tally, failure } = &*lock(&self.progress);
        let name = |(&bot, why): (&usize, &String)| (tally.header().name(bot).into(), why.clone());
        let is_large = tally.header().bot_count() > MOST_CROSSED;
        Report {
            header: tally.header().clone(),
            running,
            played: tally.games(),
            withdrawn: tally.withdrawn.iter().map(name).collect(),
            failure: failure.clone(),
            results: Results {
                pairings: if is_brief && is_large { Vec::new() } else { tally.summaries() },
                ..tally.results_in_brief(&ratings)
            },
        }
    }
}
