//! Parses and validates a rubric: the TOML file that describes a course, and lists its tests and
//! the points for each.

mod course;
mod test;

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

use reversi::bot::manifest::Manifest;
use reversi::bot::toml_file::{SettingsTable, TableNames, TomlFile};
use reversi::bot::{Bot, Source, languages};
use reversi::settings::Settings;
use reversi::system::files;
use reversi_arena::course::{MarkingScheme, Requirements};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;
use serde::Deserialize;
use toml::Spanned;

use super::exam::{LONG_RUN, Series, Tests};
use super::late::LateRule;
use super::marking::Marking;
use crate::class::{Harness, Opened, Pattern, Submission};
use course::CourseTable;
use test::{Games, Test, TestTable};

/// The example rubric that `reversi new rubric.toml` writes.
pub(crate) const TEMPLATE: &str = include_str!("../../../templates/rubric.toml");
const FORMAT: u64 = 1;
const MAX_TESTS: usize = 100;

/// A rubric. The opponents and the files of its tests need to exist only when the tests are given,
/// because an instructor may keep those from the students.
#[derive(Clone)]
pub(crate) struct Rubric {
    pub(crate) path: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) long_run: u64,
    pub(crate) harness: Harness,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) marking: Marking,
    /// The tests, in the same order as their points in `marking`.
    tests: Vec<Test>,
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
    course: CourseTable,
    #[serde(default)]
    settings: SettingsTable,
    #[serde(default)]
    require: RequireTable,
    #[serde(default)]
    test: Vec<Spanned<TestTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [require] table")]
