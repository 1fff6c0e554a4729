//! Turns a rubric into the file from which a site's Test button gives the rubric's tests. Refuses a
//! rubric that a browser cannot follow.

use reversi::bot::{Bot, Source};
use reversi::settings::{Openings, Settings};
use reversi::system::paths;
use reversi_api::bots;
use reversi_api::site_rubric::{SiteOpenings, SiteProblem, SiteRubric, SiteSeries, WrittenLine};
use reversi_arena::error::{Error, Result};
use reversi_interop::conventions::PLAIN;

use crate::class::Harness;
use crate::grading::exam::Series;
use crate::grading::rubric::Rubric;
use crate::page;

/// `published` has the bots whose code is on the site, which may be the rubric's opponents.
pub(super) fn convert(rubric: &Rubric, published: &[Bot]) -> Result<SiteRubric> {
    let (Rubric { settings, harness, .. }, place) = (rubric, rubric.path.display());
    if let Some(why) = obstacle(rubric) {
        return Err(Error::input(format!(
            "{why}. Students can test their bots with `reversi serve --rubric` instead"
        ))
        .at(place));
    }
    let tests = rubric.tests(settings)?;
    let series = tests.series.iter().map(|it| series(it, settings, published));
    let problems = tests.problems.iter().map(|test| test.iter().map(SiteProblem::of).collect());
    Ok(SiteRubric {
        game: settings.game.map(|game| game.to_string()),
        seed: settings.seed,
        time_control: settings.time_control(),
        series: series.collect::<Result<_>>().map_err(|error| error.at(&place))?,
        problems: problems.collect(),
        scheme: rubric.marking.scheme.clone(),
        prelude: harness.prelude.as_deref().map(page::source_file).transpose()?,
        starters: page::starters(harness)?,
    })
}

/// The first thing in a rubric that a browser cannot do.
fn obstacle(rubric: &Rubric) -> Option<String> {
    let Harness { course_options, kit, prelude, packages, .. } = &rubric.harness;
    let option = course_options.iter().find(|it| it.name != "convention" || it.value != PLAIN);
    let is_notebook = prelude.as_ref().is_some_and(|it| page::course_of(&file_name(it)).is_err());
    Some(match option {
        Some(option) if option.name == "convention" => {
            format!("a browser calls only move(board, me), and not the convention {}", option.value)
        }
        Some(option) => {
            format!("a browser cannot run a program, so it cannot use `{}`", option.name)
        }
        None if kit.is_some() => "a bot in a browser is one file, so it cannot have a `kit`".into(),
        None if is_notebook => "a browser needs the `prelude` as a .py or .js file".into(),
        None if packages.as_ref().is_some_and(|names| !names.is_empty()) => {
            "a browser has only Python's standard library, and none of the `packages`".into()
        }
        None if rubric.first_tournament().is_some() => {
            "a browser has no class, so it cannot give points by `rank`".into()
        }
        None if rubric.settings.memory_mb.is_some() || rubric.settings.ponder => {
            "a browser cannot apply the settings `memory` and `ponder`".into()
        }
        None => return None,
    })
}

fn series(series: &Series, settings: &Settings, published: &[Bot]) -> Result<SiteSeries> {
    series.against[0].check_goal(settings.goal)?;
    let games = series.games.unwrap_or(settings.games);
    let openings = match &series.openings {
        None => SiteOpenings::Random(0),
        Some(Openings::Random(plies)) => SiteOpenings::Random(*plies),
        Some(listed) => {
            let (starts, _) = listed.starts(settings.game.unwrap_or_default(), settings.seed)?;
            let lines = (0..games.div_ceil(2)).map(|pair| WrittenLine::of(&starts.for_pair(pair)));
            SiteOpenings::Listed(lines.collect())
        }
    };
    Ok(SiteSeries { opponent: name_on_site(&series.against[0], published)?, games, openings })
}

/// The name that an opponent has on the site's list of bots.
fn name_on_site(opponent: &Bot, published: &[Bot]) -> Result<String> {
    let real = |bot: &Bot| bot.path()?.canonicalize().ok();
    let options: Vec<_> =
        opponent.options.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
    match (&opponent.source, opponent.path()) {
        (Source::Stock(stock), None) if options.is_empty() => Ok(stock.name.into()),
        (Source::Stock(stock), None) => {
            let name = format!("{}:{}", stock.name, options.join(","));
            let level = bots::levels().find(|(_, level)| level.name == name);
            level.map(|_| name.clone()).ok_or_else(|| {
                Error::input(format!(
                    "a browser cannot play the opponent {name}: it has the stock bots without \
                     options, and the levels of champion"
                ))
            })
        }
        (_, Some(path))
            if options.len() == 1 && published.iter().any(|it| real(it) == real(opponent)) =>
        {
            Ok(file_name(&path))
        }
        _ => Err(Error::input(format!(
            "the opponent {} is not on the site. A .py or .js opponent with no options can be named \
             after the site's folder, which makes its code public",
            opponent.name
        ))),
    }
}

fn file_name(path: &std::path::Path) -> String {
    paths::to_text(path.file_name().unwrap_or_default())
}
