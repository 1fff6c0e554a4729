//! Running totals, whose size does not grow with the number of games, nor depend on their order.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use reversi_rules::Side;

use super::Outcomes;
use crate::played::{End, Played};
use crate::record::Header;
use crate::schedule::{Fixture, Schedule};

/// How many of a pairing's first games are compared with each other.
const COMPARED: u64 = 1000;

/// The time that a bot took over some moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    total: Duration,
    moves: u64,
}

impl Timing {
    pub(crate) fn add(&mut self, time: Duration) {
        self.merge(Self { total: time, moves: 1 });
    }

    fn merge(&mut self, other: Self) {
        self.total += other.total;
        self.moves += other.moves;
    }

    pub(crate) fn ms_per_move(self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.total.as_secs_f64() / self.moves as f64)
    }
}

/// One bot's totals in one pairing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub(super) by_colour: [Outcomes; 2],
    pub(super) pieces: u64,
    pub(super) forfeits: u64,
    pub(super) illegal: u64,
    pub(super) timing: Timing,
}

impl Share {
    pub(super) fn outcomes(&self) -> Outcomes {
        self.by_colour[0] + self.by_colour[1]
    }
}

/// One pairing's totals.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    pub(super) shares: [Share; 2],
    /// Complete colour-swapped pairs, by the first bot's half-points.
    pub(super) pairs: [u64; 5],
    pub(super) fingerprints: HashSet<u64>,
    /// How many of the compared games were played to their end, and how many of those were new.
    pub(super) finished: [u64; 2],
}

impl Totals {
    pub(super) fn is_mostly_repeats(&self) -> bool {
        let [finished, different] = self.finished;
        2 * different < finished
    }
}

#[derive(Debug)]
pub(crate) struct Tally {
    header: Header,
    schedule: Schedule,
    pub(super) pairings: Vec<Totals>,
    /// The first bot's half-points in each game whose partner has not come in yet.
    unpaired: HashMap<(usize, u64), usize>,
    pub(crate) withdrawn: BTreeMap<usize, String>,
    games: u64,
    decided: bool,
}

impl Tally {
    pub(crate) fn new(header: Header) -> Self {
        let schedule = header.schedule();
        let pairings = vec![Totals::default(); schedule.pairings.len()];
        let (unpaired, withdrawn) = (HashMap::new(), BTreeMap::new());
        Self { header, schedule, pairings, unpaired, withdrawn, games: 0, decided: false }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(crate) fn is_sequential(&self) -> bool {
        self.header.sprt.is_some()
    }

    /// Whether a sequential test has reached its verdict.
    pub(crate) fn is_decided(&self) -> bool {
        self.decided
    }

    /// Counts a game. `timings` are Black's and White's.
    pub(crate) fn add(&mut self, fixture: Fixture, played: &Played, timings: [Timing; 2]) {
        self.games += 1;
        let (totals, first) = (&mut self.pairings[fixture.pairing], fixture.first_side());
        let half_points = |side: Side| match played.winner {
            Some(winner) => 2 * usize::from(winner == side),
            None => usize::from(played.end == End::Finished),
        };
        for (share, side) in totals.shares.iter_mut().zip([first, !first]) {
            let outcomes = &mut share.by_colour[side.index()];
            *[&mut outcomes.losses, &mut outcomes.draws, &mut outcomes.wins][half_points(side)] +=
                1;
            share.pieces += u64::from(played.discs[side.index()]);
            share.forfeits += u64::from(played.was_forfeited_by(side));
            share.illegal += u64::from(played.illegal[side.index()]);
            share.timing.merge(timings[side.index()]);
        }

        if fixture.place < COMPARED {
            let is_new = totals.fingerprints.insert(played.fingerprint());
            if played.end == End::Finished {
                totals.finished[0] += 1;
                totals.finished[1] += u64::from(is_new);
            }
        }

        if played.end == End::Withdrawn {
            // Between two withdrawn bots the reason is Black's, and neither has been measured.
            let loser = played.winner.map_or(Side::Black, |winner| !winner);
            let reason = || played.reason.clone().unwrap_or_default();
            self.withdrawn.entry(fixture.bots[loser.index()]).or_insert_with(reason);
            if played.winner.is_none() {
                return;
            }
        }
        let key = (fixture.pairing, fixture.pair());
        if let Some(partner) = self.unpaired.remove(&key) {
            totals.pairs[partner + half_points(first)] += 1;
            self.decided =
                self.header.sprt.is_some_and(|test| test.state(&totals.pairs).verdict.is_some());
        } else if fixture.place | 1 < self.header.games {
            self.unpaired.insert(key, half_points(first));
        }
    }
}

#[cfg(test)]
mod tests {
    use reversi_rules::Game;

    use super::*;
    use crate::Settings;
    use crate::openings::Opening;
    use crate::record::Kind;
    use crate::schedule::Plan;

    /// A match of seven games with these winners, counted in this order.
    fn tally(winners: [Option<Side>; 7], order: impl Iterator<Item = u64>) -> Tally {
        let settings = Settings { games: 7, ..Settings::default() };
        let mut header = Header::new(Kind::Match, Plan::Matches, Game::Six, &settings, None);
        header.enter("a", None);
        header.enter("b", None);
        let mut tally = Tally::new(header);
        for number in order {
            let winner = winners[number as usize];
            let discs = Side::ALL.map(|side| 10 + 5 * u32::from(winner == Some(side)));
            let played = Played { discs, winner, ..Played::new(Opening::at(Game::Six.start(0))) };
            tally.add(tally.schedule().fixture(number), &played, [Timing::default(); 2]);
        }
        tally
    }

    const B: Option<Side> = Some(Side::Black);
    const W: Option<Side> = Some(Side::White);

    #[test]
    fn games_count_for_the_bot_that_had_the_colour_and_only_whole_pairs_count_as_pairs() {
        let tally = tally([B, W, B, B, None, B, W], 0..7);
        let summary = tally.summary(0);
        assert_eq!(summary.as_black, Outcomes { wins: 2, draws: 1, losses: 1 });
        assert_eq!(summary.as_white, Outcomes { wins: 1, draws: 0, losses: 2 });
        assert_eq!((summary.pieces, summary.points), ([85, 85], 3.5));
        assert_eq!(tally.pairings[0].pairs, [0, 1, 1, 0, 1]);
        assert!(tally.unpaired.is_empty());
    }

    #[test]
    fn the_order_of_the_games_changes_no_figure() {
        let figures = |order: [u64; 7]| {
            format!("{:?}", tally([B, W, B, B, None, B, W], order.into_iter()).results())
        };
        assert_eq!(figures([5, 0, 6, 3, 1, 4, 2]), figures([0, 1, 2, 3, 4, 5, 6]));
    }
}
