//! The server's state, which every request handler can use.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::tournaments::RecentTournaments;
use reversi_arena::error::Result;
use tokio::sync::Semaphore;

use super::http_error::{HttpError, RouteResult};
use super::roster::{BotRoster, ListedBot};
use super::sessions::SessionPool;
use super::stored_tournament::StoredTournament;
use crate::grading::exam::Tests;
use crate::grading::rubric::Rubric;

pub(super) type SharedState = axum::extract::State<Arc<ServerState>>;

pub(super) struct ServerState {
    pub(super) settings: Settings,
    /// The rubric whose course runs the users' scripts, and whose tests the Test button gives.
    pub(super) rubric: Option<Rubric>,
    tests: OnceLock<Result<Tests>>,
    pub(super) roster: BotRoster,
    pub(super) sessions: SessionPool,
    pub(super) tournaments: Mutex<RecentTournaments<Arc<StoredTournament>>>,
    /// The folder of the ladder that the page shows. The folder may hold no ladder.
    pub(super) ladder: PathBuf,
    /// Limits how many searches run at the same time.
    pub(super) search_permits: Arc<Semaphore>,
}

impl ServerState {
    pub(super) fn new(
        manifest: &Manifest,
        rubric: Option<&Rubric>,
        ladder: &Path,
        settings: &Settings,
    ) -> Self {
        Self {
            settings: settings.clone(),
            rubric: rubric.cloned(),
            tests: OnceLock::new(),
            roster: BotRoster::new(manifest, rubric, settings),
            sessions: SessionPool::default(),
            tournaments: Mutex::default(),
            ladder: ladder.into(),
            search_permits: Arc::new(Semaphore::new(settings.jobs)),
        }
    }

    /// The rubric's tests, or else the test of a script's own course. A rubric's positions may take
    /// long to solve, so that is done when they are first needed.
    pub(super) fn tests(&self) -> Result<&Tests> {
        let read = || match &self.rubric {
            Some(rubric) => rubric.tests(&self.settings),
            None => Ok(Tests::against(Vec::new(), None)),
        };
        self.tests.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// Saves a script that a request has brought. The script is neither loaded nor listed.
    pub(super) fn save_script(&self, name: &str, source: &[u8]) -> Result<ListedBot> {
        ListedBot::unlisted(name, source, self.rubric.as_ref())
    }

    pub(super) fn tournament(&self, id: u64) -> RouteResult<Arc<StoredTournament>> {
        lock(&self.tournaments).find(id).cloned().map_err(HttpError::not_found)
    }
}
