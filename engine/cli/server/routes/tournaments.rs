//! The routes that start a tournament or open a record, and that report on a tournament or on
//! the ladder.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use reversi::ladder;
use reversi::settings::{Openings, Settings};
use reversi::system::parallel::lock;
use reversi::tournament::Tournament;
use reversi_api::answers::EmptyAnswer;
use reversi_api::games::{self, GameList, GameRange};
use reversi_api::tournaments::{
    NewTournament, ReportQuery, RequestedOpenings, TournamentId, TournamentReport,
};
use reversi_arena::error::Result;
use reversi_arena::ladder::Standings;
use serde::Deserialize;

use crate::server::http_error::RouteResult;
use crate::server::state::SharedState;
use crate::server::stored_tournament::StoredTournament;
use crate::server::work::{self, CancelOnDrop};

/// How long the server delays each report on a running tournament, so that a client can poll in a
/// plain loop. The page cannot do the waiting, because browsers slow down timers in a hidden tab.
const REPORT_DELAY: Duration = Duration::from_millis(150);
/// By default, a tournament stops if nobody asks for its report for this many seconds.
const DEFAULT_PATIENCE: u16 = 5;

pub(super) async fn start(
    State(state): SharedState,
    Json(request): Json<NewTournament>,
) -> RouteResult<Json<TournamentId>> {
    let (kind, cancel) = (request.kind()?, CancelOnDrop::default());
    let patience = Duration::from_secs(request.patience.unwrap_or(DEFAULT_PATIENCE).into());
    let settings = Settings {
        game: Some(request.game),
        goal: request.goal,
        illegal: request.illegal.or(state.settings.illegal),
        games: request.games(),
        seed: request.seed(),
        openings: match request.openings()? {
            RequestedOpenings::Random(plies) => (plies > 0).then_some(Openings::Random(plies)),
            RequestedOpenings::Balanced => Some(Openings::Balanced),
        },
        gauntlet: request.gauntlet,
        time: request.time()?.or(state.settings.time),
        ..cancel.attach(&state.settings)
    };
    let listed_bots =
        request.bots.iter().map(|name| state.roster.find(name)).collect::<Result<Vec<_>>>()?;
    let bots = listed_bots.iter().map(|listed| listed.bot.clone()).collect::<Result<Vec<_>>>()?;
    let (tournament, listed_bots) =
        work::run(move |_| Ok((Tournament::new(kind, &bots, &[], &settings)?, listed_bots)))
            .await?;
    let stored = StoredTournament::play(tournament, listed_bots, cancel, patience)?;
    Ok(Json(lock(&state.tournaments).add(stored)))
}

pub(super) async fn open(
    State(state): SharedState,
    record: Bytes,
) -> RouteResult<Json<TournamentId>> {
    let stored = work::run(move |stop| StoredTournament::from_record(&record, stop)).await?;
    Ok(Json(lock(&state.tournaments).add(stored)))
}

pub(super) async fn report(
    State(state): SharedState,
    Path(id): Path<u64>,
    Query(query): Query<ReportQuery>,
) -> RouteResult<Json<TournamentReport>> {
    let stored = state.tournament(id)?;
    if stored.is_running() {
        tokio::time::sleep(REPORT_DELAY).await;
    }
    Ok(Json(work::run(move |_| Ok(stored.report(query))).await?))
}

pub(super) async fn stop(
    State(state): SharedState,
    Path(id): Path<u64>,
) -> RouteResult<Json<EmptyAnswer>> {
    state.tournament(id)?.stop();
    Ok(Json(EmptyAnswer {}))
}

pub(super) async fn games(
    State(state): SharedState,
    Path(id): Path<u64>,
    Query(range): Query<GameRange>,
) -> RouteResult<Json<GameList>> {
    let stored = state.tournament(id)?;
    Ok(Json(work::run(move |stop| games::list(stored.games()?, range, stop)).await?))
}

/// The part of a record that a request asks for. By default, it is the whole record.
#[derive(Deserialize)]
pub(super) struct ByteRange {
    #[serde(default)]
    offset: u64,
    length: Option<u64>,
}

pub(super) async fn record(
    State(state): SharedState,
    Path(id): Path<u64>,
    Query(ByteRange { offset, length }): Query<ByteRange>,
) -> RouteResult<impl IntoResponse> {
    let stored = state.tournament(id)?;
    let bytes = work::run(move |_| stored.record_bytes(offset, length.unwrap_or(u64::MAX))).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/jsonl"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"tournament.jsonl\""),
    ];
    Ok((headers, bytes))
}

/// The ladder's standings, if there is a ladder. The page cannot change the ladder.
pub(super) async fn ladder(State(state): SharedState) -> RouteResult<Json<Option<Standings>>> {
    let folder = state.ladder.clone();
    let read = move |_: &_| {
        ladder::exists(&folder).then(|| Ok(ladder::read(&folder)?.standings())).transpose()
    };
    Ok(Json(work::run_limited(&state.search_permits, read).await?))
}
