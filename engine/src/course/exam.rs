//! The terms that are the same for every student, and the marking of a class by them.

use std::path::PathBuf;
use std::sync::OnceLock;

use reversi_arena::course;
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::schedule::Kind;

use super::submissions::Submission;
use super::test::Test;
use crate::bot::Bot;
use crate::bot::options::Assignment;
use crate::settings::Settings;
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::{parallel, paths};
use crate::tournament::{Lineup, Tournament, possible_jobs};

pub(crate) struct Exam {
    pub(crate) settings: Settings,
    /// Games against each opponent, if not the course's number.
    pub(crate) games: Option<u64>,
    /// The opponents, unless they are the course's.
    pub(crate) against: Vec<Bot>,
    /// A script to load before each player that can take one.
    pub(crate) include: Option<PathBuf>,
    /// Options for every student's bot, as they would follow its name.
    pub(crate) options: String,
    /// What the sandbox keeps from every student but its owner: the submissions, and the marks.
    pub(crate) private: Vec<PathBuf>,
}

/// What became of one submission.
pub(crate) struct Mark {
    pub(crate) submission: Submission,
    /// The file that was graded, or else the submission.
    pub(super) file: PathBuf,
    pub(super) sha256: Option<String>,
    /// Its test, or why it had none.
    pub(crate) test: Result<Test>,
}

impl Exam {
    /// Checks all that is the instructor's, before any student is blamed for it.
    pub(crate) fn check(&self) -> Result<()> {
        self.settings.check()?;
        Assignment::parse_list(&self.options)?;
        for opponent in &self.against {
            Lineup::alone(opponent, &self.settings)?;
        }
        self.include.iter().try_for_each(|path| files::read_bytes(path, SOURCE_LIMIT).map(drop))
    }

    /// The instructor's files that the games depend on.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.against.iter().filter_map(Bot::path).chain(self.scripts())
    }

    /// Those that are not opponents, and so are nobody's submission wherever they lie.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let options = Assignment::parse_list(&self.options).unwrap_or_default();
        let convention = Assignment::last(&options, "convention").map(Assignment::path);
        self.include.clone().into_iter().chain(convention)
    }

    /// Marks a class, and calls `progress` after each student. If something that is no student's
    /// fault cuts that short, it is returned with the marks so far.
    pub(crate) fn mark_all(
        &self,
        class: &[Submission],
        progress: impl Fn() + Sync,
    ) -> (Vec<Mark>, Option<Error>) {
        let failure = OnceLock::new();
        let marks = parallel::map(class, possible_jobs(self.settings.jobs), |submission| {
            let mark = failure.get().is_none().then(|| self.mark(submission))?;
            progress();
            mark.map_err(|error| failure.set(error)).ok()
        });
        (marks.into_iter().flatten().collect(), failure.into_inner())
    }

    fn mark(&self, submission: &Submission) -> Result<Mark> {
        let bot = submission.bot(&self.options);
        let file = bot.as_ref().ok().and_then(Bot::path).unwrap_or_else(|| submission.path.clone());
        let sha256 = file.is_file().then(|| files::sha256(&file).ok()).flatten();
        match bot.and_then(|bot| self.prepare(bot)).and_then(Test::play) {
            Err(error) if matches!(error.kind(), ErrorKind::System | ErrorKind::Stopped) => {
                Err(error)
            }
            test => Ok(Mark { submission: submission.clone(), file, sha256, test }),
        }
    }

    /// A tournament of the student's bot, which comes first, and its opponents.
    fn prepare(&self, mut bot: Bot) -> Result<Tournament> {
        let language = bot.language();
        let course = language.course.unwrap_or(&course::SIX);
        if let Some((option, path)) = language.include_option.zip(self.include.as_ref()) {
            let path = paths::to_text(path);
            let separator = if self.options.is_empty() { ':' } else { ',' };
            bot.name = format!("{}{separator}{option}={path}", bot.name);
            bot.options.push(Assignment::new(option, &path));
        }
        let opponents = if self.against.is_empty() {
            course.opponents.iter().map(|name| Bot::named(name)).collect::<Result<_>>()?
        } else {
            self.against.clone()
        };
        let game = self.settings.game.or(bot.manner()?.favourite_game).unwrap_or(course.game);
        let games = self.games.unwrap_or(course.games);
        let settings = Settings { game: Some(game), games, jobs: 1, ..self.settings.clone() };
        let bots = [vec![bot], opponents].concat();
        let tournament = Tournament::new(Kind::Tournament, &bots, &self.private, &settings)?;

        if let Some(name) = tournament.lineup.sitting_out.first() {
            return Err(Error::input(format!("{name} does not play {game}")));
        }
        if let Some(error) = &tournament.lineup.seats[0].withdrawn {
            return Err(error.clone());
        }
        if let Some((name, reason)) = tournament.withdrawn().next() {
            return Err(Error::system(format!("the opponent {name} cannot play: {reason}")));
        }
        Ok(tournament)
    }
}
