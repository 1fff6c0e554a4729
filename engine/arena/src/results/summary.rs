//! The figures of a match or a tournament. Their fields are the JSON's keys.

use std::cmp::Ordering;

use serde::Serialize;

use super::outcomes::Outcomes;
use super::tally::{BotTotals, Tally, Totals};
use crate::stats::{Estimate, Evidence, Rating, Ratings, SprtState};

/// The results of a tournament. Those of a match have one pairing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Results {
    /// The bots, best first.
    pub standings: Vec<Standing>,
    /// The pairings, in the schedule's order.
    pub pairings: Vec<Match>,
    /// How many games of the schedule are still to be played.
    pub missing: u64,
}

/// One bot's totals in a tournament.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standing {
    /// The bot's name.
    pub name: String,
    /// Its games.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost. One between two withdrawn bots is lost by both.
    pub losses: u64,
    /// 1 for a win and ½ for a draw.
    pub points: f64,
    /// Its discs at the end of its games.
    pub pieces: u64,
    /// Its discs less its opponents'.
    pub discs: i64,
    /// Games that it lost by forfeit.
    pub forfeits: u64,
    /// Its illegal moves.
    pub illegal: u64,
    /// Wins over withdrawn bots. They bring points, and count for no rating.
    pub walkovers: u64,
    /// Its rating in Elo, under a weak prior, if it has played. The ratings average 0.
    pub rating: Option<f64>,
    /// The lower end of the rating's 95% interval.
    pub rating_low: Option<f64>,
    /// The upper end of the rating's 95% interval.
    pub rating_high: Option<f64>,
    /// Its rating with no prior. These average 0 too, and a clean sweep has none.
    pub elo: Option<f64>,
    /// The lower end of that one's 95% interval.
    pub elo_low: Option<f64>,
    /// The upper end of that one's 95% interval.
    pub elo_high: Option<f64>,
    /// Its games as Black.
    pub as_black: Outcomes,
    /// Its games as White.
    pub as_white: Outcomes,
}

/// One pairing, from the first bot's side. Arrays are [first bot, second bot].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Match {
    /// The bots' names.
    pub bots: [String; 2],
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The total disc margin.
    pub discs: i64,
    /// 1 for a win and ½ for a draw.
    pub points: f64,
    /// Each bot's total discs.
    pub pieces: [u64; 2],
    /// Whether it took at least half of the points.
    pub passed: bool,
    /// Its percentage of the points, to one decimal, if it passed.
    pub quality: Option<f64>,
    /// Games that each bot lost by forfeit.
    pub forfeits: [u64; 2],
    /// Each bot's illegal moves.
    pub illegal: [u64; 2],
    /// Each bot's mean time for a move. A record does not keep times.
    pub ms_per_move: [Option<f64>; 2],
    /// How many different games there are among the first 1,000.
    pub distinct: u64,
    /// Its lead in Elo, over complete colour-swapped pairs.
    pub elo: Option<f64>,
    /// The lower end of the lead's 95% interval.
    pub elo_low: Option<f64>,
    /// The upper end of the lead's 95% interval.
    pub elo_high: Option<f64>,
    /// The likelihood that it is the stronger bot.
    pub los: Option<f64>,
    /// Whether the games show that one bot is the stronger.
    pub established: bool,
    /// Its games as Black.
    pub as_black: Outcomes,
    /// Its games as White.
    pub as_white: Outcomes,
    /// Whether the clock may stop one of the bots in a move, so that the games need not repeat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clocked: bool,
    /// The sequential test, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtState>,
}

impl Match {
    #[doc(hidden)]
    pub fn outcomes(&self) -> Outcomes {
        self.as_black + self.as_white
    }
}

impl Standing {
    pub(crate) fn outcomes(&self) -> Outcomes {
        self.as_black + self.as_white
    }

    /// The better standing is the lesser.
    fn cmp_rank(&self, other: &Self) -> Ordering {
        let share = |standing: &Self| standing.outcomes().share().unwrap_or(-1.0);
        share(other).total_cmp(&share(self)).then(other.discs.cmp(&self.discs))
    }

    fn add(&mut self, own: &BotTotals, other: &BotTotals) {
        self.as_black = self.as_black + own.by_colour[0];
        self.as_white = self.as_white + own.by_colour[1];
        let outcomes = self.outcomes();
        Outcomes { wins: self.wins, draws: self.draws, losses: self.losses } = outcomes;
        (self.games, self.points) = (outcomes.games(), outcomes.points());
        self.pieces += own.pieces;
        self.discs += own.pieces as i64 - other.pieces as i64;
        self.forfeits += own.forfeits;
        self.illegal += own.illegal;
        self.walkovers += own.walkovers;
    }
}

