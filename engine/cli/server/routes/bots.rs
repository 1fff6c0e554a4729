//! Listing bots, adding and removing a script, and asking a bot for a move.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi::settings::Settings;
use reversi_api::bots::{self, NewScript};
use reversi_api::opponent::{Question, RuledMove};
use serde_json::{Value, json};

use crate::page::{LoneScript, course_of};
use crate::server::refusal::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::sessions::SessionKey;
use crate::server::state::Shared;
use crate::server::work;

pub(super) async fn list(State(state): Shared) -> Json<Value> {
    Json(json!({ "bots": state.roster.listings() }))
}

/// Adds a script, or replaces the one of its name. One that does not load changes nothing.
pub(super) async fn add(
    State(state): Shared,
    Path(name): Path<String>,
    source: Bytes,
) -> RouteResult<Json<Value>> {
    course_of(&name)?;
    let answer = work::run(move |stop| {
        let settings = Settings { stop: stop.clone(), ..state.settings.clone() };
        let fault = match LoneScript::load(&name, &source, &settings)? {
            Ok(script) => state.roster.put(ListedBot::dropped(script)).map(|()| None)?,
            Err(fault) => Some(fault),
        };
        Ok(bots::added(fault.as_ref(), &reversi_text::decode(&source)))
    });
    Ok(Json(answer.await?))
}

pub(super) async fn remove(State(state): Shared, Path(name): Path<String>) -> Json<Value> {
    state.roster.remove(&name);
    Json(json!({}))
}

pub(super) async fn starter(Json(wanted): Json<NewScript>) -> RouteResult<Json<Value>> {
    Ok(Json(wanted.starter(course_of(&wanted.name)?)))
}

pub(super) async fn choose(
    State(state): Shared,
    Json(question): Json<Question>,
) -> RouteResult<Json<RuledMove>> {
    let ((line, part), listed) = (question.check()?, state.roster.find(&question.bot)?);
    let key = SessionKey { listed: listed.clone(), part };
    let mut ruled = state.sessions.ask(key, line, &state.settings).await?;
    listed.tidy(&mut ruled.printed);
    Ok(Json(ruled))
}
