//! The terms that are the same for every student, and one student's test by them.

use std::path::{Path, PathBuf};

use reversi::bot::Bot;
use reversi::bot::discover::files_in;
use reversi::bot::options::Assignment;
use reversi::course::{course_and_board, test_lineup};
use reversi::entrant::{Neighbourhood, Prepared};
use reversi::settings::{Openings, Settings};
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi::system::paths;
use reversi::tournament::{Lineup, ThreadLoader};
use reversi_arena::course::CourseTest;
use reversi_arena::error::Result;
use reversi_arena::player::{End, Failure};
use reversi_arena::text::Digest;

use super::copies::probe;
use crate::class::{Opened, Submission};

/// How many times the test's games the longer run has, unless a rubric says otherwise.
pub(crate) const LONG_RUN: u64 = 10;

pub(crate) struct Exam {
    pub(crate) settings: Settings,
    /// At least one.
    pub(crate) series: Vec<Series>,
    pub(crate) long_run: u64,
    /// A script to load before each player that can take one.
    pub(crate) include: Option<PathBuf>,
    /// Options for every student's bot, as they would follow its name.
    pub(crate) options: String,
    /// The hashes of the files that every student was given.
    pub(crate) given: Vec<String>,
    /// Whether bots are asked about the probe positions, to compare them with each other.
    pub(crate) probes: bool,
    /// What the sandbox keeps from every student but its owner: the submissions, and the marks.
    pub(crate) private: Vec<PathBuf>,
}

/// Games against some opponents, on the same terms.
#[derive(Clone)]
pub(crate) struct Series {
    /// The opponents, unless they are the course's.
    pub(crate) against: Vec<Bot>,
    /// Games against each, if not the course's number.
    pub(crate) games: Option<u64>,
    pub(crate) openings: Option<Openings>,
}

/// All of one student's games.
pub(super) struct Sitting {
    /// The bots and the games of each series.
    pub(super) tests: Vec<(Lineup, CourseTest)>,
    /// Whether the bot made the same moves when the games that count were played again.
    pub(super) is_repeatable: bool,
    /// The bot's answers to the probe positions.
    pub(super) choices: Vec<i8>,
    /// How many times the tests' games the longer run had.
    pub(super) long_run: u64,
}

impl Sitting {
    /// The crashes of the student's bot in the games that count for its mark.
    pub(super) fn crashes(&self) -> impl Iterator<Item = &Failure> {
        let games = self.tests.iter().flat_map(|(_, test)| &test.games);
        let own = games.flat_map(|(fixture, played)| {
            played.incidents.iter().filter(|it| it.side == fixture.first_side())
        });
        own.map(|incident| &incident.failure).filter(|failure| failure.end == End::Crash)
    }
}

impl Exam {
    /// A hash of the settings and the instructor's files. Making it checks them all, before any
    /// student is blamed for them.
    pub(crate) fn terms(&self) -> Result<String> {
        self.settings.check()?;
        Assignment::parse_list(&self.options)?;
        let seed = self.settings.seed;
        let mut digest = Digest::default();
        digest.add(format!("{:?}", Settings { jobs: 1, ..self.settings.clone() }));
        digest.add(format!("{:?}", (self.long_run, &self.options, &self.given)));
        for Series { against, games, openings } in &self.series {
            for opponent in against {
                let lineup = Lineup::alone(opponent, &self.settings)?;
                let starts =
                    openings.as_ref().map(|it| it.starts(lineup.game, seed)).transpose()?;
                let starts = starts.and_then(|(starts, _)| starts.identity());
                digest.add(format!("{:?}", (&opponent.name, lineup.entrant(0).sha256(), starts)));
            }
            digest.add(format!("{games:?}"));
        }
        for script in self.scripts() {
            digest.add(Digest::of(files::read_bytes(&script, SOURCE_LIMIT)?));
        }
        Ok(digest.finish())
    }

    /// Those that the instructor has named.
    pub(super) fn opponents(&self) -> impl Iterator<Item = &Bot> {
        self.series.iter().flat_map(|series| &series.against)
    }

    /// What lies around the students' bots and their opponents.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::new(self.opponents(), &self.private)
    }

    /// The files beside a student's file that its bot uses, and that the instructor has not given it.
    pub(crate) fn neighbours_used_by(&self, submission: &Submission) -> Result<Vec<PathBuf>> {
        let bot = Opened::new(submission, &self.options)?.bot(&self.options, &self.given)?;
        let bot = self.with_include(bot);
        let mut neighbours =
            Prepared::new(&bot, &self.neighbourhood(), &self.settings)?.list.neighbours;
        let is_given = |file: &Path| files::sha256(file).is_ok_and(|it| self.given.contains(&it));
        neighbours.retain(|it| !files_in(it).iter().all(|file| is_given(file.path())));
        Ok(neighbours)
    }

    /// The instructor's files that the games depend on.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let openings = self.series.iter().filter_map(|series| match &series.openings {
            Some(Openings::File(path)) => Some(path.clone()),
            _ => None,
        });
        self.opponents().filter_map(Bot::path).chain(openings).chain(self.scripts())
    }

    /// Those that are loaded with each player, and so are nobody's submission wherever they lie.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let options = Assignment::parse_list(&self.options).unwrap_or_default();
        let convention = Assignment::last(&options, "convention").map(Assignment::path);
        self.include.clone().into_iter().chain(convention.filter(|it| it.is_file()))
    }

    /// Plays each series.
    pub(super) fn test(&self, bot: &Bot) -> Result<Sitting> {
        let (mut tests, mut choices, mut is_repeatable) = (Vec::new(), Vec::new(), true);
        for series in &self.series {
            let lineup = self.prepare(bot.clone(), series)?;
            if self.probes && tests.is_empty() {
                choices = probe::choices(&lineup)?;
            }
            let mut players = ThreadLoader::players(&lineup, None);
            let (opponents, games) =
                (lineup.seats.len() - 1, [lineup.settings.games, self.long_run]);
            let test = CourseTest::play(&mut players, lineup.setup(), opponents, games)?;
            is_repeatable = is_repeatable && test.is_repeatable(&mut players, lineup.setup())?;
            drop(players);
            lineup.pool.clear();
            tests.push((lineup, test));
        }
        Ok(Sitting { tests, is_repeatable, choices, long_run: self.long_run })
    }

    /// A student's bot, with the script that is loaded before it.
    pub(super) fn with_include(&self, mut bot: Bot) -> Bot {
        if let Some((option, path)) = bot.language().include_option.zip(self.include.as_ref()) {
            let path = paths::to_text(path);
            let separator = if self.options.is_empty() { ':' } else { ',' };
            bot.name = format!("{}{separator}{option}={path}", bot.name);
            bot.options.push(Assignment::new(option, &path));
        }
        bot
    }

    /// The lineup of the student's bot, which is in seat 0, and the opponents of a series.
    pub(super) fn prepare(&self, bot: Bot, series: &Series) -> Result<Lineup> {
        let bot = self.with_include(bot);
        let settings = Settings {
            games: series.games.unwrap_or(course_and_board(&bot)?.0.games),
            openings: series.openings.clone(),
            ..self.settings.clone()
        };
        test_lineup(bot, &series.against, &self.private, &settings)
    }
}
