//! Testing a script, as the editor does.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi::bot::{Bot, stock};
use reversi::entrant::{Entrant, Neighbourhood};
use reversi::settings::Settings;
use reversi::system::clock;
use reversi_api::exam::{Candidate, Exam, LostGame, Tested};
use reversi_arena::error::Result;
use reversi_arena::judge::Playable;
use reversi_arena::trial::Summary;
use serde_json::Value;

use crate::server::refusal::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::{ServerState, Shared};
use crate::server::work;

pub(super) async fn test(
    State(state): Shared,
    Json(candidate): Json<Candidate>,
) -> RouteResult<Json<Tested>> {
    examine(state, candidate, |exam, listed, settings| {
        let enter =
            |name: &&str| Entrant::new(&Bot::named(name)?, &Neighbourhood::new([], &[]), settings);
        let opponents = exam.course.opponents.iter().map(enter).collect::<Result<Vec<_>>>()?;
        let opponents: Vec<_> = opponents.iter().map(|it| it as &dyn Playable).collect();
        let mut tested = exam.test(&opponents)?;
        tested.faults.iter_mut().for_each(|fault| listed.tidy(fault));
        Ok(tested)
    })
    .await
}

pub(super) async fn check(
    State(state): Shared,
    Json(candidate): Json<Candidate>,
) -> RouteResult<Json<Summary>> {
    examine(state, candidate, |exam, listed, _| {
        let mut summary = exam.check()?;
        summary.faults.iter_mut().for_each(|fault| listed.tidy(fault));
        Ok(summary)
    })
    .await
}

pub(super) async fn review(
    State(state): Shared,
    Json(lost): Json<LostGame>,
) -> RouteResult<Json<Value>> {
    let notation = state.roster.find(&lost.bot)?.bot.clone()?.manner()?.notation;
    Ok(Json(work::run_in_turn(&state.searches, move |_| lost.review(notation)).await?))
}

/// Builds the candidate, and does `task` with its exam on another thread.
async fn examine<T: Send + 'static>(
    state: Arc<ServerState>,
    candidate: Candidate,
    task: fn(&Exam, &ListedBot, &Settings) -> Result<T>,
) -> RouteResult<Json<T>> {
    let listed = state.roster.find(&candidate.bot)?;
    let course = listed.bot.clone()?.language().course.ok_or_else(|| candidate.has_no_course())?;
    let outcome = work::run(move |stop| {
        let settings = Settings { stop: stop.clone(), ..state.settings.clone() };
        let (bot, random) = (&listed.entrant(course.game, &settings)?, stock::random()?);
        let exam = Exam { name: &candidate.bot, bot, course, random, clock: clock::now, stop };
        task(&exam, &listed, &settings)
    });
    Ok(Json(outcome.await?))
}
