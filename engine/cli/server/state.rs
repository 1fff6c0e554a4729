//! The server's state, which every request handler can use.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::tournaments::RecentTournaments;
use tokio::sync::Semaphore;

use super::http_error::{HttpError, RouteResult};
use super::roster::BotRoster;
use super::sessions::SessionPool;
use super::stored_tournament::StoredTournament;

pub(super) type SharedState = axum::extract::State<Arc<ServerState>>;

pub(super) struct ServerState {
    pub(super) settings: Settings,
    pub(super) roster: BotRoster,
    pub(super) sessions: SessionPool,
    pub(super) tournaments: Mutex<RecentTournaments<Arc<StoredTournament>>>,
    /// The folder of the ladder that the page shows. The folder may hold no ladder.
    pub(super) ladder: PathBuf,
    /// Limits how many searches run at the same time.
    pub(super) search_permits: Arc<Semaphore>,
}

impl ServerState {
    pub(super) fn new(manifest: &Manifest, ladder: &Path, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            roster: BotRoster::new(manifest, settings),
            sessions: SessionPool::default(),
            tournaments: Mutex::default(),
            ladder: ladder.into(),
            search_permits: Arc::new(Semaphore::new(settings.jobs)),
        }
    }

    pub(super) fn tournament(&self, id: u64) -> RouteResult<Arc<StoredTournament>> {
        lock(&self.tournaments).find(id).cloned().map_err(HttpError::not_found)
    }
}
