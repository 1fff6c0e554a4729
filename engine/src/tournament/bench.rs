//! The loaded players of one thread.

use reversi_host::{Echo, Fault, Player};
use reversi_rules::Side;

use super::Tournament;
use crate::incident::Notation;
use crate::judge::{Contestant, Judge, Ply};
use crate::played::{End, Played};
use crate::schedule::Fixture;

/// Keeps the players that were used last, so that a bot is not loaded anew for each game.
pub(crate) struct Bench<'a> {
    tournament: &'a Tournament,
    /// By seat, from the least recently used.
    players: Vec<(usize, Box<dyn Player>)>,
    capacity: usize,
    echo: Option<Echo>,
}

impl<'a> Bench<'a> {
    pub(crate) fn new(tournament: &'a Tournament, capacity: usize, echo: Option<Echo>) -> Self {
        Self { tournament, players: Vec::new(), capacity, echo }
    }

    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        timed: bool,
        onlooker: impl FnMut(Ply),
    ) -> Result<Played, Fault> {
        let Tournament { lineup, settings, starts, .. } = self.tournament;
        let opening = starts.for_pair(fixture.pair());
        let seats = fixture.bots.map(|bot| &lineup.seats[bot]);
        if let Some(reason) = seats.iter().find_map(|seat| seat.withdrawn.as_ref()) {
            let winner = Side::ALL.into_iter().find(|side| seats[side.index()].withdrawn.is_none());
            // Every game repeats this, so it leaves a compiler's complaints to the warning.
            let reason = reason.lines().next().unwrap_or_default().trim_end_matches(':');
            return Ok(Played::new(opening).awarded(winner, End::Withdrawn, reason.to_owned()));
        }

        for side in Side::ALL {
            if let Err(fault) = self.call_up(fixture.bots[side.index()]) {
                let start = opening.start;
                return Played::new(opening).failed(side, start, fault, String::new());
            }
        }
        let [.., (_, black), (_, white)] = &mut self.players[..] else {
            unreachable!("two were called up")
        };
        let notations = seats.map(|seat| Notation::of(seat.bot.role()));
        let contestants = [
            Contestant { player: &mut **black, notation: notations[0] },
            Contestant { player: &mut **white, notation: notations[1] },
        ];
        let illegal = settings.illegal_rule(lineup.game);
        let judge = Judge {
            illegal,
            seed: settings.seed,
            place: fixture.place,
            timed,
            stop: &settings.stop,
        };
        let played = judge.play(opening, contestants, onlooker);
        self.players.retain_mut(|(_, player)| player.finish());
        played
    }

    /// Puts a seat's player last.
    fn call_up(&mut self, seat: usize) -> Result<(), Fault> {
        if let Some(index) = self.players.iter().position(|&(other, _)| other == seat) {
            self.players[index..].rotate_left(1);
            return Ok(());
        }
        if self.players.len() >= self.capacity {
            self.players.remove(0);
        }
        let lineup = &self.tournament.lineup;
        let entrant = lineup.seats[seat].playing().expect("a withdrawn bot is not called up");
        self.players.push((seat, entrant.player(lineup.game, self.echo.clone())?));
        Ok(())
    }
}
