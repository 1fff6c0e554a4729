//! One student's games against some opponents.

use std::fmt::Display;
use std::time::Duration;

use reversi::tournament::{Seat, Tournament};
use reversi_arena::course::add_new_kinds;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Incident, Played, go_on};
use reversi_arena::player::End;
use reversi_arena::results::{Outcomes, Tally};
use reversi_arena::schedule::{Fixture, Header, Scheme};

use super::evidence::Pairing;

/// The games of a tournament's first bot against each of the others.
pub(super) struct Test {
    pub(super) tournament: Tournament,
    pub(super) pairings: Vec<Pairing>,
    pub(super) games: Vec<(Fixture, Played)>,
    /// The student's first fault of each kind, in the test or the longer run.
    pub(super) incidents: Vec<(Fixture, Incident)>,
    /// Whether it played a game of the test in another way the second time.
    pub(super) is_unrepeatable: bool,
}

impl Test {
    /// The longer run has `long_run` times the test's games, and begins with them.
    pub(super) fn play(tournament: Tournament, long_run: u64) -> Result<Self> {
        let (test_games, opponents) =
            (tournament.settings.games, tournament.lineup.seats.len() - 1);
        let long_games = test_games.saturating_mul(long_run.max(1));
        // Each pairing is a match, so that `match` repeats it on appeal.
        let header = Header { games: long_games, scheme: Scheme::Matches, ..tournament.header() };
        let (mut short, mut long) = (Tally::new(header.clone()), Tally::new(header));
        let (mut games, mut incidents) = (Vec::new(), Vec::new());

        // The student's pairings are the first of the schedule.
        let count = opponents as u64 * long_games;
        tournament.run(&mut long, (0..count, count), test_games, &mut |_, fixture, played| {
            add_new_kinds(&mut incidents, fixture, played);
            if fixture.place < test_games {
                check_opponent(&tournament, fixture, played)?;
                short.add(fixture, played);
                games.push((fixture, played.clone()));
            }
            Ok(())
        })?;
        let is_unrepeatable = plays_otherwise(&tournament, long.header(), &games)?;
        go_on(&tournament.settings.stop)?;

        let pairing = |number| {
            let summary = short.summary(number);
            Pairing {
                opponent: summary.bots[1].clone(),
                outcomes: summary.outcomes(),
                long_run: if long_run > 1 {
                    long.summary(number).outcomes()
                } else {
                    Outcomes::default()
                },
                discs: summary.discs,
                pieces: summary.pieces,
                forfeits: summary.forfeits[0],
                illegal: summary.illegal[0],
            }
        };
        let pairings = (0..opponents).map(pairing).collect();
        Ok(Self { tournament, pairings, games, incidents, is_unrepeatable })
    }

    /// The student's.
    pub(super) fn seat(&self) -> &Seat {
        &self.tournament.lineup.seats[0]
    }

    pub(super) fn opponent(&self, fixture: Fixture) -> String {
        self.pairings[fixture.pairing].opponent.clone()
    }

    /// The time for the student's moves.
    pub(super) fn time(&self) -> Duration {
        let own =
            |(fixture, played): &(Fixture, Played)| played.times[fixture.first_side().index()];
        self.games.iter().map(|game| own(game).total).sum()
    }
}

/// What ends the run, so that no student wins by it.
pub(super) fn unfit_opponent(name: &str, reason: impl Display) -> Error {
    Error::system(format!("the opponent {name} cannot play: {reason}"))
}

/// Fails if the opponent has crashed or run out of time.
fn check_opponent(tournament: &Tournament, fixture: Fixture, played: &Played) -> Result<()> {
    let mut theirs = played.incidents.iter().filter(|it| it.side != fixture.first_side());
    match theirs.find(|it| matches!(it.failure.end, End::Crash | End::Timeout)) {
        Some(Incident { failure, .. }) => {
            let name = &tournament.lineup.seats[fixture.pairing + 1].name;
            let error = unfit_opponent(name, &failure.reason);
            Err(failure.hint.into_iter().fold(error, Error::with_hint))
        }
        None => Ok(()),
    }
}

/// Whether the student's bot, loaded afresh, departs from one of these games.
fn plays_otherwise(
    tournament: &Tournament,
    header: &Header,
    games: &[(Fixture, Played)],
) -> Result<bool> {
    let games: Vec<_> = games.iter().filter(|(_, played)| played.end != End::Timeout).collect();
    let numbers = (games.iter().map(|(fixture, _)| fixture.number), games.len() as u64);
    let mut departs = false;
    tournament.run(&mut Tally::new(header.clone()), numbers, 0, &mut |_, fixture, second| {
        let first = games.iter().find(|(first, _)| first.number == fixture.number);
        let parting = first.and_then(|(_, first)| first.parting(second));
        departs |= parting.is_some_and(|(position, _)| position.side() == fixture.first_side());
        Ok(())
    })?;
    Ok(departs)
}
