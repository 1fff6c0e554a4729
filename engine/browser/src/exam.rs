//! The routes of the page's editor, which test a script, debug it and measure it.

use reversi_api::ask::{AskAnswer, AskRequest};
use reversi_api::boards::PageRules;
use reversi_api::bots::check_plays;
use reversi_api::exam::{self, ScriptRequest};
use reversi_api::long_run::{LongRunAnswer, LongRunRequest};
use reversi_api::review::{GoalsRequest, ReviewAnswer, ReviewRequest};
use reversi_api::site_rubric::SiteProblem;
use reversi_api::test_sheet::{TestAnswer, TestSheet};
use reversi_arena::course::{Course, unfit_opponent};
use reversi_arena::error::{Error, Result};
use reversi_arena::schedule::{Header, Starts};
use reversi_arena::study::Goals;
use reversi_arena::time::TimeControl;
use reversi_arena::tournament::{GameSetup, Players};
use reversi_arena::trial::{BotSource, CheckReport, Flaw, Trial};
use reversi_rules::Goal;

use crate::lineup::{self, BrowserLoader};
use crate::roster::BrowserBot;
use crate::script::Script;
use crate::{page, rubric};

/// The bot that a request names, or the script whose source code the request brings.
fn find(request: &ScriptRequest, goal: Goal) -> Result<BrowserBot> {
    match &request.source {
        Some(source) => {
            Script::of_visitor(&request.bot, source.as_bytes(), goal).map(BrowserBot::Script)
        }
        None => BrowserBot::named(&request.bot, goal),
    }
}

/// The script that a request is about, with the rules under which it is tested.
struct Examinee {
    script: Script,
    course: Course,
    /// Timed trial games on the board of the test.
    trial: Trial<'static>,
    time_control: TimeControl,
}

impl Examinee {
    fn of(request: &ScriptRequest, rules: PageRules) -> Result<Self> {
        let BrowserBot::Script(script) = find(request, rules.goal)? else {
            return Err(request.no_course_error());
        };
        let (course, rubric) = (*script.language.course, rubric::of_site());
        let game = rubric.and_then(|it| it.game.as_deref()).map(str::parse).transpose();
        let game = game.map_err(Error::input)?.unwrap_or(course.game);
        let mut trial = lineup::trial(game, rules, rubric.map_or(Header::SEED, |it| it.seed));
        trial.judge.wall_clock = Some(page::now);
        let Some(rubric) = rubric else {
            return Ok(Self { script, course, trial, time_control: TimeControl::UNSET });
        };
        check_plays(&request.bot, script.language.games, game)?;
        Ok(Self { script, course: course.under_rubric(), trial, time_control: rubric.time_control })
    }

    /// Loads the script under `name`, and its `opponents`. Fails if one of them cannot play.
    fn against(&self, name: &str, opponents: &[&str]) -> Result<Players<BrowserLoader>> {
        let (names, bots) =
            seats(name, vec![self.script.clone()], opponents, self.trial.judge.goal)?;
        let mut players =
            BrowserLoader::try_out(&names, bots, self.trial, self.time_control, Flaw::IN_TEST)?;
        let mut withdrawals = players.loader.withdrawals.iter().zip(&names).skip(1);
        if let Some((Some(error), name)) = withdrawals.find(|(error, _)| error.is_some()) {
            return Err(unfit_opponent(name, error.reason()));
        }
        players.loader.withdrawals[0].take().map_or(Ok(players), Err)
    }

    fn give_tests(&self, name: &str) -> Result<TestAnswer> {
        let (Trial { game, judge, .. }, rubric) = (self.trial, rubric::of_site());
        let mut sheet = TestSheet::new(name, game, rubric.map(|it| &it.scheme));
        let Some(rubric) = rubric else {
            let (opponents, games) = (self.course.opponents_for(judge.goal), self.course.games);
            let setup = GameSetup { judge, starts: &Starts::plain(game, judge.seed.run) };
            sheet.play(&mut self.against(name, opponents)?, setup, opponents.len(), games)?;
            return Ok(sheet.finish(&self.course));
        };
        for (index, series) in rubric.series.iter().enumerate() {
            let mut players = self.against(name, &[&series.opponent])?;
            let starts = &series.openings.starts(game, rubric.seed)?;
            sheet.play(&mut players, GameSetup { judge, starts }, 1, series.games)?;
            for test in rubric.problems.iter().filter(|_| index == 0) {
                let problems = test.iter().map(SiteProblem::read).collect::<Result<Vec<_>>>()?;
                sheet.ask(&mut players, judge, &problems)?;
            }
        }
        Ok(sheet.finish(&self.course))
    }
}

/// The names and the bots of a run in which `scripts`, all called `name`, meet the `stock` bots.
fn seats<'a>(
    name: &'a str,
    scripts: Vec<Script>,
    stock: &[&'a str],
    goal: Goal,
) -> Result<(Vec<&'a str>, Vec<BrowserBot>)> {
    let names = [&vec![name; scripts.len()], stock].concat();
    let scripts = scripts.into_iter().map(|script| Ok(BrowserBot::Script(script)));
    let bots = scripts.chain(stock.iter().map(|name| BrowserBot::named(name, goal)));
    Ok((names, bots.collect::<Result<_>>()?))
}

pub fn test(request: &ScriptRequest, rules: PageRules) -> Result<TestAnswer> {
    let examinee = Examinee::of(request, rules)?;
    let failed = |error| TestAnswer::failed(examinee.trial.game, &request.bot, error);
    examinee.give_tests(&request.bot).or_else(failed)
}

pub fn check(request: &ScriptRequest, rules: PageRules) -> Result<CheckReport> {
    let Examinee { script, course, trial, .. } = Examinee::of(request, rules)?;
    let (file, syntax) = (request.bot.clone(), script.language.syntax);
    let source = BotSource { file, syntax, text: script.text.to_string() };
    exam::check((&request.bot, &source), &script, &course, trial)
}

pub fn ask(request: &AskRequest, rules: PageRules) -> Result<AskAnswer> {
    let (Examinee { script, trial, .. }, line) =
        (Examinee::of(&request.script, rules)?, request.validate()?);
    check_plays(&request.script.bot, script.language.games, line.game())?;
    request.ask(Ok((&script, trial.judge)), &request.script.bot, &line)
}

pub fn long_run(request: &LongRunRequest, rules: PageRules) -> Result<LongRunAnswer> {
    let Examinee { script, course, trial, time_control } = Examinee::of(&request.script, rules)?;
    let (name, course) = (request.script.bot.as_str(), &course);
    let round = request.round(course, trial.game)?;
    let mut scripts = vec![script];
    if let Some(previous) = request.previous.as_ref().filter(|_| round.has_previous) {
        scripts.push(Script::of_visitor(name, previous.as_bytes(), rules.goal)?);
    }
    let (names, bots) = seats(name, scripts, &round.stock, rules.goal)?;
    let mut players = BrowserLoader::try_out(&names, bots, trial, time_control, &[])?;
    if let Some(error) = players.loader.withdrawals.iter().flatten().next() {
        return Err(error.clone());
    }
    request.play(&round, &mut players, (name, course), trial)
}

pub fn goals(request: &GoalsRequest) -> Result<Goals> {
    let Examinee { script, course, .. } = Examinee::of(&request.script, PageRules::default())?;
    request.measure(&course, script.language.notation)
}

pub fn review(lost: &ReviewRequest) -> Result<ReviewAnswer> {
    lost.review(find(&lost.script, Goal::Most)?.playable().notation())
}
