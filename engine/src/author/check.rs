//! Trying a bot on awkward positions, before a tournament does.

use std::time::Duration;

use reversi_arena::error::Result;
use reversi_arena::judge::{Incident, Played, Ply};
use reversi_arena::player::End;
use reversi_rules::{Game, Move, Position};

use super::situations::{self, Situation};
use crate::entrant::Entrant;
use crate::settings::Settings;
use crate::tournament::trial;

const MOST_FLAWS: usize = 4;

/// What trying a bot on one game's positions showed.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) game: Game,
    pub(crate) situations: u64,
    /// How long each of its moves took.
    pub(crate) times: Vec<Duration>,
    /// Each flaw, with the situation in which it first showed.
    pub(crate) flaws: Vec<(&'static str, Flaw)>,
    /// Its first remark in a game without an incident.
    pub(crate) remark: Option<String>,
}

/// What would cost a bot games, or make its results worthless.
#[derive(Debug)]
pub(crate) enum Flaw {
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
    pub(crate) fn of(entrant: &Entrant, game: Game, settings: &Settings) -> Result<Self> {
        let mut findings = Self { game, ..Self::default() };
        for (place, situation) in (0..).zip(situations::all(game)) {
            findings.situations += 1;
            let first = findings.play(entrant, &situation, place, settings)?;
            let mut flaws: Vec<_> = first.incidents.iter().cloned().map(Flaw::Incident).collect();
            if flaws.is_empty() {
                let second = findings.play(entrant, &situation, place, settings)?;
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
        entrant: &Entrant,
        situation: &Situation,
        place: u64,
        settings: &Settings,
    ) -> Result<Played> {
        let (mut loaded, mut remark) = (entrant.load(self.game, None)?, None);
        let take_note = |ply: Ply| {
            if ply.before.side() == situation.side {
                self.times.extend(ply.time);
                remark = remark.take().or(ply.remark.map(str::to_owned));
            }
        };
        let (judge, own) =
            (settings.judge(situation.opening.game(), place), loaded.contestant(entrant.language));
        let played = trial::play(judge, own, situation.side, situation.opening.clone(), take_note)?;
        if played.incidents.is_empty() {
            self.remark = self.remark.take().or(remark);
        }
        Ok(played)
    }

    pub(crate) fn time_per_move(&self) -> Option<Duration> {
        self.times.iter().sum::<Duration>().checked_div(self.times.len() as u32)
    }

    /// How long the test of the bot's course would take, if that is more than the course allows.
    pub(crate) fn excess_time(&self, entrant: &Entrant) -> Option<Duration> {
        let course = entrant.language.course.as_ref().filter(|course| course.game == self.game)?;
        let moves = course.games as usize * self.game.start(0).empty().len() / 2;
        let time = self.time_per_move()? * moves as u32;
        (time > course.time?).then_some(time)
    }
}
