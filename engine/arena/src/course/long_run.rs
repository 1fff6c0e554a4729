//! The *long run*: the many games that follow a course's test, and that show how strong the bot
//! really is.
//!
//! The long run is played in rounds, so that it can be watched and stopped. A round's games depend
//! only on the totals so far. So the web page can keep the totals, and ask for one round at a time.

use std::collections::BTreeMap;

use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use super::{Course, FirstIncidents};
use crate::error::{Error, Result};
use crate::judge::{Judge, check_goal_is_most};
use crate::ladder::{LoneBot, OPENING_PLIES};
use crate::results::Outcomes;
use crate::schedule::{Fixture, Pairing, Starts};
use crate::tournament::{GameSetup, Loader, Players};

/// The number of rounds in each of the long run's three parts.
const ROUNDS: u64 = 25;
/// A round's games against the course's opponents, and its games against the previous version.
const MATCH_GAMES: u64 = 8;
/// All the games against the course's opponents, and all those against the previous version.
pub(super) const MATCH_LENGTH: u64 = ROUNDS * MATCH_GAMES;
/// A round's games against the ladder's rungs.
const RUNG_GAMES: u64 = 12;
/// A rating from fewer games than this is too rough to show. These games are played first.
pub(super) const FIRST_RATING_GAMES: u64 = 2 * RUNG_GAMES;

/// The totals of a long run so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LongRun {
    /// The results against the course's opponents. They are the games of `reversi match`, and so
    /// they begin with the games of the test.
    pub(super) course: Outcomes,
    /// The part of `course` that is the test itself.
    pub(super) test: Outcomes,
    /// The results against each of the ladder's rungs, by the rung's name.
    pub(super) rungs: BTreeMap<String, Outcomes>,
    /// In how many of the games against the rungs the bot had an error.
    pub(super) errors: u64,
    /// How many colour-swapped pairs of games against the previous version gave the bot 0, ½, 1, 1½
    /// and 2 points.
    pub(super) previous: [u64; 5],
}

/// The part of the long run that a game belongs to.
#[derive(Clone, Copy, Debug)]
enum Part {
    Course,
    Rung(&'static str),
    Previous,
}

/// The plan of one round. The bot has seat 0, its previous version has seat 1 if it takes part, and
/// the stock bots have the remaining seats.
#[derive(Debug)]
pub struct LongRunRound {
    /// The names of the stock bots that play in this round, in the order of their seats.
    pub stock: Vec<&'static str>,
    /// Whether the bot's previous version plays in this round.
    pub has_previous: bool,
    course: Course,
    game: Game,
    /// Each pair of games: its part, the opponent's seat, and the pair's number in its match.
    pairs: Vec<(Part, usize, u64)>,
}

impl LongRunRound {
    /// Plans a pair of games against the stock bot `name`.
    fn add(&mut self, part: Part, name: &'static str, pair: u64) {
        let index = self.stock.iter().position(|&it| it == name).unwrap_or_else(|| {
            self.stock.push(name);
            self.stock.len() - 1
        });
        self.pairs.push((part, 1 + usize::from(self.has_previous) + index, pair));
    }
}

impl LongRun {
    /// The number of games in a whole long run.
    pub fn length(course: &Course, has_previous: bool) -> u64 {
        let matches = u64::from(!course.opponents.is_empty()) + u64::from(has_previous);
        ROUNDS * (RUNG_GAMES + matches * MATCH_GAMES)
    }

    /// The number of games played so far.
    pub fn games(&self) -> u64 {
        let against_rungs: u64 = self.rungs.values().map(|it| it.games()).sum();
        self.course.games() + against_rungs + 2 * self.previous_pairs()
    }

    pub(super) fn previous_pairs(&self) -> u64 {
        self.previous.iter().sum()
    }

    /// Fails unless every count is small enough to come from a long run.
    pub fn validate(&self) -> Result<()> {
        let outcomes = [&self.course, &self.test].into_iter().chain(self.rungs.values());
        let mut counts = outcomes
            .flat_map(|it| [it.wins, it.draws, it.losses])
            .chain(self.previous)
            .chain([self.errors]);
        if counts.any(|count| count > ROUNDS * RUNG_GAMES + 2 * MATCH_LENGTH) {
            return Err(Error::input("these totals have more games than a long run"));
        }
        Ok(())
    }

    /// Plans the next round, or returns `None` if the long run is complete. `has_previous` says
    /// whether the bot has a previous version to play against.
    pub fn next_round(
        &self,
        &course: &Course,
        game: Game,
        has_previous: bool,
    ) -> Option<LongRunRound> {
        let rated = LoneBot::new(game, &self.rungs);
        let is_due = |games: u64| rated.games() >= FIRST_RATING_GAMES && games < MATCH_LENGTH;
        let has_previous = has_previous && is_due(2 * self.previous_pairs());
        let mut round =
            LongRunRound { stock: Vec::new(), has_previous, course, game, pairs: Vec::new() };

        if rated.games() < ROUNDS * RUNG_GAMES {
            for (pair, name) in (rated.games() / 2..).zip(rated.next_opponents(RUNG_GAMES)) {
                round.add(Part::Rung(name), name, pair);
            }
        }
        let pairs_from = |first: u64| first..first + MATCH_GAMES / 2;
        if is_due(self.course.games()) && !course.opponents.is_empty() {
            let opponents = course.opponents.len() as u64;
            for pair in pairs_from(self.course.games() / 2) {
                let name = course.opponents[(pair % opponents) as usize];
                round.add(Part::Course, name, pair / opponents);
            }
        }
        if has_previous {
            round.pairs.extend(pairs_from(self.previous_pairs()).map(|it| (Part::Previous, 1, it)));
        }
        (!round.pairs.is_empty()).then_some(round)
    }

    /// Plays a round, and adds its games to the totals. Returns the bot's first incident of each
    /// kind.
    pub fn play<L: Loader>(
        &mut self,
        round: &LongRunRound,
        players: &mut Players<L>,
        judge: Judge,
    ) -> Result<FirstIncidents> {
        check_goal_is_most(judge.goal, "a rating against the stock bots")?;
        let plain = Starts::plain(round.game, judge.seed.run);
        let varied = Starts::drawn(round.game, OPENING_PLIES, judge.seed.run)?;
        let mut incidents = FirstIncidents::default();
        for &(part, seat, pair) in &round.pairs {
            let starts = if matches!(part, Part::Course) { &plain } else { &varied };
            let mut half_points = 0;
            for place in [2 * pair, 2 * pair + 1] {
                let fixture = Pairing { bots: [0, seat], ..Pairing::MATCH }.fixture(place);
                let played = players.play(GameSetup { judge, starts }, fixture, None)?;
                let side = fixture.first_side();
                let earned = played.half_points(side);
                half_points += earned;
                self.count(part, &round.course, fixture, earned);
                let has_erred = played.incidents_of(side).next().is_some();
                self.errors += u64::from(has_erred && matches!(part, Part::Rung(_)));
                incidents.note(fixture, &played);
            }
            if matches!(part, Part::Previous) {
                self.previous[half_points] += 1;
            }
        }
        Ok(incidents)
    }

    fn count(&mut self, part: Part, course: &Course, fixture: Fixture, half_points: usize) {
        let add = |total: &mut Outcomes| *total = *total + Outcomes::of_game(half_points);
        match part {
            Part::Course => {
                add(&mut self.course);
                if fixture.place < course.games {
                    add(&mut self.test);
                }
            }
            Part::Rung(name) => add(self.rungs.entry(name.into()).or_default()),
            Part::Previous => {}
        }
    }
}
