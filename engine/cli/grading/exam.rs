//! The test that `grade` gives every student in a class, and the code that plays one student's
//! games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi::bot::Bot;
use reversi::bot::discover::files_in;
use reversi::bot::languages::{self, Language};
use reversi::bot::options::Assignment;
use reversi::course::{course_and_board, test_lineup};
use reversi::entrant::{Neighbourhood, PreparedBot};
use reversi::settings::{Openings, Settings};
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi::tournament::Lineup;
use reversi_arena::course::{CourseTest, Problem};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Incident;
use reversi_arena::player::{End, Failure};
use reversi_arena::text::Digest;
use reversi_rules::Move;

use super::copies::probe;
use crate::class::{Harness, Opened, Submission};

/// The default length of the longer run, as a multiple of the test's games. The longer run's extra
/// games show whether a verdict was luck. A rubric can set another multiple.
pub(crate) const LONG_RUN: u64 = 10;

/// The opponents and settings that are the same for every student.
pub(crate) struct Exam {
    pub(crate) settings: Settings,
    pub(crate) tests: Tests,
    pub(crate) long_run: u64,
    /// A script to load before each student's bot, if the bot's language supports that.
    pub(crate) include: Option<PathBuf>,
    pub(crate) harness: Harness,
    /// Whether to ask each bot for its moves in a fixed set of positions, to detect copied bots.
    pub(crate) probes: bool,
    /// The paths that the sandbox hides from the students' bots: the submissions and the marks.
    /// Each bot can still read its own submission.
    pub(crate) private: Vec<PathBuf>,
}

/// What each student's bot has to do.
#[derive(Default)]
pub(crate) struct Tests {
    /// The sets of games against the instructor's opponents. The list is never empty.
    pub(crate) series: Vec<Series>,
    /// The lists of positions in which the bot must find a move.
    pub(crate) problems: Vec<Vec<Problem>>,
    /// The class's own tournaments. Their series name no opponents.
    pub(crate) tournaments: Vec<Series>,
}

/// A set of games against some opponents, with the same number of games and the same openings for
/// each opponent.
#[derive(Clone, Default)]
pub(crate) struct Series {
    /// The opponents. If the list is empty, the course's own opponents play.
    pub(crate) against: Vec<Bot>,
    /// The number of games against each opponent. With `None`, the course's number applies.
    pub(crate) games: Option<u64>,
    pub(crate) openings: Option<Openings>,
    /// The files of an opponent that is run as a student's work. Dropping them deletes the copies.
    pub(super) _work: Option<Arc<Opened>>,
}

impl Tests {
    /// The test without a rubric: the same number of `games` against each opponent.
    pub(crate) fn against(opponents: Vec<Bot>, games: Option<u64>) -> Self {
        Self {
            series: vec![Series { against: opponents, games, ..Series::default() }],
            ..Self::default()
        }
    }
}

impl Series {
    /// Two games against `random` that earn no points, for a rubric with no other opponent. They
    /// show whether a bot can play at all, and whether it meets the rubric's requirements.
    pub(super) fn unmarked() -> Result<Self> {
        Ok(Self { against: vec![Bot::named("random")?], games: Some(2), ..Self::default() })
    }

    /// `settings` with this series' number of games and openings.
    pub(crate) fn apply(&self, settings: Settings) -> Settings {
        let games = self.games.unwrap_or(settings.games);
        Settings { games, openings: self.openings.clone(), ..settings }
    }
}

/// A bot's legal move in a position, or the fault that kept the bot from making one.
pub(super) type Reply = Result<Move, Box<Incident>>;

/// All of one student's games.
pub(super) struct StudentGames {
    /// The lineup and the played games of each series.
    pub(super) tests: Vec<(Lineup, CourseTest)>,
    /// The bot's reply to each of the exam's problems.
    pub(super) replies: Vec<Vec<Reply>>,
    /// Whether the bot made the same moves when the games that count were played again.
    pub(super) is_repeatable: bool,
    /// The bot's moves in the fixed positions that are used to detect copied bots.
    pub(super) choices: Vec<i8>,
    /// The length of the longer run, as a multiple of the games that count.
    pub(super) long_run: u64,
}

impl StudentGames {
    /// The crashes of the student's bot, in the games and positions that count towards the mark.
    pub(super) fn crashes(&self) -> impl Iterator<Item = &Failure> {
        let games = self.tests.iter().flat_map(|(_, test)| &test.games);
        let own = games.flat_map(|(fixture, played)| played.incidents_of(fixture.first_side()));
        let in_positions = self.replies.iter().flatten().filter_map(|it| it.as_ref().err());
        let all = own.chain(in_positions.map(AsRef::as_ref));
        all.filter(|it| it.cause() == End::Crash).map(|it| &it.failure)
    }
}

