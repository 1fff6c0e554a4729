//! The routes that list the bots, upload or remove a script, and ask a bot for a move.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi::settings::Settings;
use reversi_api::answers::{EmptyAnswer, TextAnswer};
use reversi_api::bots::{BotList, StarterRequest, UploadAnswer};
use reversi_api::opponent::{MoveAnswer, MoveRequest};

use crate::page::{LoneScript, course_of};
use crate::server::http_error::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::SharedState;
use crate::server::work;

pub(super) async fn list(State(state): SharedState) -> Json<BotList> {
    Json(BotList { bots: state.roster.listings() })
}

/// Adds an uploaded script to the list of bots, replacing any script of the same name. If the
/// script does not load, the list is left as it is.
pub(super) async fn add(
    State(state): SharedState,
    Path(name): Path<String>,
    source: Bytes,
) -> RouteResult<Json<UploadAnswer>> {
    course_of(&name)?;
    let answer = work::run(move |stop| {
        let settings = Settings { stop: stop.clone(), ..state.settings.clone() };
        let fault = match LoneScript::load(&name, &source, &settings)? {
            Ok(script) => state.roster.put(ListedBot::dropped(script)).map(|()| None)?,
            Err(fault) => Some(fault),
        };
        Ok(UploadAnswer::new(fault, reversi_text::decode(&source)))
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

pub(super) async fn starter(Json(request): Json<StarterRequest>) -> RouteResult<Json<TextAnswer>> {
    Ok(Json(request.starter(course_of(&request.name)?)))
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
