//! The routes. `docs/web.md` describes them.

mod analysis;
mod assets;
mod boards;
mod bots;
mod games;
mod line;
mod paste;
mod tournaments;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Router, middleware};
use reversi_arena::input::LINE_LIMIT;

use super::guard::{self, Guard};
use super::refusal::Refusal;
use super::site::Site;
use crate::system::files::SOURCE_LIMIT;

/// The largest record that the page opens, in bytes.
const RECORD_LIMIT: usize = 512 << 20;

pub(super) fn router(site: Arc<Site>, guard: Arc<Guard>) -> Router {
    let api = Router::new()
        .route("/boards", get(boards::list))
        .route("/bots", get(bots::list))
        .route("/bots/{name}", put(bots::add).layer(DefaultBodyLimit::max(SOURCE_LIMIT)))
        .route("/line", post(line::trace))
        .route("/parse", post(paste::parse))
        .route("/move", post(bots::choose))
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
