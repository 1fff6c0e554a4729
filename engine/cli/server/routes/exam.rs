//! The routes that test a script against its course, check it for errors, and review a lost game.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi::bot::Bot;
use reversi::course::{course_and_board, test_lineup};
use reversi::settings::Settings;
use reversi::tournament::Lineup;
use reversi_api::exam::{self, ReviewAnswer, ReviewRequest, TestAnswer, TestRequest};
use reversi_arena::course::Course;
use reversi_arena::error::Result;
use reversi_arena::trial::CheckReport;
use reversi_rules::Game;

use crate::server::http_error::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::{ServerState, SharedState};
use crate::server::work;

pub(super) async fn test(
    State(state): SharedState,
    Json(request): Json<TestRequest>,
) -> RouteResult<Json<TestAnswer>> {
    run_with_course(state, request, |bot, (course, game), listed, settings| {
        let answer = test_lineup(bot, &[], &[], settings).and_then(|lineup| {
            TestAnswer::play(&mut lineup.players(None), course, lineup.trial(game)?)
        });
        let mut answer = answer.or_else(|error| TestAnswer::failed(game, error))?;
        answer.faults.iter_mut().for_each(|fault| listed.hide_folder(fault));
        Ok(answer)
    })
    .await
}

pub(super) async fn check(
    State(state): SharedState,
    Json(request): Json<TestRequest>,
) -> RouteResult<Json<CheckReport>> {
    run_with_course(state, request, |bot, (course, game), listed, settings| {
        let lineup = Lineup::alone(&bot, settings)?;
        let mut summary = exam::check(bot.name(), lineup.entrant(0), course, lineup.trial(game)?)?;
        summary.faults.iter_mut().for_each(|fault| listed.hide_folder(fault));
        Ok(summary)
    })
    .await
}

pub(super) async fn review(
    State(state): SharedState,
    Json(lost): Json<ReviewRequest>,
) -> RouteResult<Json<ReviewAnswer>> {
    let notation = state.roster.find(&lost.bot)?.bot.clone()?.capabilities()?.notation;
    Ok(Json(work::run_limited(&state.search_permits, move |_| lost.review(notation)).await?))
}

/// Finds the script that a request names, and runs `task` on another thread. `task` is given the
/// script, the script's course, and the board on which the course tests it.
async fn run_with_course<T: Send + 'static>(
    state: Arc<ServerState>,
    request: TestRequest,
    task: fn(Bot, (&Course, Game), &ListedBot, &Settings) -> Result<T>,
) -> RouteResult<Json<T>> {
    let listed = state.roster.find(&request.bot)?;
    let bot = listed.bot.clone()?;
    bot.language().course.ok_or_else(|| request.no_course_error())?;
    let outcome = work::run(move |stop| {
        let (course, game) = course_and_board(&bot)?;
        let settings = Settings { game: Some(game), stop: stop.clone(), ..state.settings.clone() };
        task(bot, (course, game), &listed, &settings)
    });
    Ok(Json(outcome.await?))
}
