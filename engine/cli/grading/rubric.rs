//! Parses and validates a rubric: the TOML file that lists the tests and the points for each.

use std::path::Path;

use reversi::bot::Bot;
use reversi::bot::manifest::Manifest;
use reversi::bot::toml_file::{SettingsTable, TableNames, TomlFile};
use reversi::settings::Settings;
use reversi::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;
use serde::Deserialize;
use toml::Spanned;

use super::exam::{LONG_RUN, Series};
use super::late::LateRule;
use super::score::{MarkingScheme, Requirements, TestPoints};
use crate::class::Pattern;

/// The example rubric that `reversi new rubric.toml` writes.
pub(crate) const TEMPLATE: &str = include_str!("../../templates/rubric.toml");
const FORMAT: u64 = 1;
const MAX_TESTS: usize = 100;

pub(crate) struct Rubric {
    pub(crate) settings: Settings,
    pub(crate) long_run: u64,
    /// The games to play: one series for each test, each against a single opponent.
    pub(crate) series: Vec<Series>,
    pub(crate) scheme: MarkingScheme,
    pub(crate) pattern: Option<Pattern>,
}

#[derive(Deserialize)]
struct RubricVersion {
    format: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    #[serde(rename = "format")]
    _format: Option<u64>,
    long_run: Option<Spanned<u64>>,
    pattern: Option<Pattern>,
    late: Option<Spanned<toml::Value>>,
    #[serde(default)]
    settings: SettingsTable,
    #[serde(default)]
    require: RequireTable,
    #[serde(default)]
    test: Vec<TestTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [require] table")]
struct RequireTable {
    no_faults: bool,
    repeatable: bool,
    seconds: Option<Spanned<f64>>,
    penalty: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[test]] table")]
struct TestTable {
    name: Option<Spanned<String>>,
    opponent: Spanned<String>,
    games: Option<Spanned<u64>>,
    openings: Option<Spanned<String>>,
    points: Spanned<f64>,
    threshold: Option<Spanned<f64>>,
}

impl Rubric {
    pub(crate) fn load(path: &Path, manifest: &Manifest) -> Result<Self> {
        let source = files::read_text(path, LINE_LIMIT)?;
        let file =
            TomlFile::new(path, &source, TableNames { settings: "settings", repeated: "test" });
        let refusal = |why: String| Err(Error::input(why).at(path.display()));
        if let Some(format) = file.read::<RubricVersion>()?.format.filter(|&it| it > FORMAT) {
            return refusal(format!(
                "the rubric has format {format}, but this version of reversi reads only format \
                 {FORMAT}: upgrade reversi"
            ));
        }
        let RubricFile { long_run, pattern, late, settings, require, test: tests, .. } =
            file.read()?;
        if !(1..=MAX_TESTS).contains(&tests.len()) {
            return refusal(format!(
                "a rubric needs from 1 to {MAX_TESTS} [[test]] tables, but this one has {}",
                tests.len()
            ));
        }

        let requirements = Requirements {
            no_faults: require.no_faults,
            repeatable: require.repeatable,
            seconds: require.seconds.map(|it| amount(&file, "seconds", &it)).transpose()?,
            penalty: require.penalty.map(|it| amount(&file, "penalty", &it)).transpose()?,
        };
        if let Some(times) = long_run.as_ref().filter(|times| *times.get_ref() > 1000) {
            return Err(file.error(times, "`long_run` must be a number from 0 to 1000"));
        }
        let late = late.map(|it| LateRule::read(&it, &file)).transpose()?;
        let mut rubric = Self {
            settings: file.settings(settings, Settings::default())?,
            long_run: long_run.map_or(LONG_RUN, Spanned::into_inner),
            series: Vec::new(),
            scheme: MarkingScheme { tests: Vec::new(), requirements, late },
            pattern,
        };
        tests.into_iter().try_for_each(|test| rubric.add(test, &file, manifest))?;
        Ok(rubric)
    }

    fn add(&mut self, test: TestTable, file: &TomlFile, manifest: &Manifest) -> Result<()> {
        let name = test.name.as_ref().unwrap_or(&test.opponent);
        let is_taken = self.scheme.tests.iter().any(|it| it.name == *name.get_ref());
        if is_taken || name.get_ref().trim().is_empty() {
            return Err(file.error(name, "each test needs a `name` that no other test has"));
        }
        let is_percentage = |it: f64| it == 0.0 || (it > 1.0 && it <= 100.0);
        if let Some(threshold) = test.threshold.as_ref().filter(|it| !is_percentage(*it.get_ref()))
        {
            let why = "`threshold` must be a percentage up to 100: for half, write 50, not 0.5";
            return Err(file.error(threshold, why));
        }
        self.scheme.tests.push(TestPoints {
            name: name.get_ref().clone(),
            points: amount(file, "points", &test.points)?,
            threshold: test.threshold.map(Spanned::into_inner),
        });

        let bot = opponent(test.opponent.get_ref(), &file.folder(), manifest);
        let against = vec![bot.map_err(|error| error.at(file.place(&test.opponent.span())))?];
        let own = SettingsTable::of_series(test.games, test.openings);
        let Settings { games, openings, .. } = file.settings(own, self.settings.clone())?;
        if let (None, Some(openings)) = (self.settings.game, &openings) {
            self.settings.game = openings.implied_game()?;
        }
        self.series.push(Series { against, games: Some(games), openings });
        Ok(())
    }
}

fn amount(file: &TomlFile, key: &str, value: &Spanned<f64>) -> Result<f64> {
    let refusal = || file.error(value, format!("`{key}` must be a number from 0 to 1,000,000"));
    Some(*value.get_ref()).filter(|it| (0.0..=1e6).contains(it)).ok_or_else(refusal)
}

/// Resolves a test's `opponent`. A path is relative to the rubric's `folder`, and any other word is
/// a bot's name as on the command line.
fn opponent(word: &str, folder: &Path, manifest: &Manifest) -> Result<Bot> {
    let beside = || manifest.bot(&paths::to_text(folder.join(word)));
    match word.split(':').next() {
        Some(bot) if bot.contains(['.', '/', '\\']) => beside(),
        _ => manifest.bot(word),
    }
}
