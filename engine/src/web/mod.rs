//! The web page's server: requests in, library calls, JSON out. `docs/web.md` lists the routes.
//!
//! One thread answers every request. Whatever may take long runs on another, through [`work`].

mod analysis;
mod assets;
mod boards;
mod bots;
mod event;
mod games;
mod guard;
mod line;
mod paste;
mod refusal;
mod reply;
mod sitting;
mod tournaments;
mod work;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::bot::SOURCE_LIMIT;
use crate::text::LINE_LIMIT;
use crate::{Manifest, Settings};
use guard::Guard;
use refusal::Refusal;

/// The largest record that the page opens, in bytes.
const RECORD_LIMIT: usize = 512 << 20;
/// How soon the server notices that it was told to stop.
const STOP_CHECK: Duration = Duration::from_millis(100);

/// What all requests share.
struct Site {
    settings: Settings,
    roster: bots::Roster,
    sittings: sitting::Pool,
    tournaments: tournaments::Shelf,
    /// A turn for each search that may run at once.
    searches: Arc<Semaphore>,
}

type Shared = axum::extract::State<Arc<Site>>;

/// A server that has its port, and does not answer yet.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    site: Arc<Site>,
}

impl Server {
    /// Listens on loopback. Port 0 picks a free one.
    pub(crate) fn bind(port: u16, manifest: &Manifest, settings: &Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((guard::LOOPBACK, port))?;
        listener.set_nonblocking(true)?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.port())?);
        let site = Arc::new(Site {
            roster: bots::Roster::new(manifest, settings),
            sittings: sitting::Pool::default(),
            tournaments: tournaments::Shelf::default(),
            searches: Arc::new(Semaphore::new(settings.jobs)),
            settings: settings.clone(),
        });
        Ok(Self { listener, guard, site })
    }

    /// The page's address, with the token in it.
    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers until [`Settings::stop`] is set. Then it ends all work, and removes its files.
    pub(crate) fn run(self) -> io::Result<()> {
        let stop = self.site.settings.stop.clone();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, a small answer may wait 40 ms for an acknowledgement.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::spawn(axum::serve(listener, routes(self.site, self.guard)).into_future());
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(STOP_CHECK).await;
            }
            Ok(())
        })
    }
}

fn routes(site: Arc<Site>, guard: Arc<Guard>) -> Router {
    let api = Router::new()
        .route("/boards", get(boards::list))
        .route("/bots", get(bots::list))
        .route("/bots/{name}", put(bots::add).layer(DefaultBodyLimit::max(SOURCE_LIMIT)))
        .route("/line", post(line::trace))
        .route("/parse", post(paste::parse))
        .route("/move", post(reply::choose))
        .route("/values", post(analysis::values))
        .route("/graph", post(analysis::graph))
        .route("/records", post(tournaments::open).layer(DefaultBodyLimit::max(RECORD_LIMIT)))
        .route("/tournaments", post(tournaments::start))
        .route("/tournaments/{id}", get(tournaments::report))
        .route("/tournaments/{id}/stop", post(tournaments::stop))
        .route("/tournaments/{id}/games", get(games::list))
        .route("/tournaments/{id}/record", get(games::record));
    let root = guard.root();
    Router::new()
        .nest(&format!("{root}api"), api)
        .route(&root, get(assets::page))
        .route(&format!("{root}{{*file}}"), get(assets::file))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(DefaultBodyLimit::max(LINE_LIMIT))
        .layer(middleware::from_fn_with_state(guard, guard::admit))
        .with_state(site)
}
