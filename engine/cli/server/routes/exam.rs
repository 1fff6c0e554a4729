//! The routes of the page's editor, which test a script, debug it and measure it.

use std::fs;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi::bot::Bot;
use reversi::course::{course_and_board, long_run_lineup, test_lineup};
use reversi::settings::Settings;
use reversi::tournament::Lineup;
use reversi_api::ask::{AskAnswer, AskRequest};
use reversi_api::diff::{DiffAnswer, DiffRequest};
use reversi_api::exam::{self, ScriptRequest};
use reversi_api::long_run::{LongRunAnswer, LongRunRequest};
use reversi_api::review::{GoalsRequest, ReviewAnswer, ReviewRequest};
use reversi_api::test_sheet::{TestAnswer, TestSheet};
use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_arena::study::Goals;
use reversi_arena::trial::{BotSource, CheckReport};
use reversi_rules::Game;

use crate::server::http_error::RouteResult;
use crate::server::roster::ListedBot;
use crate::server::state::{ServerState, SharedState};
use crate::server::work;

/// The script that a request is about, with all that is needed to run it.
struct Examinee {
    state: Arc<ServerState>,
    listed: Arc<ListedBot>,
    bot: Bot,
    source: BotSource,
    course: Course,
    /// The board on which the course tests this bot.
    game: Game,
    settings: Settings,
}

/// Finds the bot that a request names, or saves the source code that the request brings.
fn find(state: &ServerState, request: &ScriptRequest) -> Result<Arc<ListedBot>> {
    match &request.source {
        Some(source) => Ok(state.save_script(&request.bot, source.as_bytes())?.into()),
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
        let (original, bot) = (listed.original.clone()?, listed.bot.clone()?);
        let found = original.language().course.zip(original.script()?);
        let (&course, mut source) = found.ok_or_else(|| script_of(&request).no_course_error())?;
        // A kit may give the file another name, which the bot's errors then have.
        if let Some(name) =
            bot.path().filter(|it| it.is_file()).as_ref().and_then(|it| it.file_name())
        {
            source.file = name.to_string_lossy().into();
        }
        // A bot whose board cannot be told does not load either, and then fails its test.
        let board = course_and_board(&bot).map_or(course.game, |(_, board)| board);
        let (course, game) = match &state.rubric {
            Some(_) => (course.under_rubric(), state.settings.game.unwrap_or(board)),
            None => (course, board),
        };
        let settings = Settings { game: Some(game), stop: stop.clone(), ..state.settings.clone() };
        task(&request, Examinee { state, listed, bot, source, course, game, settings })
    });
    Ok(Json(outcome.await?))
}

pub(super) async fn test(
    State(state): SharedState,
    Json(request): Json<ScriptRequest>,
) -> RouteResult<Json<TestAnswer>> {
    let task = |_: &_, it: Examinee| {
        let failed = |error| TestAnswer::failed(it.game, &it.source.file, error);
        let mut answer = give_tests(&it).or_else(failed)?;
        answer.outputs_mut().for_each(|output| it.listed.hide_folder(output));
        Ok(answer)
    };
    examine(state, request, |it| it, task).await
}

fn give_tests(
    Examinee { state, bot, source, course, game, settings, .. }: &Examinee,
) -> Result<TestAnswer> {
    let (tests, rubric) = (state.tests()?, state.rubric.as_ref());
    let secret = rubric.iter().flat_map(|it| it.secret_files()).flat_map(fs::canonicalize);
    let secret: Vec<_> = secret.collect();
    let mut sheet = TestSheet::new(&source.file, *game, rubric.map(|it| &it.marking.scheme));
    for (index, series) in tests.series.iter().enumerate() {
        let settings = series.apply(Settings { games: course.games, ..settings.clone() });
        let lineup = test_lineup(bot.clone(), &series.against, &secret, &settings)?;
        let (mut players, setup) = (lineup.players(None), lineup.setup());
        sheet.play(&mut players, setup, lineup.seats.len() - 1, settings.games)?;
        for problems in tests.problems.iter().filter(|_| index == 0) {
            lineup.seats[0].capabilities().check_start(false)?;
            sheet.ask(&mut players, setup.judge, problems)?;
        }
    }
    Ok(sheet.finish(course))
}

pub(super) async fn check(
    State(state): SharedState,
    Json(request): Json<ScriptRequest>,
) -> RouteResult<Json<CheckReport>> {
    let task = |_: &_, Examinee { listed, bot, source, course, game, settings, .. }| {
        let lineup = Lineup::alone(&bot, &settings)?;
        let mut report =
            exam::check((bot.name(), &source), lineup.entrant(0), &course, lineup.trial(game)?)?;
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
        let Examinee { state, listed, bot, source, course, game, settings } = it;
        let round = request.round(&course, game)?;
        let save = |text: &String| state.save_script(&source.file, text.as_bytes());
        let previous = request.previous.as_ref().map(save).transpose()?;
        let previous_bot = previous.as_ref().map(|it| it.bot.clone()).transpose()?;
        let lineup = long_run_lineup(&round, &bot, previous_bot.as_ref(), &settings)?;
        let (mut players, trial) = (lineup.players(None), lineup.trial(game)?);
        let mut answer = request.play(&round, &mut players, (&source.file, &course), trial)?;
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
        request.measure(&it.course, it.bot.capabilities()?.notation)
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
