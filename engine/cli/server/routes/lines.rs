//! The routes that need no bot: board layouts, legal moves, analysis, and files of games.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use reversi_api::analysis::{self, LineValues, MoveValues};
use reversi_api::answers::TextAnswer;
use reversi_api::boards::{self, BoardList, PageRules};
use reversi_api::files::{self, FileGames, PgnRequest};
use reversi_api::games::GameRange;
use reversi_api::line::{self, LineDetails, ParseRequest};
use reversi_api::line_request::LineRequest;
use reversi_api::study::{self, StudyAnswer, StudyRequest};

use crate::server::http_error::RouteResult;
use crate::server::state::SharedState;
use crate::server::work;

pub(super) async fn boards(State(state): SharedState) -> Json<BoardList> {
    let rules = PageRules { goal: state.settings.goal, illegal: state.settings.illegal };
    Json(boards::list(state.settings.game.unwrap_or_default(), rules))
}

pub(super) async fn describe(Json(request): Json<LineRequest>) -> RouteResult<Json<LineDetails>> {
    Ok(Json(line::describe(&request)?))
}

pub(super) async fn parse(Json(request): Json<ParseRequest>) -> RouteResult<Json<LineDetails>> {
    Ok(Json(line::parse(&request)?))
}

pub(super) async fn values(
    State(state): SharedState,
    Json(request): Json<LineRequest>,
) -> RouteResult<Json<MoveValues>> {
    Ok(Json(work::run_limited(&state.search_permits, move |_| analysis::values(&request)).await?))
}

pub(super) async fn graph(
    State(state): SharedState,
    Json(request): Json<LineRequest>,
) -> RouteResult<Json<LineValues>> {
    let values =
        work::run_limited(&state.search_permits, move |stop| analysis::graph(&request, stop));
    Ok(Json(values.await?))
}

pub(super) async fn study(
    State(state): SharedState,
    Json(request): Json<StudyRequest>,
) -> RouteResult<Json<StudyAnswer>> {
    let answer = work::run_limited(&state.search_permits, move |stop| study::step(&request, stop));
    Ok(Json(answer.await?))
}

pub(super) async fn open(
    Query(range): Query<GameRange>,
    file: Bytes,
) -> RouteResult<Json<FileGames>> {
    Ok(Json(work::run(move |stop| files::open(file, range, stop)).await?))
}

pub(super) async fn pgn(Json(game): Json<PgnRequest>) -> RouteResult<Json<TextAnswer>> {
    Ok(Json(game.write()?))
}