impl Exam {
    /// A hash of the settings and of the instructor's files. Computing the hash also validates
    /// them, so that an instructor's mistake is found before any student is blamed for it.
    pub(crate) fn settings_hash(&self) -> Result<String> {
        self.settings.check()?;
        if let Some(path) = &self.include
            && languages::of_file(path).is_some_and(|it| it.include_option.is_none())
        {
            let kinds = languages::extensions(|it| it.include_option.is_some(), "or");
            let path = path.display();
            return Err(Error::input(format!("--include takes a {kinds} file, not {path}")));
        }
        let seed = self.settings.seed;
        let mut digest = Digest::default();
        digest.add(format!("{:?}", self.settings.clone().with_jobs(Some(1))));
        digest.add(format!("{:?}", (self.long_run, self.harness.given(), self.harness.digest()?)));
        for Assignment { name, value, .. } in self.harness.options()? {
            digest.add(format!("{name}={value}\n"));
        }
        digest.add(format!("{:?}", self.tests.problems));
        for Series { games, openings, .. } in &self.tests.tournaments {
            let game = self.settings.game.unwrap_or_default();
            let starts = openings.as_ref().map(|it| it.starts(game, seed)).transpose()?;
            digest.add(format!("{:?}", (games, starts.map(|(starts, _)| starts.identity()))));
        }
        for Series { against, games, openings, .. } in &self.tests.series {
            for opponent in against {
                let lineup = Lineup::alone(opponent, &self.settings)?;
                let starts =
                    openings.as_ref().map(|it| it.starts(lineup.game, seed)).transpose()?;
                let starts = starts.and_then(|(starts, _)| starts.identity());
                let (sha256, time) = (lineup.entrant(0).sha256(), opponent.time_control);
                digest.add(format!("{:?}", (&opponent.name, sha256, time, starts)));
            }
            digest.add(format!("{games:?}"));
        }
        for script in self.scripts().filter(|it| !it.is_dir()) {
            digest.add(Digest::of(files::read_bytes(&script, SOURCE_LIMIT)?));
        }
        Ok(digest.finish())
    }

    /// The opponents that the instructor named. The course's default opponents are not included.
    pub(super) fn opponents(&self) -> impl Iterator<Item = &Bot> {
        self.tests.series.iter().flat_map(|series| &series.against)
    }

    /// The files near the opponents and the submissions, and which of those files are private.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::new(self.opponents(), &self.private)
    }

    /// The files next to a student's submission that the student's bot uses, except those that the
    /// instructor gave to every student.
    pub(crate) fn neighbours_used_by(&self, submission: &Submission) -> Result<Vec<PathBuf>> {
        if self.harness.kit.is_some() {
            return Ok(Vec::new());
        }
        let bot = self.with_include(Opened::new(submission, &self.harness)?.bot(&self.harness)?);
        let given = self.harness.given();
        let mut neighbours =
            PreparedBot::new(&bot, &self.neighbourhood(), &self.settings)?.list.neighbours;
        let is_given = |file: &Path| files::sha256(file).is_ok_and(|it| given.contains(&it));
        neighbours.retain(|it| !files_in(it).iter().all(|file| is_given(file.path())));
        Ok(neighbours)
    }

    /// The instructor's files that the games depend on.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let series = self.tests.series.iter().chain(&self.tests.tournaments);
        let openings = series.filter_map(|it| it.openings.as_ref()?.file().cloned());
        self.opponents().filter_map(Bot::path).chain(openings).chain(self.scripts())
    }

    /// The instructor's code that is loaded with every student's bot, such as the kit or the include
    /// file.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.include.clone().into_iter().chain(self.harness.inputs())
    }

    /// Gives one student's bot every test except the class's tournaments.
    pub(super) fn test(&self, bot: &Bot) -> Result<StudentGames> {
        let (mut tests, mut choices, mut is_repeatable) = (Vec::new(), Vec::new(), true);
        let mut replies = Vec::new();
        for series in &self.tests.series {
            let lineup = self.prepare(bot.clone(), series)?;
            if tests.is_empty() {
                let all = self.tests.problems.iter().map(|problems| ask(&lineup, problems));
                replies = all.collect::<Result<_>>()?;
            }
            if self.probes && tests.is_empty() {
                choices = probe::choices(&lineup)?;
            }
            let mut players = lineup.players(None);
            let (opponents, games) = (lineup.seats.len() - 1, lineup.settings.games);
            let test =
                CourseTest::play(&mut players, lineup.setup(), opponents, games, self.long_run)?;
            is_repeatable = is_repeatable && test.is_repeatable(&mut players, lineup.setup())?;
            drop(players);
            lineup.pool.clear();
            tests.push((lineup, test));
        }
        Ok(StudentGames { tests, replies, is_repeatable, choices, long_run: self.long_run })
    }

    /// The option that loads the include file, if a bot in `language` can load that file.
    fn include_for(&self, language: &Language) -> Option<Assignment> {
        language.including(self.include.as_deref()?)
    }

    /// A note for a student whose bot cannot load the include file.
    pub(super) fn unused_include(&self, bot: &Bot) -> Option<String> {
        let language = bot.language();
        let name = self.include.as_ref()?.file_name()?.display();
        let note = || format!("{name} was not included, because this is a {} bot", language.name);
        self.include_for(language).is_none().then(note)
    }

    /// Adds the option that loads the instructor's include file before a student's bot, if there is
    /// such a file and the bot's language supports it.
    pub(super) fn with_include(&self, mut bot: Bot) -> Bot {
        if let Some(option) = self.include_for(bot.language()) {
            let separator = if self.harness.typed_options.is_empty() { ':' } else { ',' };
            bot.name = format!("{}{separator}{}={}", bot.name, option.name, option.value);
            bot.options.push(option);
        }
        bot
    }

    /// The lineup of the student's bot, which is in seat 0, and the opponents of a series.
    pub(super) fn prepare(&self, bot: Bot, series: &Series) -> Result<Lineup> {
        let bot = self.with_include(bot);
        let games = course_and_board(&bot)?.0.games;
        let settings = series.apply(Settings { games, ..self.settings.clone() });
        test_lineup(bot, &series.against, &self.private, &settings)
    }
}

/// Asks the bot in seat 0 for its move in each problem.
fn ask(lineup: &Lineup, problems: &[Problem]) -> Result<Vec<Reply>> {
    lineup.seats[0].capabilities().check_start(false)?;
    let (mut players, judge) = (lineup.players(None), lineup.setup().judge);
    let replies = problems.iter().map(|problem| problem.ask(&mut players, judge)).collect();
    players.release();
    replies
}
