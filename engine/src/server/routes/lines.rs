//! Boards and lines: what the rules and the search say about them.

use axum::Json;
use axum::extract::State;
use reversi_api::given::GivenLine;
use reversi_api::line::{self, TracedLine};
use reversi_api::paste::{self, Pasted};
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
