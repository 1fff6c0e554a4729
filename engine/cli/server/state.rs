//! The server's state, which every request handler can use.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use tokio::sync::Semaphore;

use super::roster::BotRoster;
use super::sessions::SessionPool;
use super::stored_tournament::TournamentStore;

pub(super) type SharedState = axum::extract::State<Arc<ServerState>>;

pub(super) struct ServerState {
    pub(super) settings: Settings,
    pub(super) roster: BotRoster,
    pub(super) sessions: SessionPool,
    pub(super) tournaments: TournamentStore,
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
            tournaments: TournamentStore::default(),
            ladder: ladder.into(),
            search_permits: Arc::new(Semaphore::new(settings.jobs)),
        }
    }
}
