//! Testing a script, as the editor does.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi::bot::Bot;
use reversi::course::{course_and_board, test_lineup};
use reversi::settings::Settings;
use reversi::tournament::{Lineup, ThreadLoader};
use reversi_api::exam::{self, Candidate, LostGame, Tested};
use reversi_arena::course::Course;
use reversi_arena::error::Result;
use reversi_arena::trial::Summary;
use reversi_rules::Game;
use serde_json::Value;

use crate::server::refusal::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::{ServerState, Shared};
use crate::server::work;

pub(super) async fn test(
    State(state): Shared,
    Json(candidate): Json<Candidate>,
) -> RouteResult<Json<Tested>> {
    examine(state, candidate, |bot, (course, game), listed, settings| {
        let tested = test_lineup(bot, &[], &[], settings).and_then(|lineup| {
            Tested::play(&mut ThreadLoader::players(&lineup, None), course, lineup.trial(game)?)
        });
        let mut tested = tested.or_else(|error| Tested::failed(game, error))?;
        tested.faults.iter_mut().for_each(|fault| listed.tidy(fault));
        Ok(tested)
    })
    .await
}

pub(super) async fn check(
    State(state): Shared,
    Json(candidate): Json<Candidate>,
) -> RouteResult<Json<Summary>> {
    examine(state, candidate, |bot, (course, game), listed, settings| {
        let lineup = Lineup::alone(&bot, settings)?;
        let mut summary = exam::check(bot.name(), lineup.entrant(0), course, lineup.trial(game)?)?;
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

/// Does `task` on another thread, with the script that a request names, its course and its board.
async fn examine<T: Send + 'static>(
    state: Arc<ServerState>,
    candidate: Candidate,
    task: fn(Bot, (&Course, Game), &ListedBot, &Settings) -> Result<T>,
) -> RouteResult<Json<T>> {
    let listed = state.roster.find(&candidate.bot)?;
    let bot = listed.bot.clone()?;
    bot.language().course.ok_or_else(|| candidate.has_no_course())?;
    let outcome = work::run(move |stop| {
        let (course, game) = course_and_board(&bot)?;
        let settings = Settings { game: Some(game), stop: stop.clone(), ..state.settings.clone() };
        task(bot, (course, game), &listed, &settings)
    });
    Ok(Json(outcome.await?))
}
