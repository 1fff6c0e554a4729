//! One student's games.

use std::time::Duration;

use reversi_arena::course::add_new_kinds;
use reversi_arena::error::Result;
use reversi_arena::judge::{Incident, Played, go_on};
use reversi_arena::player::End;
use reversi_arena::results::{Match, Outcomes, Tally};
use reversi_arena::schedule::{Fixture, Header, Scheme};

use crate::tournament::Tournament;

/// The longer run has this many times the test's games, and begins with them.
pub(super) const LONG_RUN: u64 = 10;

/// The games of a tournament's first bot against each of the others.
pub(crate) struct Test {
    pub(crate) tournament: Tournament,
    /// One for each opponent.
    pub(crate) matches: Vec<Match>,
    pub(crate) games: Vec<(Fixture, Played)>,
    pub(crate) long_run: Outcomes,
    /// The student's first fault of each kind, in the test or the longer run.
    pub(crate) incidents: Vec<(Fixture, Incident)>,
    /// Whether it played a game of the test in another way the second time.
    pub(super) is_unrepeatable: bool,
}

impl Test {
    pub(super) fn play(tournament: Tournament) -> Result<Self> {
        let (test_games, opponents) =
            (tournament.settings.games, tournament.lineup.seats.len() - 1);
        let long_games = test_games.saturating_mul(LONG_RUN);
        // Each pairing is a match, so that `match` repeats it on appeal.
        let header = Header { games: long_games, scheme: Scheme::Matches, ..tournament.header()? };
        let (mut short, mut long) = (Tally::new(header.clone()), Tally::new(header));
        let (mut games, mut incidents) = (Vec::new(), Vec::new());

        // The student's pairings are the first of the schedule.
        let count = opponents as u64 * long_games;
        tournament.run(&mut long, (0..count, count), test_games, &mut |_, fixture, played| {
            add_new_kinds(&mut incidents, fixture, played);
            if fixture.place < test_games {
                short.add(fixture, played);
                games.push((fixture, played.clone()));
            }
            Ok(())
        })?;
        let is_unrepeatable = plays_otherwise(&tournament, long.header(), &games)?;
        go_on(&tournament.settings.stop)?;

        let matches = (0..opponents).map(|pairing| short.summary(pairing)).collect();
        let long_run = (0..opponents).map(|pairing| long.summary(pairing).outcomes()).sum();
        Ok(Self { tournament, matches, games, long_run, incidents, is_unrepeatable })
    }

    /// The time to load the student's bot once, and for its moves in the test.
    pub(super) fn time(&self) -> Duration {
        let own = self
            .games
            .iter()
            .map(|(fixture, played)| played.times[fixture.first_side().index()].total);
        self.tournament.lineup.seats[0].load_time + own.sum::<Duration>()
    }

    /// A remark on its time, if that is more than its course allows for so many games.
    pub(super) fn excess(&self) -> Option<&'static str> {
        let lineup = &self.tournament.lineup;
        let course = lineup.seats[0].bot.language().course.filter(|it| it.game == lineup.game)?;
        course.excess(self.time(), self.games.len() as u64)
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
