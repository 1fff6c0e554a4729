//! Hashes the conditions of a grading run. Marks from two runs may share an output file only if the
//! two hashes are equal.

use std::path::Path;

use reversi::bot::Bot;
use reversi::bot::options::Assignment;
use reversi::entrant::PreparedBot;
use reversi::settings::Openings;
use reversi::system::files;
use reversi_api::site_rubric::SiteProblem;
use reversi_arena::error::Result;
use reversi_arena::text::Digest;
use reversi_arena::time::TimeControl;
use serde_json::{Value, json};

use super::exam::{Exam, Series, Tests};
use super::marking::Marking;

/// A hash of the rubric, the opponents and the limits. Unlike the hash from
/// [`Exam::settings_hash`], this hash does not depend on the machine, the current folder or the
/// build of the program.
pub(crate) fn digest(exam: &Exam, marking: Option<&Marking>) -> Result<String> {
    let settings = &exam.settings;
    let options = exam.harness.options()?;
    let time_control = settings.time_control().normalised();
    let mut conditions = json!({
        "scheme": marking,
        "series": exam.tests.series.iter().map(|it| series(it, exam)).collect::<Result<Vec<_>>>()?,
        "game": settings.game.map(|game| game.to_string()),
        "seed": settings.seed,
        "illegal": settings.illegal.map(|rule| rule.to_string()),
        "move_time": time_control.move_time.map(|it| it.as_secs_f64()),
        "memory": settings.memory_limit(),
        "options": values(&options),
        "include": exam.include.as_deref().map(contents),
    });
    // Stored marks have this hash, so it has a key for a time control only if there is one.
    if time_control.is_timed() || settings.ponder {
        conditions["time_control"] = json!(time_control);
    }
    // The same holds for the course's files, and for the tests that have no opponent.
    if let Some(course) = exam.harness.digest()? {
        conditions["course"] = json!(course);
    }
    let Tests { problems, tournaments, .. } = &exam.tests;
    if !problems.is_empty() || !tournaments.is_empty() {
        let problems = problems.iter().map(|test| test.iter().map(SiteProblem::of).collect());
        let tournaments = tournaments.iter().map(|it| series(it, exam));
        conditions["tests"] =
            json!([problems.collect::<Vec<Vec<_>>>(), tournaments.collect::<Result<Vec<_>>>()?]);
    }
    // Likewise, the hash has a key for the goal only if the fewest discs win.
    if !settings.goal.is_most() {
        conditions["goal"] = json!(settings.goal.to_string());
    }
    Ok(Digest::of(conditions.to_string()))
}

fn series(Series { against, games, openings, .. }: &Series, exam: &Exam) -> Result<Value> {
    let opponents = against.iter().map(|bot| opponent(bot, exam)).collect::<Result<Vec<_>>>()?;
    let openings = openings.as_ref().map(|openings| match openings {
        Openings::File(path) => contents(path),
        drawn => drawn.to_string(),
    });
    Ok(json!([opponents, games, openings]))
}

fn opponent(bot: &Bot, exam: &Exam) -> Result<Value> {
    let code = if bot.path().is_none() {
        json!(bot.name)
    } else {
        let list = PreparedBot::new(bot, &exam.neighbourhood(), &exam.settings)?.list;
        list.files().map(|file| contents(file)).collect()
    };
    let time_odds = (bot.time_control != TimeControl::UNSET).then(|| json!(bot.time_control));
    Ok([code, json!(values(&bot.options))].into_iter().chain(time_odds).collect())
}

/// The name and value of each option. A value that is a file's path is replaced by the hash of the
/// file's contents.
fn values(options: &[Assignment]) -> Vec<[String; 2]> {
    let value =
        |it: &Assignment| if it.path().is_file() { contents(&it.path()) } else { it.value.clone() };
    options.iter().map(|option| [option.name.clone(), value(option)]).collect()
}

fn contents(file: &Path) -> String {
    files::sha256(file).unwrap_or_default()
}
