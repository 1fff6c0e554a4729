//! Boards, lines and games: what the rules and the search say about them.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use reversi_api::files::{self, GivenGame};
use reversi_api::games::Span;
use reversi_api::given::GivenLine;
use reversi_api::line::{self, TracedLine};
use reversi_api::paste::{self, Pasted};
use reversi_api::study::{self, Studied};
use reversi_api::{analysis, boards};
use serde_json::Value;

use crate::server::refusal::RouteResult;
use crate::server::state::Shared;
use crate::server::work;

pub(super) async fn boards(State(state): Shared) -> Json<Value> {
    Json(boards::list(state.settings.game.unwrap_or_default()))
}

pub(super) async fn trace(Json(given): Json<GivenLine>) -> RouteResult<Json<TracedLine>> {
    Ok(Json(line::trace(&given)?))
}

pub(super) async fn parse(Json(pasted): Json<Pasted>) -> RouteResult<Json<TracedLine>> {
    Ok(Json(paste::parse(&pasted)?))
}

pub(super) async fn values(
    State(state): Shared,
    Json(given): Json<GivenLine>,
) -> RouteResult<Json<Value>> {
    Ok(Json(work::run_in_turn(&state.searches, move |_| analysis::values(&given)).await?))
}

pub(super) async fn graph(
    State(state): Shared,
    Json(given): Json<GivenLine>,
) -> RouteResult<Json<Value>> {
    Ok(Json(work::run_in_turn(&state.searches, move |stop| analysis::graph(&given, stop)).await?))
}

pub(super) async fn think(
    State(state): Shared,
    Json(studied): Json<Studied>,
) -> RouteResult<Json<Value>> {
    Ok(Json(work::run_in_turn(&state.searches, move |stop| study::think(&studied, stop)).await?))
}

pub(super) async fn open(Query(span): Query<Span>, file: Bytes) -> RouteResult<Json<Value>> {
    Ok(Json(work::run(move |stop| files::open(file, span, stop)).await?))
}

pub(super) async fn pgn(Json(game): Json<GivenGame>) -> RouteResult<Json<Value>> {
    Ok(Json(game.write()?))
}
