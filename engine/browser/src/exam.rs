//! The routes of the page's editor, which test a script, debug it and measure it.

use reversi_api::ask::{AskAnswer, AskRequest};
use reversi_api::bots::check_plays;
use reversi_api::exam::{self, ScriptRequest, TestAnswer};
use reversi_api::long_run::{LongRunAnswer, LongRunRequest};
use reversi_api::review::{GoalsRequest, ReviewAnswer, ReviewRequest};
use reversi_arena::error::Result;
use reversi_arena::schedule::Header;
use reversi_arena::study::Goals;
use reversi_arena::time::TimeControl;
use reversi_arena::trial::{BotSource, CheckReport, Flaw, Trial};

use crate::lineup::{self, BrowserLoader};
use crate::page;
use crate::roster::BrowserBot;
use crate::script::Script;

/// The bot that a request names, or the script whose source code the request brings.
fn find(request: &ScriptRequest) -> Result<BrowserBot> {
    match &request.source {
        Some(source) => Script::new(&request.bot, source.as_bytes()).map(BrowserBot::Script),
        None => BrowserBot::named(&request.bot),
    }
}

/// Finds the script of a request, and sets up timed trial games on its course's board.
fn script_and_trial(request: &ScriptRequest) -> Result<(Script, Trial<'static>)> {
    let BrowserBot::Script(script) = find(request)? else {
        return Err(request.no_course_error());
    };
    let mut trial = lineup::trial(script.language.course.game, Header::SEED);
    trial.judge.wall_clock = Some(page::now);
    Ok((script, trial))
}

/// The names and the bots of a run in which `scripts`, all called `name`, meet the `stock` bots.
fn seats<'a>(
    name: &'a str,
    scripts: Vec<Script>,
    stock: &[&'a str],
) -> Result<(Vec<&'a str>, Vec<BrowserBot>)> {
    let names = [&vec![name; scripts.len()], stock].concat();
    let scripts = scripts.into_iter().map(|script| Ok(BrowserBot::Script(script)));
    let bots = scripts.chain(stock.iter().map(|name| BrowserBot::named(name)));
    Ok((names, bots.collect::<Result<_>>()?))
}

pub fn test(request: &ScriptRequest) -> Result<TestAnswer> {
    let (script, trial) = script_and_trial(request)?;
    let (name, course) = (request.bot.as_str(), script.language.course);
    let (names, bots) = seats(name, vec![script], course.opponents)?;
    let mut players =
        BrowserLoader::try_out(&names, bots, trial, TimeControl::UNSET, Flaw::IN_TEST)?;
    match players.loader.withdrawals[0].take() {
        Some(error) => TestAnswer::failed(trial.game, name, error),
        None => TestAnswer::play(&mut players, name, course, trial),
    }
}

pub fn check(request: &ScriptRequest) -> Result<CheckReport> {
    let (script, trial) = script_and_trial(request)?;
    let (file, syntax) = (request.bot.clone(), script.language.syntax);
    let source = BotSource { file, syntax, text: script.text.to_string() };
    exam::check((&request.bot, &source), &script, script.language.course, trial)
}

pub fn ask(request: &AskRequest) -> Result<AskAnswer> {
    let ((script, trial), line) = (script_and_trial(&request.script)?, request.validate()?);
    check_plays(&request.script.bot, script.language.games, line.game())?;
    request.ask(Ok((&script, trial.judge)), &request.script.bot, &line)
}

pub fn long_run(request: &LongRunRequest) -> Result<LongRunAnswer> {
    let (script, trial) = script_and_trial(&request.script)?;
    let (name, course) = (request.script.bot.as_str(), script.language.course);
    let round = request.round(course, trial.game)?;
    let mut scripts = vec![script];
    if let Some(previous) = request.previous.as_ref().filter(|_| round.has_previous) {
        scripts.push(Script::new(name, previous.as_bytes())?);
    }
    let (names, bots) = seats(name, scripts, &round.stock)?;
    let mut players = BrowserLoader::try_out(&names, bots, trial, TimeControl::UNSET, &[])?;
    if let Some(error) = players.loader.withdrawals.iter().flatten().next() {
        return Err(error.clone());
    }
    request.play(&round, &mut players, (name, course), trial)
}

pub fn goals(request: &GoalsRequest) -> Result<Goals> {
    let language = script_and_trial(&request.script)?.0.language;
    request.measure(language.course, language.notation)
}

pub fn review(lost: &ReviewRequest) -> Result<ReviewAnswer> {
    lost.review(find(&lost.script)?.playable().notation())
}
