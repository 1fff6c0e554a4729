//! The HTTP server of `reversi serve`, which serves the web page and answers its routes with JSON.
//!
//! One thread answers every request. Slow work is moved to other threads by [`work`].

mod guard;
mod http_error;
mod roster;
mod routes;
mod sessions;
mod state;
mod stored_tournament;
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

use crate::grading::rubric::Rubric;
use guard::AccessGuard;
use state::ServerState;

/// How often the server checks whether it has been told to stop.
const STOP_CHECK: Duration = Duration::from_millis(100);

/// A server that is bound to its port. It answers no request until [`Server::run`] is called.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Arc<AccessGuard>,
    state: Arc<ServerState>,
}

impl Server {
    /// Binds to `port` on the loopback interface. If `port` is 0, the system picks a free port.
    pub(crate) fn bind(
        port: u16,
        manifest: &Manifest,
        rubric: Option<&Rubric>,
        ladder: &Path,
        settings: &Settings,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((guard::LOOPBACK, port))?;
        listener.set_nonblocking(true)?;
        let guard = Arc::new(AccessGuard::new(listener.local_addr()?.port())?);
        Ok(Self {
            listener,
            guard,
            state: Arc::new(ServerState::new(manifest, rubric, ladder, settings)),
        })
    }

    /// The URL of the page, including the secret token.
    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers requests until [`Settings::stop`] is set. Then the server cancels all its work, and
    /// deletes its temporary files.
    pub(crate) fn run(self) -> io::Result<()> {
        let stop = self.state.settings.stop.clone();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without `TCP_NODELAY`, a small response can wait 40 ms for an acknowledgement.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            let router = routes::router(self.state, self.guard);
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(STOP_CHECK).await;
            }
            Ok(())
        })
    }
}
