//! Collects a run's forfeits and illegal moves, and describes them. For each bot and each
//! kind of fault, the report describes the first game in full and counts the other games.

use std::collections::BTreeMap;

use reversi_arena::hint::Advice;
use reversi_arena::judge::{Incident, PlayedGame};
use reversi_arena::player::End;
use reversi_arena::schedule::Fixture;
use reversi_arena::text;

use super::lineup::Lineup;

#[derive(Default)]
pub struct Incidents {
    /// Maps a bot's index and a kind of fault to three things: the earliest scheduled game with
    /// that fault, the incident in that game, and the number of games with that fault.
    kinds: BTreeMap<(usize, End), (Fixture, Incident, u64)>,
}

impl Incidents {
    pub fn add(&mut self, fixture: Fixture, played: &PlayedGame) {
        for incident in &played.incidents {
            let key = (fixture.bots[incident.side], incident.failure.end);
            let (first, shown, games) =
                self.kinds.entry(key).or_insert_with(|| (fixture, incident.clone(), 0));
            *games += 1;
            if fixture.number < first.number {
                (*first, *shown) = (fixture, incident.clone());
            }
        }
    }

    /// Whether the game with this number is, so far, one that the report describes in full.
    pub fn reports_game(&self, number: u64) -> bool {
        self.kinds.values().any(|(fixture, ..)| fixture.number == number)
    }

    /// The report, with a paragraph for each bot and kind of fault. `command` returns the shell
    /// command that shows a game again, if there is such a command.
    pub fn describe(
        &self,
        lineup: &Lineup,
        advice: Advice,
        command: impl Fn(Fixture) -> Option<String>,
    ) -> impl Iterator<Item = String> {
        self.kinds.iter().map(move |(&(bot, _), (fixture, incident, games))| {
            let seat = &lineup.seats[bot];
            let description = incident.describe(&seat.name, seat.capabilities().notation, advice);
            let mut lines = vec![format!("game {}: {description}", fixture.number)];
            lines.extend(command(*fixture).map(|command| format!("to see it again: {command}")));
            if *games > 1 {
                let others = text::count(games - 1, "more game");
                lines.push(format!("{} had the same kind of fault in {others}", seat.name));
            }
            lines.join("\n")
        })
    }
}