struct RequireTable {
    no_faults: bool,
    repeatable: bool,
    seconds: Option<Spanned<f64>>,
    penalty: Option<Spanned<f64>>,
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
        let RubricFile { long_run, pattern, late, course, settings, require, test, .. } =
            file.read()?;
        if test.len() > MAX_TESTS {
            return refusal(format!("a rubric can have at most {MAX_TESTS} [[test]] tables"));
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
            path: path.to_owned(),
            settings: file.settings(settings, Settings::default())?,
            long_run: long_run.map_or(LONG_RUN, Spanned::into_inner),
            pattern,
            harness: course.harness(&file)?,
            marking: Marking { scheme: MarkingScheme { tests: Vec::new(), requirements }, late },
            tests: Vec::new(),
        };
        test.iter().try_for_each(|table| rubric.add(table, &file, manifest))?;
        rubric.harness.check_private(rubric.secret_files())?;
        Ok(rubric)
    }

    fn add(
        &mut self,
        table: &Spanned<TestTable>,
        file: &TomlFile,
        manifest: &Manifest,
    ) -> Result<()> {
        let (test, points) = Test::read(table, file, manifest, &self.settings)?;
        let tests = &mut self.marking.scheme.tests;
        if tests.iter().any(|it| it.name == points.name) || points.name.trim().is_empty() {
            let place = file.place(&table.get_ref().name_span().unwrap_or(table.span()));
            return Err(Error::input("each test needs a `name` that no other test has").at(place));
        }
        tests.push(points);
        self.settings.game = self.settings.game.or_else(|| test.implied_game());
        self.tests.push(test);
        Ok(())
    }

    /// Finds the tests' opponents, and reads and solves their positions. `settings` are the
    /// rubric's own, with the user's flags applied.
    pub(crate) fn tests(&self, settings: &Settings) -> Result<Tests> {
        if self.tests.is_empty() {
            let why = "the rubric has no [[test]] table, so there is nothing to give points for";
            return Err(Error::input(why).at(self.path.display()));
        }
        let mut tests = Tests::default();
        for test in &self.tests {
            match test {
                Test::Games(games) => tests.series.push(self.series(games)?),
                Test::Positions(file) => tests.problems.push(file.problems(settings)?),
                Test::Rank(series) => tests.tournaments.push(series.clone()),
            }
        }
        if tests.series.is_empty() {
            tests.series.push(Series::unmarked()?);
        }
        Ok(tests)
    }

    /// A test's games, with the opponent ready to play.
    fn series(&self, Games { series, opponent, as_student }: &Games) -> Result<Series> {
        let (bot, work) = match *opponent.clone()? {
            bot if *as_student => {
                self.as_student(bot).map(|(bot, work)| (bot, Some(work.into())))?
            }
            bot => (self.harness.adopt(bot), None),
        };
        Ok(Series { against: vec![bot], _work: work, ..series.clone() })
    }

    pub(crate) fn has_opponent(&self) -> bool {
        self.tests.iter().any(|test| matches!(test, Test::Games(_)))
    }

    /// The first test that has an opponent.
    pub(crate) fn first_series(&self) -> Option<Result<Series>> {
        self.tests.iter().find_map(|test| match test {
            Test::Games(games) => Some(self.series(games)),
            _ => None,
        })
    }

    /// The first test that is the class's tournament.
    pub(crate) fn first_tournament(&self) -> Option<&Series> {
        self.tests.iter().find_map(|test| match test {
            Test::Rank(series) => Some(series),
            _ => None,
        })
    }

    /// The files that no student's bot may read: the rubric, and the positions with their answers.
    pub(crate) fn secret_files(&self) -> impl Iterator<Item = PathBuf> {
        let positions = self.tests.iter().filter_map(|test| match test {
            Test::Positions(file) => Some(file.path.clone()),
            _ => None,
        });
        positions.chain([self.path.clone()])
    }

    /// The instructor's files that are never a submission, even in the submissions' folder.
    pub(crate) fn instructors_files(&self) -> impl Iterator<Item = PathBuf> {
        self.secret_files().chain(self.harness.inputs()).chain(self.harness.starters.clone())
    }

    /// Whether the file or folder at `path` is to be run as a student's work. The course's own
    /// bots and native plugins are played as they are.
    pub(crate) fn is_students(&self, path: &Path) -> bool {
        let real = path.canonicalize().ok();
        let is_opponent = |test: &Test| {
            let Test::Games(Games { opponent: Ok(bot), as_student: false, .. }) = test else {
                return false;
            };
            bot.path().is_some_and(|it| it.canonicalize().ok() == real)
        };
        let is_plugin = Bot::at_path(path).is_ok_and(|it| matches!(it.source, Source::Built(..)))
            && (path.is_dir()
                || languages::of_file(path).is_some()
                || path.extension().is_some_and(|it| it == DLL_EXTENSION));
        real.is_some()
            && !self.harness.is_courses_own(path)
            && !self.tests.iter().any(is_opponent)
            && (!is_plugin || languages::signs::is_program_and_no_plugin(path))
    }

    /// Makes a bot of the student's work at `path`, as `grade` does. `options` were typed after the
    /// path. The bot needs the opened work for as long as it plays.
    pub(crate) fn open(&self, path: &Path, options: &str) -> Result<(Bot, Opened)> {
        let harness = self.harness.with_typed_options(options);
        let opened = Opened::new(&Submission::in_place(path)?, &harness)?;
        Ok((opened.bot(&harness)?, opened))
    }

    /// Runs a `bot` of the manifest or of the web page as a student's work, unless the bot is the
    /// course's own or has options of its own.
    pub(crate) fn enrol(&self, bot: Bot) -> Result<(Bot, Option<Opened>)> {
        let has_options = bot.options.iter().any(|option| option.place.is_some());
        if !has_options && work_of(&bot).is_some_and(|it| self.is_students(&it)) {
            self.as_student(bot).map(|(bot, opened)| (bot, Some(opened)))
        } else {
            Ok((self.harness.adopt(bot), None))
        }
    }

    fn as_student(&self, bot: Bot) -> Result<(Bot, Opened)> {
        let work = work_of(&bot).ok_or_else(|| {
            Error::input(format!("{} has no files, so it cannot run as a student's work", bot.name))
        })?;
        let (enrolled, opened) = self.open(&work, "").map_err(|error| error.at(&bot.name))?;
        Ok((Bot { time_control: bot.time_control, ..enrolled.renamed(bot.name) }, opened))
    }
}

fn work_of(bot: &Bot) -> Option<PathBuf> {
    bot.folder.clone().or(bot.path())
}

fn amount(file: &TomlFile, key: &str, value: &Spanned<f64>) -> Result<f64> {
    let refusal = || file.error(value, format!("`{key}` must be a number from 0 to 1,000,000"));
    Some(*value.get_ref()).filter(|it| (0.0..=1e6).contains(it)).ok_or_else(refusal)
}
