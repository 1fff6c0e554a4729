//! The routes that list the bots, upload or remove a script, and ask a bot for a move.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use reversi::settings::Settings;
use reversi_api::answers::{EmptyAnswer, TextAnswer};
use reversi_api::bots::{BotList, StarterRequest, UploadAnswer};
use reversi_api::opponent::{MoveAnswer, MoveRequest};
use serde::Deserialize;

use crate::page::{course_of, starters, try_loading};
use crate::server::http_error::RouteResult;
use crate::server::state::SharedState;
use crate::server::work;

pub(super) async fn list(State(state): SharedState) -> Json<BotList> {
    Json(BotList { bots: state.roster.listings() })
}

#[derive(Deserialize)]
pub(super) struct UploadQuery {
    /// Whether to add the script without first testing that it loads.
    #[serde(default)]
    unchecked: bool,
}

/// Adds an uploaded script to the list of bots, replacing any script of the same name. If the
/// script is checked and does not load, the list is left as it is.
pub(super) async fn add(
    State(state): SharedState,
    Path(name): Path<String>,
    Query(UploadQuery { unchecked }): Query<UploadQuery>,
    source: Bytes,
) -> RouteResult<Json<UploadAnswer>> {
    let answer = work::run(move |stop| {
        let settings = Settings { stop: stop.clone(), ..state.settings.clone() };
        let script = state.save_script(&name, &source)?;
        let fault =
            if unchecked { None } else { try_loading(&script.bot.clone()?, &settings)?.err() };
        if fault.is_none() {
            state.roster.put(script, &settings)?;
        }
        Ok(UploadAnswer::new(&name, fault, reversi_text::decode(&source)))
    });
    Ok(Json(answer.await?))
}

pub(super) async fn remove(
    State(state): SharedState,
    Path(name): Path<String>,
) -> Json<EmptyAnswer> {
    state.roster.remove(&name);
    Json(EmptyAnswer {})
}

pub(super) async fn starter(
    State(state): SharedState,
    Json(request): Json<StarterRequest>,
) -> RouteResult<Json<TextAnswer>> {
    let own = state.rubric.as_ref().map(|rubric| starters(&rubric.harness)).transpose()?;
    Ok(Json(request.starter(course_of(&request.name)?, &own.unwrap_or_default())))
}

pub(super) async fn choose(
    State(state): SharedState,
    Json(request): Json<MoveRequest>,
) -> RouteResult<Json<MoveAnswer>> {
    let ((line, role), listed) = (request.validate()?, state.roster.find(&request.bot)?);
    let mut answer = state.sessions.ask(&listed, role, line, &state.settings).await?;
    listed.hide_folder(&mut answer.printed);
    Ok(Json(answer))
}
