//! The running totals of a tournament. Their memory use does not grow with the number of games, and
//! their values do not depend on the order of the games.

use std::collections::{BTreeMap, HashMap, HashSet};

use reversi_rules::Side;

use super::outcomes::Outcomes;
use super::time_use::TimeTotals;
use crate::judge::{Effort, PlayedGame};
use crate::player::End;
use crate::schedule::{Fixture, Header, Schedule};
use crate::time::TimeControl;

/// How many of a pairing's first games are compared with each other, to detect repeated games.
const COMPARED_GAMES: u64 = 1000;

/// One bot's totals in one pairing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BotTotals {
    pub(super) by_colour: [Outcomes; 2],
    /// The sum of the bot's discs at the end of its games.
    pub(super) pieces: u64,
    /// The sum of the bot's leads at the end of its games, under the games' goal.
    pub(super) lead: i64,
    pub(super) forfeits: u64,
    pub(super) illegal: u64,
    /// The games that the bot won because its opponent was withdrawn.
    pub(super) walkovers: u64,
    pub(super) time: TimeTotals,
    pub(super) effort: Effort,
}

impl BotTotals {
    pub(super) fn outcomes(&self) -> Outcomes {
        self.by_colour[0] + self.by_colour[1]
    }

    fn add(&mut self, played: &PlayedGame, side: Side, control: TimeControl) {
        let outcomes = &mut self.by_colour[side];
        match played.half_points(side) {
            0 => outcomes.losses += 1,
            1 => outcomes.draws += 1,
            _ => outcomes.wins += 1,
        }
        self.pieces += u64::from(played.discs[side]);
        self.lead += i64::from(played.lead(side));
        self.forfeits += u64::from(played.was_forfeited_by(side));
        self.illegal += u64::from(played.illegal[side]);
        self.walkovers += u64::from(played.end == End::Withdrawn && played.winner == Some(side));
        self.time.add(played, side, control);
        self.effort.merge(played.efforts[side]);
    }
}

/// One pairing's totals.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    pub(super) bots: [BotTotals; 2],
    /// How many complete pairs of games gave the first bot 0, 1, 2, 3 and 4 half-points. The two
    /// games of a pair share an opening, and swap colours.
    pub(super) pairs: [u64; 5],
    /// The hashes of the pairing's first [`COMPARED_GAMES`] games.
    pub(super) fingerprints: HashSet<u64>,
    /// Among the first [`COMPARED_GAMES`] games: how many were played to their end, and how many
    /// of those were not repeats of an earlier game.
    pub(super) finished: [u64; 2],
}

impl Totals {
    pub(super) fn is_mostly_repeats(&self) -> bool {
        let [finished, different] = self.finished;
        2 * different < finished
    }

    fn add(&mut self, header: &Header, fixture: Fixture, played: &PlayedGame) {
        for (bot, side) in self.bots.iter_mut().zip([fixture.first_side(), !fixture.first_side()]) {
            bot.add(played, side, header.time_control_of(fixture.bots[side]));
        }
        if fixture.place < COMPARED_GAMES {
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
    /// The games that still wait for the other game of their pair. The key is the pairing and the
    /// pair's number, and the value is the first bot's half-points.
    unpaired: HashMap<(usize, u64), usize>,
    /// The reason why each withdrawn bot was withdrawn, by the bot's seat.
    pub withdrawn: BTreeMap<usize, String>,
    /// Whether any bot plays under a time control.
    pub(super) is_timed: bool,
    games: u64,
    decided: bool,
}

impl Tally {
    /// An empty tally for the tournament that `header` describes.
    pub fn new(header: Header) -> Self {
        Self::with_schedule(header.schedule(), header)
    }

    /// An empty tally for the games of `schedule`, between the bots that `header` names.
    pub(crate) fn with_schedule(schedule: Schedule, header: Header) -> Self {
        let pairings = vec![Totals::default(); schedule.pairings.len()];
        let (unpaired, withdrawn) = (HashMap::new(), BTreeMap::new());
        let is_timed = header.is_timed();
        Self { header, schedule, pairings, unpaired, withdrawn, is_timed, games: 0, decided: false }
    }

    /// The header, which has the tournament's bots and settings.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The tournament's schedule, including the games that have not been played.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// How many games have been counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether a sequential test has reached its verdict.
    pub fn is_decided(&self) -> bool {
        self.decided
    }

    /// Adds a game's result to the totals.
    pub fn add(&mut self, fixture: Fixture, played: &PlayedGame) {
        self.games += 1;
        self.pairings[fixture.pairing].add(&self.header, fixture, played);
        if played.end == End::Withdrawn {
            // If both bots are withdrawn, the game has Black's reason.
            let loser = played.winner.map_or(Side::Black, |winner| !winner);
            let reason = || played.reason.clone().unwrap_or_default();
            self.withdrawn.entry(fixture.bots[loser]).or_insert_with(reason);
        }
        // A game that both bots forfeited says nothing about either bot's strength, so it is left
        // out of the pairs.
        if played.end != End::Finished && played.winner.is_none() {
            return;
        }
        self.pair_up(fixture, played.half_points(fixture.first_side()));
    }

    /// Counts a pair of games once both of its games have been added, and updates the sequential
    /// test.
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

    /// The tally of a seven-game match with these winners, whose games are added in `order`.
    fn tally(winners: [Option<Side>; 7], order: impl Iterator<Item = u64>) -> Tally {
        let header = r#"{"format":1,"game":"6x6","kind":"match","version":"","games":7,"seed":1,
            "illegal":"lose","move_time":5,"memory":1,"bots":[{"name":"a"},{"name":"b"}]}"#;
        let mut tally = Tally::new(Header::parse(header).unwrap());
        for number in order {
            let winner = winners[number as usize];
            let discs = Side::ALL.map(|side| 10 + 5 * u32::from(winner == Some(side)));
            let mut played = PlayedGame::new(Line::at(Game::Six.start(0)));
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
