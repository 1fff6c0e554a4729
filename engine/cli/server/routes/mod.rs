//! Maps each URL and method to its handler. `docs/routes.md` describes the routes.

mod assets;
mod bots;
mod exam;
mod lines;
mod tournaments;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Router, middleware};
use reversi::system::files::SOURCE_LIMIT;
use reversi_arena::game_file::FILE_LIMIT;
use reversi_arena::input::LINE_LIMIT;

use super::guard::{self, AccessGuard};
use super::state::ServerState;

/// The largest record that the page opens, in bytes.
const RECORD_LIMIT: usize = 512 << 20;

pub(super) fn router(state: Arc<ServerState>, guard: Arc<AccessGuard>) -> Router {
    // A request to these routes may hold two versions of a script.
    let editor = Router::new()
        .route("/test", post(exam::test))
        .route("/check", post(exam::check))
        .route("/ask", post(exam::ask))
        .route("/long-run", post(exam::long_run))
        .route("/goals", post(exam::goals))
        .route("/review", post(exam::review))
        .route("/diff", post(exam::diff))
        .layer(DefaultBodyLimit::max(2 * SOURCE_LIMIT + LINE_LIMIT));
    let api = Router::new()
        .route("/boards", get(lines::boards))
        .route("/bots", get(bots::list))
        .route(
            "/bots/{name}",
            put(bots::add).delete(bots::remove).layer(DefaultBodyLimit::max(SOURCE_LIMIT)),
        )
        .route("/line", post(lines::describe))
        .route("/parse", post(lines::parse))
        .route("/move", post(bots::choose))
        .route("/values", post(lines::values))
        .route("/graph", post(lines::graph))
        .route("/study", post(lines::study))
        .route("/games", post(lines::open).layer(DefaultBodyLimit::max(FILE_LIMIT as usize)))
        .route("/pgn", post(lines::pgn))
        .route("/starter", post(bots::starter))
        .merge(editor)
        .route("/ladder", get(tournaments::ladder))
        .route("/records", post(tournaments::open).layer(DefaultBodyLimit::max(RECORD_LIMIT)))
        .route("/tournaments", post(tournaments::start))
        .route("/tournaments/{id}", get(tournaments::report))
        .route("/tournaments/{id}/stop", post(tournaments::stop))
        .route("/tournaments/{id}/games", get(tournaments::games))
        .route("/tournaments/{id}/record", get(tournaments::record));
    let wrong_method =
        (StatusCode::METHOD_NOT_ALLOWED, "this route takes another method, such as GET or POST");
    let root = guard.root();
    Router::new()
        .nest(&format!("{root}api"), api)
        .route(guard::FRAME_PATH, get(assets::frame))
        .route(&root, get(assets::page))
        .route(&format!("{root}{{*file}}"), get(assets::file))
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::max(LINE_LIMIT))
        .layer(middleware::from_fn_with_state(guard, guard::admit))
        .with_state(state)
}