impl Tally {
    /// All its figures.
    pub fn results(&self) -> Results {
        Results { pairings: self.summaries(), ..self.results_in_brief(&self.ratings()) }
    }

    /// The results without their pairings.
    pub fn results_in_brief(&self, ratings: &Ratings) -> Results {
        let standings = self.standings(ratings).into_iter().map(|(_, standing)| standing);
        Results { standings: standings.collect(), pairings: Vec::new(), missing: self.missing() }
    }

    /// The figures of each pairing.
    pub fn summaries(&self) -> Vec<Match> {
        (0..self.pairings.len()).map(|pairing| self.summary(pairing)).collect()
    }

    /// How many games are still to be played.
    pub fn missing(&self) -> u64 {
        if self.is_decided() { 0 } else { self.schedule().game_count() - self.games() }
    }

    /// Each pairing's two bots and totals.
    pub(super) fn paired(&self) -> impl Iterator<Item = ([usize; 2], &Totals)> {
        self.schedule().pairings.iter().copied().zip(&self.pairings)
    }

    /// The figures of one pairing.
    pub fn summary(&self, pairing: usize) -> Match {
        let totals = &self.pairings[pairing];
        let (bots, estimate) = (totals.bots, Estimate::new(&totals.pairs));
        let outcomes = bots[0].outcomes();
        Match {
            bots: self.schedule().pairings[pairing].map(|bot| self.header().name(bot).to_owned()),
            clocked: self.schedule().pairings[pairing]
                .iter()
                .any(|&bot| self.header().bots[bot].clocked),
            games: outcomes.games(),
            wins: outcomes.wins,
            draws: outcomes.draws,
            losses: outcomes.losses,
            discs: bots[0].pieces as i64 - bots[1].pieces as i64,
            points: outcomes.points(),
            pieces: bots.map(|bot| bot.pieces),
            passed: outcomes.quality().is_some(),
            quality: outcomes.quality(),
            forfeits: bots.map(|bot| bot.forfeits),
            illegal: bots.map(|bot| bot.illegal),
            ms_per_move: bots.map(|bot| bot.timing.ms_per_move()),
            distinct: totals.fingerprints.len() as u64,
            elo: estimate.elo,
            elo_low: estimate.low,
            elo_high: estimate.high,
            los: estimate.los,
            established: !totals.is_mostly_repeats()
                && matches!(Evidence::new(&totals.pairs), Evidence::Stronger(_)),
            as_black: bots[0].by_colour[0],
            as_white: bots[0].by_colour[1],
            sprt: self.header().sprt.map(|test| test.state(&totals.pairs)).map(|state| SprtState {
                verdict: state.verdict.filter(|_| !totals.is_mostly_repeats()),
                ..state
            }),
        }
    }

    pub(super) fn ratings(&self) -> Ratings {
        Ratings::fit(&self.points())
    }

    /// The points that each bot has taken from each other, in games that were played.
    pub fn points(&self) -> Vec<Vec<f64>> {
        let bots = self.header().bots.len();
        let mut points = vec![vec![0.0; bots]; bots];
        for ([first, second], totals) in self.paired() {
            (points[first][second], points[second][first]) =
                totals.bots.map(|it| it.outcomes().points() - it.walkovers as f64).into();
        }
        points
    }

    /// Each bot's number and standing: by share of the points, then by discs, then as entered.
    pub(super) fn standings(&self, ratings: &Ratings) -> Vec<(usize, Standing)> {
        let blank = |bot| {
            let mut it = Standing { name: self.header().name(bot).into(), ..Standing::default() };
            [it.rating, it.rating_low, it.rating_high] = figures(ratings.of(bot));
            [it.elo, it.elo_low, it.elo_high] = figures(ratings.elo_of(bot));
            (bot, it)
        };
        let mut standings: Vec<_> = (0..self.header().bots.len()).map(blank).collect();
        for ([first, second], Totals { bots, .. }) in self.paired() {
            standings[first].1.add(&bots[0], &bots[1]);
            standings[second].1.add(&bots[1], &bots[0]);
        }
        standings.sort_by(|(_, a), (_, b)| a.cmp_rank(b));
        standings
    }

    /// The bots' numbers in the order of the standings, with ties in the order of a key of their
    /// names.
    pub fn ranking<K: Ord>(&self, key: impl Fn(&str) -> K) -> Vec<usize> {
        let mut standings = self.standings(&self.ratings());
        standings
            .sort_by(|(_, a), (_, b)| a.cmp_rank(b).then_with(|| key(&a.name).cmp(&key(&b.name))));
        standings.into_iter().map(|(bot, _)| bot).collect()
    }
}

fn figures(rating: Option<Rating>) -> [Option<f64>; 3] {
    let ends = rating.map(Rating::interval);
    [rating.map(|it| it.value), ends.map(|[low, _]| low), ends.map(|[_, high]| high)]
}
