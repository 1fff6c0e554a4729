//! The web page's server: requests in, library calls, JSON out.
//!
//! One thread answers every request. Whatever may take long runs on another, through [`work`].

mod guard;
mod kept_tournament;
mod refusal;
mod roster;
mod routes;
mod sessions;
mod state;
mod work;

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::serve::ListenerExt;
use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;

use guard::Guard;
use state::ServerState;

/// How soon the server notices that it was told to stop.
const STOP_CHECK: Duration = Duration::from_millis(100);

/// A server that has its port, and does not answer yet.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    state: Arc<ServerState>,
}

impl Server {
    /// Listens on loopback. Port 0 picks a free one.
    pub(crate) fn bind(
        port: u16,
        manifest: &Manifest,
        ladder: &Path,
        settings: &Settings,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((guard::LOOPBACK, port))?;
        listener.set_nonblocking(true)?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.port())?);
        Ok(Self { listener, guard, state: Arc::new(ServerState::new(manifest, ladder, settings)) })
    }

    /// The page's address, with the token in it.
    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers until [`Settings::stop`] is set. Then it ends all work, and removes its files.
    pub(crate) fn run(self) -> io::Result<()> {
        let stop = self.state.settings.stop.clone();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, a small answer may wait 40 ms for an acknowledgement.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::spawn(
                axum::serve(listener, routes::router(self.state, self.guard)).into_future(),
            );
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(STOP_CHECK).await;
            }
            Ok(())
        })
    }
}
