//! Trying a bot on awkward positions, before a tournament does.

use std::time::Duration;

use reversi_rules::{Game, Move, Position};

use super::games::Trial;
use super::situations::{self, Situation};
use crate::course::Course;
use crate::error::Result;
use crate::judge::{Contestant, Incident, Playable, Played, Ply};
use crate::player::End;

const MOST_FLAWS: usize = 4;
const MOST_REMARKS: usize = 4;

/// What trying a bot on one game's positions showed.
#[derive(Debug, Default)]
pub struct Findings {
    pub(super) game: Game,
    pub(super) situations: u64,
    /// How long each of its moves took.
    pub(super) times: Vec<Duration>,
    /// Each flaw, with the situation in which it first showed.
    pub(super) flaws: Vec<(&'static str, Flaw)>,
    /// Its first remarks in games without an incident.
    pub(super) remarks: Vec<String>,
}

/// What would cost a bot games, or make its results worthless.
#[derive(Debug)]
pub(super) enum Flaw {
    Incident(Incident),
    /// With the same seed, it played first the one move and then the other.
    Unrepeatable(Position, [Move; 2]),
}

impl Flaw {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Incident(one), Self::Incident(other)) => {
                one.failure.reason == other.failure.reason
            }
            (Self::Unrepeatable(..), Self::Unrepeatable(..)) => true,
            _ => false,
        }
    }
}

impl Findings {
    /// Plays each situation twice against `random`, with a freshly loaded bot and the same seed.
    pub fn of(bot: &dyn Playable, trial: Trial) -> Result<Self> {
        let game = trial.game;
        let mut findings = Self { game, ..Self::default() };
        let mut situations = situations::all(game);
        situations.retain(|it| bot.takes_over() || it.opening.codes().is_empty());
        for (place, situation) in (0..).zip(situations) {
            findings.situations += 1;
            let first = findings.play(bot, &situation, trial, place)?;
            let mut flaws: Vec<_> = first.incidents.iter().cloned().map(Flaw::Incident).collect();
            if flaws.is_empty() {
                let second = findings.play(bot, &situation, trial, place)?;
                let parting =
                    first.parting(&second).map(|(at, moves)| Flaw::Unrepeatable(at, moves));
                flaws.extend(second.incidents.into_iter().map(Flaw::Incident).chain(parting));
            }
            let is_new = |flaw: &Flaw| !findings.flaws.iter().any(|(_, known)| known.is_like(flaw));
            let new = flaws.into_iter().find(is_new);
            findings.flaws.extend(new.map(|flaw| (situation.name, flaw)));
            if first.end == End::Timeout || findings.flaws.len() == MOST_FLAWS {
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
    ) -> Result<Played> {
        let (mut loaded, mut remarks) = (bot.player(self.game)?, Vec::new());
        let mut take_note = |ply: Ply| {
            if ply.before.side() == situation.side {
                self.times.extend(ply.time);
                remarks.extend(ply.remark.map(str::to_owned));
            }
        };
        let own = (Contestant { player: &mut *loaded, notation: bot.notation() }, situation.side);
        let played = trial.play(own, place, situation.opening.clone(), Some(&mut take_note))?;
        if played.incidents.is_empty() {
            remarks.iter().flat_map(|remark| remark.lines()).for_each(|line| self.add_remark(line));
        }
        Ok(played)
    }

    /// Keeps a remark, unless it differs from a known one only in its numbers.
    fn add_remark(&mut self, remark: &str) {
        let words = |text: &str| text.replace(char::is_numeric, "");
        let is_new = self.remarks.iter().all(|known| words(known) != words(remark));
        if is_new && self.remarks.len() < MOST_REMARKS {
            self.remarks.push(remark.to_owned());
        }
    }

    pub(super) fn time_per_move(&self) -> Option<Duration> {
        self.times.iter().sum::<Duration>().checked_div(self.times.len() as u32)
    }

    /// How long the test of the bot's course would take, if that is more than the course allows.
    pub(super) fn excess_time(&self, course: &Course) -> Option<Duration> {
        let moves = course.games as usize * self.game.start(0).empty().len() / 2;
        let time = self.time_per_move()? * moves as u32;
        course.excess(self.game, time, course.games).map(|_| time)
    }
}
