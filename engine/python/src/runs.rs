//! Plays the games of `match`, `tournament`, `review` and `rating`. The file `_runs.py` documents
//! them, and makes each `Outcome` into a report.

use std::path::PathBuf;

use pyo3::prelude::*;
use reversi::bot::options::Assignment;
use reversi::dataset::MAX_GAMES;
use reversi::review::Findings;
use reversi::system::paths;
use reversi::tournament::{Incidents, Lineup, notices};
use reversi::{Bot, Manifest, Settings, Tournament, course, ladder, settings};
use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::check_cancelled;
use reversi_arena::results::{self, Tally};
use reversi_arena::schedule::{RunKind, pairing_count};
use reversi_arena::stats::Ratings;
use reversi_arena::study::Review;
use reversi_arena::text;
use serde::Serialize;

use crate::arguments;
use crate::caller::{Caller, in_background};
use crate::errors::{self, advice, exception, type_error};
use crate::function_bot::FunctionBot;
use crate::game::PyGame;

/// The user's call lies this far up Python's stack, behind two functions of `_runs.py`.
const USERS_FRAME: i32 = 3;

/// The arguments of a run, as `_runs.py` passes them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RunArguments<'py> {
    /// Each bot's name in the results, or None for its own name, and then the bot.
    bots: Vec<(Option<String>, BotArgument)>,
    #[pyo3(default)]
    games: Option<Bound<'py, PyAny>>,
    game: Option<Bound<'py, PyAny>>,
    seed: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    openings: Option<Bound<'py, PyAny>>,
    move_time: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    jobs: Option<Bound<'py, PyAny>>,
}

/// A bot's name or path, or else its function's wrapper.
#[derive(FromPyObject)]
enum BotArgument {
    Named(PathBuf),
    Function(Py<PyAny>),
}

/// What a run has found.
#[derive(IntoPyObject)]
pub struct Outcome {
    /// The report as the command prints it.
    text: String,
    /// The report without the table that a notebook draws itself.
    prose: String,
    /// The JSON that the command prints with `--json`.
    summary: String,
    /// The bots' standings as JSON, which a rating does not have.
    standings: Option<String>,
    played: Vec<PyGame>,
}

#[pyfunction]
pub fn play_match(py: Python, request: RunArguments) -> PyResult<Outcome> {
    request.run(py, |run| run.standings(RunKind::Match))
}

#[pyfunction]
pub fn play_tournament(py: Python, request: RunArguments) -> PyResult<Outcome> {
    request.run(py, |run| run.standings(RunKind::Tournament))
}

#[pyfunction]
pub fn play_review(py: Python, request: RunArguments) -> PyResult<Outcome> {
    request.run(py, Run::review)
}

#[pyfunction]
pub fn play_rating(py: Python, request: RunArguments) -> PyResult<Outcome> {
    request.run(py, Run::rating)
}

impl RunArguments<'_> {
    fn run(self, py: Python, work: fn(&Run) -> Result<Outcome>) -> PyResult<Outcome> {
        let (settings, bots) = (self.settings()?, self.bots);
        let interpreter: Option<String> = py.import("sys")?.getattr("executable")?.extract()?;
        in_background(py, move |caller| {
            let bots = find_bots(bots, interpreter.as_deref(), caller)?;
            work(&Run { caller: caller.clone(), bots, settings: caller.stoppable(settings) })
        })
    }

    fn settings(&self) -> PyResult<Settings> {
        let base = arguments::settings(self.jobs.as_ref())?;
        let seconds = |it: &Bound<PyAny>| {
            let refusal = |_| type_error("move_time is a number of seconds", it);
            settings::seconds(it.extract().map_err(refusal)?).map_err(exception)
        };
        let games = self.games.as_ref().map(|it| arguments::natural("games", it)).transpose()?;
        Ok(Settings {
            games: games.unwrap_or(base.games),
            game: self.game.as_ref().map(arguments::game).transpose()?,
            seed: arguments::seed(self.seed.as_ref())?,
            openings: self.openings.as_ref().map(arguments::openings).transpose()?,
            move_time: self.move_time.as_ref().map(seconds).transpose()?,
            ..base
        })
    }
}

/// Finds the bots as the command line does. A Python file runs on the caller's `interpreter`, so
/// that it can import the same packages as the caller.
fn find_bots(
    arguments: Vec<(Option<String>, BotArgument)>,
    interpreter: Option<&str>,
    caller: &Caller,
) -> Result<Vec<Bot>> {
    let manifest = Manifest::find()?.with_ladder(ladder::FOLDER.into(), ladder::find_version);
    let find = |(name, argument): (Option<String>, BotArgument)| {
        let mut bot = match argument {
            BotArgument::Named(word) => manifest.bot(&paths::to_text(word))?,
            BotArgument::Function(wrapper) => Bot::linked("", FunctionBot::new(wrapper, caller)),
        };
        if bot.language().adapter() == Some("python") && bot.option("interpreter").is_none() {
            bot.options.extend(interpreter.map(|it| Assignment::new("interpreter", it)));
        }
        bot.name = name.unwrap_or(bot.name);
        Ok(bot)
    };
    arguments.into_iter().map(find).collect()
}

