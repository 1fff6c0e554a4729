//! What all requests share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use tokio::sync::Semaphore;

use super::kept_tournament::KeptTournaments;
use super::roster::Roster;
use super::sessions::SessionPool;

pub(super) type Shared = axum::extract::State<Arc<ServerState>>;

pub(super) struct ServerState {
    pub(super) settings: Settings,
    pub(super) roster: Roster,
    pub(super) sessions: SessionPool,
    pub(super) tournaments: KeptTournaments,
    /// The folder in which there may be a ladder.
    pub(super) ladder: PathBuf,
    /// A turn for each search that may run at once.
    pub(super) searches: Arc<Semaphore>,
}

impl ServerState {
    pub(super) fn new(manifest: &Manifest, ladder: &Path, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            roster: Roster::new(manifest, settings),
            sessions: SessionPool::default(),
            tournaments: KeptTournaments::default(),
            ladder: ladder.into(),
            searches: Arc::new(Semaphore::new(settings.jobs)),
        }
    }
}
