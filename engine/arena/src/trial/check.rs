//! The work of `reversi check`: plays a bot from positions that bots often get wrong, collects its
//! faults, and describes them for the bot's author.

use std::time::Duration;

use reversi_rules::{Game, Move, Position};
use serde::Serialize;

use super::games::Trial;
use super::situations::{self, Situation};
use super::source::{BotSource, CodeMark};
use crate::course::Course;
use crate::error::Result;
use crate::hint::{Advice, Hint};
use crate::judge::{Contestant, Incident, Notation, Playable, PlayedGame, Ply};
use crate::player::End;
use crate::text;

const MAX_PROBLEMS: usize = 4;
const MAX_REMARKS: usize = 4;

/// The results of checking a bot on one board.
#[derive(Debug, Default)]
pub struct Findings {
    game: Game,
    situations: u64,
    /// Whether the bot is expected to read the clock, and so need not be quick or repeatable.
    may_read_clock: bool,
    /// How long each of the bot's moves took.
    times: Vec<Duration>,
    /// Each distinct problem, with the name of the situation in which the problem first appeared.
    problems: Vec<(&'static str, Problem)>,
    /// The first few remarks that the bot attached to its moves, in games without an incident. They
    /// are shown as warnings.
    remarks: Vec<String>,
}

/// A problem that would lose the bot games, or make its results impossible to reproduce.
#[derive(Debug)]
enum Problem {
    Incident(Incident),
    /// In two runs with the same seed, the bot chose these two different moves in this position.
    Unrepeatable(Position, [Move; 2]),
}

impl Problem {
    /// The reason for an incident, or `None` for a bot that is not repeatable. Only the first
    /// problem with each reason is reported.
    fn reason(&self) -> Option<&str> {
        match self {
            Self::Incident(incident) => Some(&incident.failure.reason),
            Self::Unrepeatable(..) => None,
        }
    }
}

/// The result of checking a bot on one board. The field names are the keys in the JSON output.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "`docs/reference.md` describes the keys")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CheckReport {
    pub game: String,
    pub situations: u64,
    pub moves: u64,
    pub ms_per_move: Option<f64>,
    pub ms_longest: Option<f64>,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    pub marks: Vec<CodeMark>,
}

impl Findings {
    /// Checks a bot. Each situation is played against `random`, and once more with the same seed
    /// if the bot must be repeatable. The bot is loaded afresh for each game.
    pub fn of(bot: &dyn Playable, trial: Trial) -> Result<Self> {
        let game = trial.game;
        let mut findings = Self { game, may_read_clock: bot.may_read_clock(), ..Self::default() };
        let mut situations = situations::all(game);
        situations.retain(|it| bot.takes_over() || it.opening.codes().is_empty());
        for (place, situation) in (0..).zip(situations) {
            findings.situations += 1;
            let first = findings.play(bot, &situation, trial, place)?;
            let mut problems: Vec<_> =
                first.incidents.iter().cloned().map(Problem::Incident).collect();
            if problems.is_empty() && !findings.may_read_clock {
                let second = findings.play(bot, &situation, trial, place)?;
                let difference = first.first_difference(&second);
                problems.extend(second.incidents.into_iter().map(Problem::Incident));
                problems.extend(difference.map(|(at, moves)| Problem::Unrepeatable(at, moves)));
            }
            let is_new = |problem: &Problem| {
                findings.problems.iter().all(|(_, known)| known.reason() != problem.reason())
            };
            let new = problems.into_iter().find(is_new);
            findings.problems.extend(new.map(|problem| (situation.name, problem)));
            if first.end == End::Timeout || findings.problems.len() == MAX_PROBLEMS {
                break;
            }
        }
        Ok(findings)
    }

    fn play(
        &mut self,
        bot: &dyn Playable,
        situation: &Situation,
        trial: Trial,
        place: u64,
    ) -> Result<PlayedGame> {
        let (mut loaded, mut remarks) = (bot.player(self.game)?, Vec::new());
        let mut take_note = |ply: Ply| {
            if ply.before.side() == situation.side {
                self.times.extend(ply.time);
                remarks.extend(ply.remark.map(str::to_owned));
            }
        };
        let own = (Contestant::new(&mut *loaded, bot), situation.side);
        let played = trial.play(own, place, situation.opening.clone(), Some(&mut take_note))?;
        if played.incidents.is_empty() {
            remarks.iter().flat_map(|remark| remark.lines()).for_each(|line| self.add_remark(line));
        }
        Ok(played)
    }

    /// Stores a remark, unless it differs from a stored remark only in its digits.
    fn add_remark(&mut self, remark: &str) {
        let words = |text: &str| text.replace(char::is_numeric, "");
        let is_new = self.remarks.iter().all(|known| words(known) != words(remark));
        if is_new && self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark.to_owned());
        }
    }

    fn time_per_move(&self) -> Option<Duration> {
        self.times.iter().sum::<Duration>().checked_div(self.times.len() as u32)
    }

    /// Estimates how long the bot would take for its course's test. Returns the estimate only if it
    /// exceeds the course's time limit.
    fn excess_time(&self, course: &Course) -> Option<Duration> {
        let moves = course.games as usize * self.game.start(0).empty().len() / 2;
        let time = self.time_per_move()? * moves as u32;
        course.time_warning(self.game, time, course.games).map(|_| time)
    }

    /// Describes the findings for the author of the bot called `name`. For a fault in a position,
    /// `again` returns the text to append, such as a command that reproduces the fault. `source` is
    /// the bot's code, if the bot is a script.
    pub fn summary(
        &self,
        (name, notation): (&str, Notation),
        course: Option<&Course>,
        source: Option<&BotSource>,
        advice: Advice,
        again: impl Fn(&Incident) -> String,
    ) -> CheckReport {
        let fault = |(situation, problem): &(_, Problem)| match problem {
            Problem::Incident(incident) => {
                let what = incident.describe(name, notation, advice);
                format!("{situation}: {what}{}", again(incident))
            }
            Problem::Unrepeatable(position, moves) => {
                let [one, other] = moves.map(|chosen| notation.write(position.game(), chosen));
                format!(
                    "{situation}: two runs with the same seed differ: {name} ({}) played {one} \
                     in the first run, and {other} in the second. Check that the bot does not read \
                     the clock, or seed its own random numbers.{}\n{}",
                    position.side(),
                    advice(Hint::TimeControl),
                    text::indent(&format!("{position:#}"))
                )
            }
        };
        let course = course.filter(|_| !self.may_read_clock);
        let slow = course.and_then(|course| self.excess_time(course)).map(|time| {
            let seconds = time.as_secs_f64();
            format!(
                "too slow: the 6x6 course allows 1 s for its six games, and the bot would take \
                 about {seconds:.1} s"
            )
        });
        let warned = source.map(BotSource::warnings).unwrap_or_default();
        let errors = self.problems.iter().filter_map(|(_, problem)| match problem {
            Problem::Incident(incident) => CodeMark::of(&incident.failure, &source?.file),
            Problem::Unrepeatable(..) => None,
        });
        let warnings = warned.iter().map(|mark| mark.message.clone());
        CheckReport {
            game: self.game.to_string(),
            situations: self.situations,
            moves: self.times.len() as u64,
            ms_per_move: self.time_per_move().map(text::milliseconds),
            ms_longest: self.times.iter().copied().max().map(text::milliseconds),
            faults: self.problems.iter().map(fault).collect(),
            warnings: self.remarks.iter().cloned().chain(slow).chain(warnings).collect(),
            marks: errors.chain(warned).collect(),
        }
    }
}