struct Run {
    caller: Caller,
    bots: Vec<Bot>,
    settings: Settings,
}

/// The games of a match or a tournament.
struct Played {
    lineup: Lineup,
    tally: Tally,
    ratings: Ratings,
    games: Vec<SavedGame>,
    /// A paragraph on each kind of fault of each bot.
    incidents: Vec<String>,
}

impl Run {
    fn standings(&self, kind: RunKind) -> Result<Outcome> {
        let played = self.play(kind, None)?;
        let (tally, ratings) = (&played.tally, &played.ratings);
        let summary = match kind {
            RunKind::Match => to_json(&tally.summary(0)),
            RunKind::Tournament => to_json(&tally.results_with(ratings, true)),
        };
        let prose = results::conclusions(tally, ratings, advice).join("\n");
        let text = results::describe(tally, advice);
        Ok(played.into_outcome(&text, &prose, summary))
    }

    fn review(&self) -> Result<Outcome> {
        let mut review = Review::default();
        let played = self.play(RunKind::Match, Some(&mut review))?;
        let findings = Findings::new(&played.lineup, &played.tally, &review)?;
        let text = findings.describe(advice, |_| None);
        Ok(played.into_outcome(&text, &text, to_json(&findings.to_json())))
    }

    fn rating(&self) -> Result<Outcome> {
        let lineup = Lineup::alone(&self.bots[0], &self.settings)?;
        self.announce(&lineup)?;
        let (seat, mut incident) = (&lineup.seats[0], None);
        let progress = course::rate(&lineup, |_, incidents| {
            incident = incident.take().or_else(|| Some(incidents.all().next()?.1.clone()));
        })?;
        let incident =
            incident.map(|it| it.describe(&seat.name, seat.capabilities().notation, advice));
        self.warn_of_incidents(incident.as_slice())?;
        let findings = progress.sentences().cloned().collect::<Vec<_>>().join("\n");
        let text = after_incidents(incident.as_slice(), &findings);
        let (summary, standings) = (to_json(&progress), None);
        Ok(Outcome { prose: text.clone(), text, summary, standings, played: Vec::new() })
    }

    fn play(&self, kind: RunKind, mut review: Option<&mut Review>) -> Result<Played> {
        if pairing_count(self.bots.len(), None).saturating_mul(self.settings.games) > MAX_GAMES {
            return Err(Error::input(format!(
                "a report holds at most {} games: play more with the command `reversi`",
                text::thousands(MAX_GAMES)
            )));
        }
        let tournament = Tournament::new(kind, &self.bots, &[], &self.settings)?;
        self.announce(&tournament.lineup)?;
        let (mut games, mut incidents) = (Vec::new(), Incidents::default());
        let tally = tournament.tally(|tally, fixture, played| {
            games.push(SavedGame::recorded(tally.header(), fixture, played.clone()));
            incidents.add(fixture, played);
            if let Some(review) = &mut review {
                review.add(fixture, played);
            }
        })?;
        check_cancelled(&self.settings.stop)?;
        let lineup = tournament.lineup;
        notices::changes(&lineup).try_for_each(|warning| self.warn(warning))?;
        games.sort_by_key(|game| game.number);
        let incidents: Vec<_> = incidents.describe(&lineup, advice, |_| None).collect();
        self.warn_of_incidents(&incidents)?;
        Ok(Played { lineup, ratings: tally.ratings(), tally, games, incidents })
    }

    /// Warns of all that the command line prints before a run.
    fn announce(&self, lineup: &Lineup) -> Result<()> {
        let mut warnings =
            [notices::omissions(lineup, advice), notices::conditions(lineup)].concat();
        warnings.extend(notices::sandbox_gaps(&lineup.gaps()));
        warnings.extend(lineup.lacks_sandbox.then(|| notices::NO_SANDBOX.into()));
        warnings.into_iter().try_for_each(|warning| self.warn(warning))
    }

    /// Warns with the first line of each incident, for a caller that reads only a report's figures.
    fn warn_of_incidents(&self, incidents: &[String]) -> Result<()> {
        let mut first_lines = incidents.iter().filter_map(|it| it.lines().next());
        first_lines.try_for_each(|line| self.warn(line.to_owned()))
    }

    fn warn(&self, warning: String) -> Result<()> {
        Ok(self.caller.call(move |py| errors::warn(py, &warning, USERS_FRAME))?)
    }
}

impl Played {
    fn into_outcome(self, text: &str, prose: &str, summary: String) -> Outcome {
        let standings = self.tally.results_with(&self.ratings, false).standings;
        Outcome {
            text: after_incidents(&self.incidents, text),
            prose: after_incidents(&self.incidents, prose),
            summary,
            standings: Some(to_json(&standings)),
            played: self.games.into_iter().map(PyGame).collect(),
        }
    }
}

fn after_incidents(incidents: &[String], report: &str) -> String {
    let paragraphs = incidents.iter().map(String::as_str).chain([report.trim_end()]);
    text::printable(&paragraphs.collect::<Vec<_>>().join("\n\n")).into_owned()
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the results have only text as keys")
}
