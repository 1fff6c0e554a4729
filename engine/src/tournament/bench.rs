//! The loaded players of one thread.

use reversi_host::{Echo, Failure};
use reversi_rules::Side;

use super::Tournament;
use crate::incident::Notation;
use crate::judge::{Contestant, Judge, Ply};
use crate::lineup::Loaded;
use crate::played::{End, Played};
use crate::schedule::Fixture;
use crate::{Result, parallel};

/// Keeps its players in this process, and the workers of its last game. Other workers are pooled.
pub(crate) struct Bench<'a> {
    tournament: &'a Tournament,
    /// By seat.
    players: Vec<Option<Loaded>>,
    last_seats: [usize; 2],
    echo: Option<Echo>,
}

impl<'a> Bench<'a> {
    pub(crate) fn new(tournament: &'a Tournament, echo: Option<Echo>) -> Self {
        let players = tournament.lineup.seats.iter().map(|_| None).collect();
        Self { tournament, players, last_seats: [0, 1], echo }
    }

    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        timed: bool,
        onlooker: impl FnMut(Ply),
    ) -> Result<Played> {
        let Tournament { lineup, settings, starts, .. } = self.tournament;
        let opening = starts.for_pair(fixture.pair());
        let seats = fixture.bots.map(|bot| &lineup.seats[bot]);
        if let Some(error) = seats.iter().find_map(|seat| seat.withdrawn.as_ref()) {
            parallel::go_on(&settings.stop)?;
            let winner = Side::ALL.into_iter().find(|side| seats[side.index()].withdrawn.is_none());
            // Every game repeats this, so it leaves a compiler's complaints to the warning.
            let reason = error.reason().lines().next().unwrap_or_default().trim_end_matches(':');
            return Ok(Played::new(opening).awarded(winner, End::Withdrawn, reason.to_owned()));
        }

        let played = match self.call_up(fixture.bots) {
            Ok([black, white]) => {
                let notations = seats.map(|seat| Notation::of(seat.bot.role()));
                let contestants = [
                    Contestant { player: black.player(), notation: notations[0] },
                    Contestant { player: white.player(), notation: notations[1] },
                ];
                let illegal = settings.illegal_rule(lineup.game);
                let seed = fixture.seed(settings.seed);
                Judge { illegal, seed, timed, stop: &settings.stop }.play(
                    opening,
                    contestants,
                    onlooker,
                )
            }
            Err((side, failure)) => {
                let start = opening.start;
                Played::new(opening).failed(side, start, failure)
            }
        }?;
        for seat in fixture.bots {
            self.players[seat].take_if(|loaded| !loaded.player().finish());
            lineup.entrant(seat).check_code()?;
        }
        if played.end != End::Finished {
            // Whatever stopped the run may have brought the bot down too.
            parallel::go_on(&settings.stop)?;
        }
        Ok(played)
    }

    /// The players of two seats, or the side that failed to load.
    fn call_up(&mut self, seats: [usize; 2]) -> Result<[&mut Loaded; 2], (Side, Failure)> {
        let lineup = &self.tournament.lineup;
        let resting = std::mem::replace(&mut self.last_seats, seats);
        for seat in resting.into_iter().filter(|seat| !seats.contains(seat)) {
            if let Some(worker) = self.players[seat].take_if(|it| matches!(it, Loaded::Worker(_))) {
                lineup.keep(seat, worker);
            }
        }
        for (side, seat) in Side::ALL.into_iter().zip(seats) {
            if self.players[seat].is_none() {
                let loaded = match &self.echo {
                    Some(echo) => lineup.entrant(seat).load(lineup.game, Some(echo.clone())),
                    None => lineup.load(seat),
                };
                self.players[seat] = Some(loaded.map_err(|failure| (side, failure))?);
            }
        }
        let players = self.players.get_disjoint_mut(seats).expect("no bot plays itself");
        Ok(players.map(|player| player.as_mut().expect("both were loaded")))
    }
}
