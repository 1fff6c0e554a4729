//! The routes of the page's editor, which test a script, debug it and measure it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi::bot::Bot;
use reversi::course::{course_and_board, test_lineup};
use reversi::settings::Settings;
use reversi::tournament::Lineup;
use reversi_api::ask::{AskAnswer, AskRequest};
use reversi_api::diff::{DiffAnswer, DiffRequest};
use reversi_api::exam::{self, ScriptRequest, TestAnswer};
use reversi_api::long_run::{LongRunAnswer, LongRunRequest};
use reversi_api::review::{GoalsRequest, ReviewAnswer, ReviewRequest};
use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_arena::study::Goals;
use reversi_arena::trial::{BotSource, CheckReport};
use reversi_rules::Game;

use crate::author::{long_run, script};
use crate::server::http_error::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::{ServerState, SharedState};
use crate::server::work;

/// The script that a request is about, with all that is needed to run it.
struct Examinee {
    listed: Arc<ListedBot>,
    bot: Bot,
    source: BotSource,
    course: &'static Course,
    /// The board on which the course tests this bot.
    game: Game,
    settings: Settings,
}

/// Finds the bot that a request names, or saves the source code that the request brings.
fn find(state: &ServerState, request: &ScriptRequest) -> Result<Arc<ListedBot>> {
    match &request.source {
        Some(source) => Ok(ListedBot::unlisted(&request.bot, source.as_bytes())?.into()),
        None => state.roster.find(&request.bot),
    }
}

/// Finds the script of a request, and runs `task` with that script on another thread.
async fn examine<R: Send + 'static, T: Send + 'static>(
    state: Arc<ServerState>,
    request: R,
    script_of: fn(&R) -> &ScriptRequest,
    task: fn(&R, Examinee) -> Result<T>,
) -> RouteResult<Json<T>> {
    let outcome = work::run(move |stop| {
        let listed = find(&state, script_of(&request))?;
        let bot = listed.bot.clone()?;
        let source = bot.language().course.and(script::source_of(&bot)?);
        let source = source.ok_or_else(|| script_of(&request).no_course_error())?;
        let (course, game) = course_and_board(&bot)?;
        let settings = Settings { game: Some(game), stop: stop.clone(), ..state.settings.clone() };
        task(&request, Examinee { listed, bot, source, course, game, settings })
    });
    Ok(Json(outcome.await?))
}

pub(super) async fn test(
    State(state): SharedState,
    Json(request): Json<ScriptRequest>,
) -> RouteResult<Json<TestAnswer>> {
    let task = |_: &_, Examinee { listed, bot, source, course, game, settings }| {
        let answer = test_lineup(bot, &[], &[], &settings).and_then(|lineup| {
            TestAnswer::play(&mut lineup.players(None), &source.file, course, lineup.trial(game)?)
        });
        let mut answer = answer.or_else(|error| TestAnswer::failed(game, &source.file, error))?;
        answer.outputs_mut().for_each(|output| listed.hide_folder(output));
        Ok(answer)
    };
    examine(state, request, |it| it, task).await
}

pub(super) async fn check(
    State(state): SharedState,
    Json(request): Json<ScriptRequest>,
) -> RouteResult<Json<CheckReport>> {
    let task = |_: &_, Examinee { listed, bot, source, course, game, settings }| {
        let lineup = Lineup::alone(&bot, &settings)?;
        let mut report =
            exam::check((bot.name(), &source), lineup.entrant(0), course, lineup.trial(game)?)?;
        report.faults.iter_mut().for_each(|fault| listed.hide_folder(fault));
        Ok(report)
    };
    examine(state, request, |it| it, task).await
}

pub(super) async fn ask(
    State(state): SharedState,
    Json(request): Json<AskRequest>,
) -> RouteResult<Json<AskAnswer>> {
    let task = |request: &AskRequest, Examinee { listed, bot, source, settings, .. }| {
        let line = request.validate()?;
        let lineup = Lineup::alone(&bot, &Settings { game: Some(line.game()), ..settings });
        let loaded = lineup.as_ref().map_err(Error::clone).and_then(|lineup| {
            Ok((lineup.entrant(0) as &dyn Playable, lineup.trial(lineup.game)?.judge))
        });
        let mut answer = request.ask(loaded, &source.file, &line)?;
        listed.hide_folder(&mut answer.printed);
        Ok(answer)
    };
    examine(state, request, |it| &it.script, task).await
}

pub(super) async fn long_run(
    State(state): SharedState,
    Json(request): Json<LongRunRequest>,
) -> RouteResult<Json<LongRunAnswer>> {
    let task = |request: &LongRunRequest, it: Examinee| {
        let Examinee { listed, bot, source, course, game, settings } = it;
        let round = request.round(course, game)?;
        let save = |text: &String| ListedBot::unlisted(&source.file, text.as_bytes());
        let previous = request.previous.as_ref().map(save).transpose()?;
        let previous_bot = previous.as_ref().map(|it| it.bot.clone()).transpose()?;
        let lineup = long_run::lineup(&round, &bot, previous_bot.as_ref(), &settings)?;
        let (mut players, trial) = (lineup.players(None), lineup.trial(game)?);
        let mut answer = request.play(&round, &mut players, (&source.file, course), trial)?;
        answer.faults.iter_mut().for_each(|fault| listed.hide_folder(fault));
        Ok(answer)
    };
    examine(state, request, |it| &it.script, task).await
}

pub(super) async fn goals(
    State(state): SharedState,
    Json(request): Json<GoalsRequest>,
) -> RouteResult<Json<Goals>> {
    let task = |request: &GoalsRequest, it: Examinee| {
        request.measure(it.course, it.bot.capabilities()?.notation)
    };
    examine(state, request, |it| &it.script, task).await
}

pub(super) async fn review(
    State(state): SharedState,
    Json(lost): Json<ReviewRequest>,
) -> RouteResult<Json<ReviewAnswer>> {
    let notation = find(&state, &lost.script)?.bot.clone()?.capabilities()?.notation;
    Ok(Json(work::run_limited(&state.search_permits, move |_| lost.review(notation)).await?))
}

pub(super) async fn diff(Json(request): Json<DiffRequest>) -> RouteResult<Json<DiffAnswer>> {
    Ok(Json(work::run(move |_| request.compare()).await?))
}
