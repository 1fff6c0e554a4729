//! The courses' tests, for a class.

mod feedback;
mod row;
mod submissions;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use reversi_rules::Game;

pub(crate) use row::{Row, write_csv};
pub(crate) use submissions::Submission;

use crate::bot::Assignment;
use crate::bot::stock::Role;
use crate::incident::Incident;
use crate::lineup::Unfit;
use crate::played::{End, Played};
use crate::record::{Header, Kind};
use crate::results::{Tally, Timing};
use crate::schedule::{Fixture, Plan};
use crate::tournament::Bench;
use crate::{Bot, Error, ErrorKind, Match, Outcomes, Result, Settings, Tournament, digest};

/// The longer run has this many times the test's games, and begins with them.
const LONG_RUN: u64 = 10;

/// The terms that are the same for every student.
pub(crate) struct Exam {
    pub(crate) settings: Settings,
    /// Games against each opponent, if not the course's number.
    pub(crate) games: Option<u64>,
    /// The opponents, unless they are the course's.
    pub(crate) against: Vec<Bot>,
    /// A script to load before each JavaScript player.
    pub(crate) include: Option<PathBuf>,
    /// What the sandbox keeps from every student but its owner: the submissions, and the marks.
    pub(crate) private: Vec<PathBuf>,
    /// The words that make `match` find the opponents.
    pub(crate) manifest_flag: Vec<String>,
}

/// What became of one submission.
pub(crate) struct Mark {
    pub(crate) submission: Submission,
    /// The file that was graded, or else the submission.
    file: PathBuf,
    sha256: Option<String>,
    /// Its test, or why it had none.
    test: Result<Test>,
}

struct Test {
    tournament: Tournament,
    /// One for each opponent.
    matches: Vec<Match>,
    games: Vec<(Fixture, Played)>,
    long_run: Outcomes,
    /// The student's first fault of each kind, in the test or the longer run.
    incidents: Vec<(Fixture, Incident)>,
    /// Whether it played a game of the test in another way the second time.
    is_unrepeatable: bool,
    /// The time to load it once, and for its moves in the test.
    seconds: f64,
}

impl Exam {
    /// Marks a submission. It fails only for what is no fault of that submission's.
    pub(crate) fn mark(&self, submission: &Submission) -> Result<Mark> {
        let bot = submission.bot();
        let file = bot.as_ref().ok().and_then(Bot::path).unwrap_or_else(|| submission.path.clone());
        let sha256 = file.is_file().then(|| digest::of_file(&file).ok()).flatten();
        let test = match bot.and_then(|bot| self.test(bot)) {
            Err(error) if matches!(error.kind(), ErrorKind::System | ErrorKind::Stopped) => {
                return Err(error);
            }
            outcome => outcome,
        };
        Ok(Mark { submission: submission.clone(), file, sha256, test })
    }

    /// What the sandbox could not stop, for any of these marks.
    pub(crate) fn gaps(marks: &[Mark]) -> impl Iterator<Item = &String> {
        marks
            .iter()
            .flat_map(|mark| &mark.test)
            .take(1)
            .flat_map(|test| &test.tournament.lineup.gaps)
    }

    fn prepare(&self, mut bot: Bot) -> Result<Tournament> {
        let (game, games, opponents): (_, _, &[_]) = if bot.role() == Role::JavaScript {
            if let Some(include) = &self.include {
                bot.options.push(Assignment::new("include", &include.to_string_lossy()));
                bot.name = format!("{}:include={}", bot.name, include.display());
            }
            (Game::Hex, 10, &["random", "greedy-random", "position-random", "mystery"])
        } else {
            (Game::Six, 6, &["house"])
        };
        let game = self.settings.game.unwrap_or(game);
        let course =
            opponents.iter().filter(|_| self.against.is_empty()).flat_map(|name| Bot::named(name));
        let bots: Vec<_> =
            [bot].into_iter().chain(course).chain(self.against.iter().cloned()).collect();
        let settings = Settings {
            game: Some(game),
            games: self.games.unwrap_or(games),
            jobs: 1,
            ..self.settings.clone()
        };

        let tournament =
            Tournament::new(Kind::Tournament, &bots, &self.private, &settings, Unfit::Withdraw)?;
        let lineup = &tournament.lineup;
        if let Some(name) = lineup.sitting_out.first() {
            return Err(Error::input(format!("{name} does not play {game}")));
        }
        if let Some(error) = &lineup.seats[0].withdrawn {
            return Err(error.clone());
        }
        if let Some((name, reason)) = tournament.withdrawn().next() {
            return Err(Error::system(format!("the opponent {name} cannot play: {reason}")));
        }
        Ok(tournament)
    }

    fn test(&self, bot: Bot) -> Result<Test> {
        let tournament = self.prepare(bot)?;
        let (seats, games) = (&tournament.lineup.seats, tournament.settings.games);
        let long_games = games.saturating_mul(LONG_RUN);
        let blank = || {
            let settings = Settings { games: long_games, ..tournament.settings.clone() };
            let mut header = Header::new(
                Kind::Tournament,
                Plan::Matches,
                tournament.lineup.game,
                &settings,
                None,
            );
            for seat in seats {
                header.enter(&seat.name, None);
            }
            Tally::new(header)
        };
        let (mut short, mut long, mut seconds) = (blank(), blank(), 0.0);
        let (mut kept, mut incidents) = (Vec::new(), Vec::<(Fixture, Incident)>::new());

        // The student's pairings are the first of the schedule.
        let (schedule, opponents) = (long.schedule().clone(), seats.len() - 1);
        tournament.lineup.pool.clear();
        let mut bench = Bench::new(&tournament, None);
        for fixture in (0..opponents as u64 * long_games).map(|number| schedule.fixture(number)) {
            // The first move of all is timed together with the loading.
            let (mut loading, mut spent) =
                ((fixture.number == 0).then(Instant::now), Duration::ZERO);
            let played = bench.play(fixture, true, |ply| {
                let own = ply.time.filter(|_| ply.before.side() == fixture.first_side());
                spent += loading.take().map(|began| began.elapsed()).or(own).unwrap_or_default();
            })?;
            for incident in
                played.incidents.iter().filter(|incident| incident.side == fixture.first_side())
            {
                if incidents.iter().all(|(_, known)| known.end != incident.end) {
                    incidents.push((fixture, incident.clone()));
                }
            }
            long.add(fixture, &played, [Timing::default(); 2]);
            if fixture.place < games {
                seconds += spent.as_secs_f64();
                short.add(fixture, &played, [Timing::default(); 2]);
                kept.push((fixture, played));
            }
        }
        drop(bench);
        let is_unrepeatable = plays_otherwise(&tournament, &kept)?;
        tournament.lineup.pool.clear();

        let matches = (0..opponents).map(|pairing| short.summary(pairing)).collect();
        let long_run = (0..opponents).map(|pairing| long.summary(pairing).outcomes()).sum();
        Ok(Test { tournament, matches, games: kept, long_run, incidents, is_unrepeatable, seconds })
    }
}

/// Whether the student's bot, loaded afresh, departs from one of these games.
fn plays_otherwise(tournament: &Tournament, games: &[(Fixture, Played)]) -> Result<bool> {
    let mut bench = Bench::new(tournament, None);
    for (fixture, first) in games.iter().filter(|(_, played)| played.end != End::Timeout) {
        let parting = first.parting(&bench.play(*fixture, false, |_| {})?);
        if parting.is_some_and(|(position, _)| position.side() == fixture.first_side()) {
            return Ok(true);
        }
    }
    Ok(false)
}
