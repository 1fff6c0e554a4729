//! Running totals, whose size does not grow with the number of games, nor depend on their order.

use std::collections::{BTreeMap, HashMap, HashSet};

use reversi_rules::Side;

use super::outcomes::Outcomes;
use crate::judge::{Played, Timing};
use crate::player::End;
use crate::schedule::{Fixture, Header, Schedule};

/// How many of a pairing's first games are compared with each other.
const COMPARED: u64 = 1000;

/// One bot's totals in one pairing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BotTotals {
    pub(super) by_colour: [Outcomes; 2],
    pub(super) pieces: u64,
    pub(super) forfeits: u64,
    pub(super) illegal: u64,
    pub(super) walkovers: u64,
    pub(super) timing: Timing,
}

impl BotTotals {
    pub(super) fn outcomes(&self) -> Outcomes {
        self.by_colour[0] + self.by_colour[1]
    }

    fn add(&mut self, played: &Played, side: Side) {
        let outcomes = &mut self.by_colour[side.index()];
        match played.half_points(side) {
            0 => outcomes.losses += 1,
            1 => outcomes.draws += 1,
            _ => outcomes.wins += 1,
        }
        self.pieces += u64::from(played.discs[side.index()]);
        self.forfeits += u64::from(played.was_forfeited_by(side));
        self.illegal += u64::from(played.illegal[side.index()]);
        self.walkovers += u64::from(played.end == End::Withdrawn && played.winner == Some(side));
        self.timing.merge(played.times[side.index()]);
    }
}

/// One pairing's totals.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    pub(super) bots: [BotTotals; 2],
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

    fn add(&mut self, fixture: Fixture, played: &Played) {
        self.bots[0].add(played, fixture.first_side());
        self.bots[1].add(played, !fixture.first_side());
        if fixture.place < COMPARED {
            let is_new = self.fingerprints.insert(played.fingerprint());
            if played.end == End::Finished {
                self.finished[0] += 1;
                self.finished[1] += u64::from(is_new);
            }
        }
    }
}

/// A tournament's totals so far.
#[derive(Debug)]
pub struct Tally {
    header: Header,
    schedule: Schedule,
    pub(super) pairings: Vec<Totals>,
    /// The first bot's half-points in each game whose partner has not come in yet.
    unpaired: HashMap<(usize, u64), usize>,
    /// Why each withdrawn bot was, by its number.
    pub withdrawn: BTreeMap<usize, String>,
    games: u64,
    decided: bool,
}

impl Tally {
    /// A tally of no games.
    pub fn new(header: Header) -> Self {
        let schedule = header.schedule();
        let pairings = vec![Totals::default(); schedule.pairings.len()];
        let (unpaired, withdrawn) = (HashMap::new(), BTreeMap::new());
        Self { header, schedule, pairings, unpaired, withdrawn, games: 0, decided: false }
    }

    /// Its tournament.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// All the games of its tournament.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// How many games it has counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether a sequential test has reached its verdict.
    pub fn is_decided(&self) -> bool {
        self.decided
    }

    /// Counts a game.
    pub fn add(&mut self, fixture: Fixture, played: &Played) {
        self.games += 1;
        self.pairings[fixture.pairing].add(fixture, played);
        if played.end == End::Withdrawn {
            // Between two withdrawn bots the reason is Black's, and neither has been measured.
            let loser = played.winner.map_or(Side::Black, |winner| !winner);
            let reason = || played.reason.clone().unwrap_or_default();
            self.withdrawn.entry(fixture.bots[loser.index()]).or_insert_with(reason);
            if played.winner.is_none() {
                return;
            }
        }
        self.pair_up(fixture, played.half_points(fixture.first_side()));
    }

    /// Counts a colour-swapped pair once both of its games have come in.
    fn pair_up(&mut self, fixture: Fixture, half_points: usize) {
        let key = (fixture.pairing, fixture.pair());
        if let Some(partner) = self.unpaired.remove(&key) {
            let pairs = &mut self.pairings[fixture.pairing].pairs;
            pairs[partner + half_points] += 1;
            self.decided = self.header.sprt.is_some_and(|test| test.state(pairs).verdict.is_some());
        } else if fixture.place | 1 < self.header.games {
            self.unpaired.insert(key, half_points);
        }
    }
}

#[cfg(test)]
mod tests {
    use reversi_rules::Game;

    use super::*;
    use crate::line::Line;

    /// A match of seven games with these winners, counted in this order.
    fn tally(winners: [Option<Side>; 7], order: impl Iterator<Item = u64>) -> Tally {
        let header = r#"{"format":1,"game":"6x6","kind":"match","version":"","games":7,"seed":1,
            "illegal":"lose","move_time":5,"memory":1,"bots":[{"name":"a"},{"name":"b"}]}"#;
        let mut tally = Tally::new(Header::parse(header).unwrap());
        for number in order {
            let winner = winners[number as usize];
            let discs = Side::ALL.map(|side| 10 + 5 * u32::from(winner == Some(side)));
            let mut played = Played::new(Line::at(Game::Six.start(0)));
            (played.discs, played.winner) = (discs, winner);
            tally.add(tally.schedule().fixture(number), &played);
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
