//! Plays the games of `match`, `tournament`, `review` and `rating`. The file `_runs.py` documents
//! them, and makes each `Outcome` into a report.

use pyo3::prelude::*;
use reversi::bot::options::Assignment;
use reversi::dataset::MAX_GAMES;
use reversi::review::Findings;
use reversi::tournament::{Incidents, Lineup, notices};
use reversi::{Bot, Manifest, Settings, Tournament, course, ladder, settings};
use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::check_cancelled;
use reversi_arena::results::{self, Tally};
use reversi_arena::schedule::{RunKind, pairing_count};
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

/// A bot's name or path, or else its function's wrapper.
#[derive(FromPyObject)]
enum BotArgument {
    Named(String),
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
    /// The bots' standings, as JSON.
    standings: String,
    played: Vec<PyGame>,
}

/// Plays the run that the function called `kind` stands for. Each bot comes with its name in the
/// results, or with None for its own name.
#[pyfunction]
#[pyo3(signature = (kind, bots, *, games = None, game = None, seed = None, openings = None, move_time = None, jobs = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
#[expect(private_interfaces, reason = "only Python calls this function")]
pub fn run(
    py: Python,
    kind: &str,
    bots: Vec<(Option<String>, BotArgument)>,
    games: Option<&Bound<PyAny>>,
    game: Option<&Bound<PyAny>>,
    seed: Option<&Bound<PyAny>>,
    openings: Option<&Bound<PyAny>>,
    move_time: Option<&Bound<PyAny>>,
    jobs: Option<&Bound<PyAny>>,
) -> PyResult<Outcome> {
    let base = arguments::settings(jobs)?;
    let seconds = |it: &Bound<PyAny>| {
        let seconds =
            it.extract().map_err(|_| type_error("move_time is a number of seconds", it))?;
        settings::seconds(seconds).map_err(exception)
    };
    let settings = Settings {
        games: games.map_or(Ok(base.games), |it| arguments::natural("games", it))?,
        game: game.map(arguments::game).transpose()?,
        seed: arguments::seed(seed)?,
        openings: openings.map(arguments::openings).transpose()?,
        move_time: move_time.map(seconds).transpose()?,
        ..base
    };
    let interpreter: Option<String> = py.import("sys")?.getattr("executable")?.extract()?;
    in_background(py, |caller| {
        let has_function = bots.iter().any(|(_, it)| matches!(it, BotArgument::Function(_)));
        let bots = find_bots(bots, interpreter.as_deref(), caller)?;
        let run = Run { caller, bots, has_function, settings: caller.stoppable(settings) };
        match kind {
            "match" => run.standings(RunKind::Match),
            "tournament" => run.standings(RunKind::Tournament),
            "review" => run.review(),
            "rating" => run.rating(),
            _ => Err(Error::input(format!("{kind} is not a kind of run"))),
        }
    })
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
            BotArgument::Named(word) => manifest.bot(&word)?,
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

struct Run<'a> {
    caller: &'a Caller,
    bots: Vec<Bot>,
    has_function: bool,
    settings: Settings,
}

/// The games of a match or a tournament.
struct Played {
    lineup: Lineup,
    tally: Tally,
    games: Vec<SavedGame>,
    /// A paragraph on each kind of fault of each bot.
    incidents: Vec<String>,
}

impl Run<'_> {
    fn standings(&self, kind: RunKind) -> Result<Outcome> {
        let played = self.play(kind, None)?;
        let tally = &played.tally;
        let summary = match kind {
            RunKind::Match => to_json(&tally.summary(0)),
            RunKind::Tournament => to_json(&tally.results()),
        };
        let prose = results::conclusions(tally, &tally.ratings(), advice).join("\n");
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
        let progress = course::rate(&lineup, |_| {})?;
        let text = progress.sentences().cloned().collect::<Vec<_>>().join("\n");
        let (summary, standings) = (to_json(&progress), "[]".into());
        Ok(Outcome { prose: text.clone(), text, summary, standings, played: Vec::new() })
    }

    fn play(&self, kind: RunKind, mut review: Option<&mut Review>) -> Result<Played> {
        if pairing_count(self.bots.len(), None).saturating_mul(self.settings.games) > MAX_GAMES {
            return Err(Error::input(format!(
                "a report holds at most {} games: play more with the command `reversi`",
                text::thousands(MAX_GAMES)
            )));
        }
        let mut tournament = Tournament::new(kind, &self.bots, &[], &self.settings)?;
        self.announce(&tournament.lineup)?;
        if self.has_function {
            tournament.lineup.settings.jobs = 1;
        }
        let (mut games, mut incidents) = (Vec::new(), Incidents::default());
        let tally = tournament.tally(|tally, fixture, played| {
            games.push(SavedGame::recorded(tally.header(), fixture, played.clone()));
            incidents.add(fixture, played);
            if let Some(review) = &mut review {
                review.add(fixture, played);
            }
        })?;
        check_cancelled(&self.settings.stop)?;
        let mut lineup = tournament.lineup;
        lineup.settings.jobs = self.settings.jobs;
        notices::changes(&lineup).try_for_each(|warning| self.warn(warning))?;
        games.sort_by_key(|game| game.number);
        let incidents = incidents.describe(&lineup, advice, |_| None).collect();
        Ok(Played { lineup, tally, games, incidents })
    }

    /// Warns of all that the command line prints before a run.
    fn announce(&self, lineup: &Lineup) -> Result<()> {
        let mut warnings =
            [notices::omissions(lineup, advice), notices::conditions(lineup)].concat();
        warnings.extend(notices::sandbox_gaps(&lineup.gaps()));
        warnings.extend(lineup.lacks_sandbox.then(|| notices::NO_SANDBOX.into()));
        warnings.into_iter().try_for_each(|warning| self.warn(warning))
    }

    fn warn(&self, warning: String) -> Result<()> {
        Ok(self.caller.call(move |py| errors::warn(py, &warning, USERS_FRAME))?)
    }
}

impl Played {
    fn into_outcome(self, text: &str, prose: &str, summary: String) -> Outcome {
        let after_incidents = |report: &str| {
            let paragraphs = self.incidents.iter().map(String::as_str).chain([report.trim_end()]);
            text::printable(&paragraphs.collect::<Vec<_>>().join("\n\n")).into_owned()
        };
        let standings = self.tally.results_with(&self.tally.ratings(), false).standings;
        Outcome {
            text: after_incidents(text),
            prose: after_incidents(prose),
            summary,
            standings: to_json(&standings),
            played: self.games.into_iter().map(PyGame).collect(),
        }
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the results have only text as keys")
}
