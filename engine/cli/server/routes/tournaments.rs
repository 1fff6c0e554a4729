//! Tournaments that the page has started, or opened from a record.

use std::fs;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use reversi::settings::{Openings, Settings};
use reversi::tournament::Tournament;
use reversi_api::games::{self, Span};
use reversi_api::tournaments::{Detail, NewTournament, Report};
use reversi_arena::error::{Error, Result};
use serde_json::{Value, json};

use crate::server::kept_tournament::KeptTournament;
use crate::server::refusal::RouteResult;
use crate::server::state::Shared;
use crate::server::work::{self, CancelOnDrop};

/// How long a report on a running tournament is held back, so that a client may ask in a loop.
/// A timer in the page would not do, since browsers slow those in a hidden tab.
const PULSE: Duration = Duration::from_millis(150);
/// The seconds for which a tournament goes on when nobody asks about it, unless its request says.
const PATIENCE: u16 = 5;

pub(super) async fn start(
    State(state): Shared,
    Json(wanted): Json<NewTournament>,
) -> RouteResult<Json<Value>> {
    let (kind, cancel) = (wanted.kind()?, CancelOnDrop::default());
    let patience = Duration::from_secs(wanted.patience.unwrap_or(PATIENCE).into());
    let settings = Settings {
        game: Some(wanted.game),
        games: wanted.games(),
        seed: wanted.seed(),
        openings: (wanted.plies > 0).then_some(Openings::Random(wanted.plies)),
        ..cancel.attach(&state.settings)
    };
    let listed_bots =
        wanted.bots.iter().map(|name| state.roster.find(name)).collect::<Result<Vec<_>>>()?;
    let bots = listed_bots.iter().map(|listed| listed.bot.clone()).collect::<Result<Vec<_>>>()?;
    let (tournament, listed_bots) =
        work::run(move |_| Ok((Tournament::new(kind, &bots, &[], &settings)?, listed_bots)))
            .await?;
    let kept = KeptTournament::play(tournament, listed_bots, cancel, patience)?;
    Ok(Json(json!({ "id": state.tournaments.add(kept) })))
}

pub(super) async fn open(State(state): Shared, record: Bytes) -> RouteResult<Json<Value>> {
    let kept = work::run(move |stop| KeptTournament::recorded(&record, stop)).await?;
    Ok(Json(json!({ "id": state.tournaments.add(kept) })))
}

pub(super) async fn report(
    State(state): Shared,
    Path(id): Path<u64>,
    Query(detail): Query<Detail>,
) -> RouteResult<Json<Report>> {
    let kept = state.tournaments.find(id)?;
    if kept.is_running() {
        tokio::time::sleep(PULSE).await;
    }
    Ok(Json(work::run(move |_| Ok(kept.report(detail))).await?))
}

pub(super) async fn stop(State(state): Shared, Path(id): Path<u64>) -> RouteResult<Json<Value>> {
    state.tournaments.find(id)?.stop();
    Ok(Json(json!({})))
}

pub(super) async fn games(
    State(state): Shared,
    Path(id): Path<u64>,
    Query(span): Query<Span>,
) -> RouteResult<Json<Value>> {
    let kept = state.tournaments.find(id)?;
    Ok(Json(work::run(move |stop| games::list(kept.games()?, span, stop)).await?))
}

pub(super) async fn record(
    State(state): Shared,
    Path(id): Path<u64>,
) -> RouteResult<impl IntoResponse> {
    let kept = state.tournaments.find(id)?;
    let bytes = work::run(move |_| fs::read(&kept.record).map_err(Error::system)).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/jsonl"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"tournament.jsonl\""),
    ];
    Ok((headers, bytes))
}
