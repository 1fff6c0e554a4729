//! Listing bots, adding one, and asking one for a move.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi_arena::text;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bot::languages::{self, Language};
use crate::server::given::GivenLine;
use crate::server::opponent::{RuledMove, SessionKey};
use crate::server::refusal::{Refusal, RouteResult};
use crate::server::roster::ListedBot;
use crate::server::site::SharedSite;
use crate::server::work;
use crate::settings::Settings;

/// The longest name of a dropped file, in bytes.
const NAME_LIMIT: usize = 200;

pub(super) async fn list(State(site): SharedSite) -> Json<Value> {
    Json(json!({ "bots": site.roster.all().iter().map(Arc::as_ref).collect::<Vec<_>>() }))
}

/// Adds a script, or replaces the one of its name. One that does not load changes nothing.
pub(super) async fn add(
    State(site): SharedSite,
    Path(name): Path<String>,
    source: Bytes,
) -> RouteResult<Json<Value>> {
    check_name(&name)?;
    let settings = site.settings.clone();
    let loaded = work::run(move |stop| {
        ListedBot::dropped(&name, &source, &Settings { stop: stop.clone(), ..settings })
    });
    let fault = match loaded.await? {
        Ok(listed) => site.roster.put(listed).map(|()| None)?,
        Err(error) => Some(error.reason().to_owned()),
    };
    Ok(Json(json!({ "fault": fault })))
}

fn check_name(name: &str) -> RouteResult<()> {
    let is_plain = name.len() <= NAME_LIMIT
        && !name.starts_with(['.', ' '])
        && !name.contains(['/', '\\'])
        && text::one_line(name) == name;
    if is_plain && languages::is_script(name.as_ref()) {
        return Ok(());
    }
    let kinds = languages::extensions(Language::is_script, "or");
    Err(Refusal::bad(format!(
        "a player is a {kinds} file, with a plain name of at most {NAME_LIMIT} bytes"
    )))
}

#[derive(Deserialize)]
pub(super) struct MoveRequest {
    bot: String,
    #[serde(flatten)]
    line: GivenLine,
}

pub(super) async fn choose(
    State(site): SharedSite,
    Json(asked): Json<MoveRequest>,
) -> RouteResult<Json<RuledMove>> {
    let (line, listed) = (asked.line.check()?, site.roster.find(&asked.bot)?);
    if line.end().is_over() {
        return Err(Refusal::bad("the game is over"));
    }
    let key = SessionKey::new(listed, line.end(), asked.line.seed);
    Ok(Json(site.sessions.ask(key, line, &site.settings).await?))
}
