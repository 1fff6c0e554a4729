//! The results of a match or a tournament, computed from its running totals. The structs' field
//! names are the keys of the `--json` output.

use std::cmp::Ordering;

use serde::Serialize;

use super::outcomes::Outcomes;
use super::search_means::SearchMeans;
use super::tally::{BotTotals, Tally, Totals};
use super::time_use::{TimeTotals, TimeUse};
use crate::judge::Effort;
use crate::stats::{EloEstimate, Rating, Ratings, Significance, SprtState};

/// The results of a tournament. A match counts as a tournament with one pairing.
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
    /// How many games the bot has played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost. A game between two withdrawn bots is a loss for both.
    pub losses: u64,
    /// The bot's points: 1 for each win, and ½ for each draw.
    pub points: f64,
    /// The bot's discs on the final boards, summed over its games.
    pub pieces: u64,
    /// The bot's final discs minus its opponents' final discs, summed over its games. If the fewest
    /// discs win, the sign is reversed, so that a higher figure is always better.
    pub discs: i64,
    /// Games that the bot lost by forfeit.
    pub forfeits: u64,
    /// How many illegal moves the bot made. Every random move that it got counts as one.
    pub illegal: u64,
    /// Wins over withdrawn bots. These wins earn points, but do not count for ratings.
    pub walkovers: u64,
    /// The bot's rating in Elo, fitted with a weak prior so that it is always finite. The ratings
    /// average 0. `None` if the bot has played no game.
    pub rating: Option<f64>,
    /// The lower end of the 95% confidence interval of `rating`.
    pub rating_low: Option<f64>,
    /// The upper end of the 95% confidence interval of `rating`.
    pub rating_high: Option<f64>,
    /// The bot's rating in Elo, fitted without a prior. These ratings average 0. `None` if no
    /// finite rating fits, as for a bot that won or lost every game.
    pub elo: Option<f64>,
    /// The lower end of the 95% confidence interval of `elo`.
    pub elo_low: Option<f64>,
    /// The upper end of the 95% confidence interval of `elo`.
    pub elo_high: Option<f64>,
    /// The bot's wins, draws and losses as Black.
    pub as_black: Outcomes,
    /// The bot's wins, draws and losses as White.
    pub as_white: Outcomes,
    /// How the bot used its time, if the tournament has a time control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeUse>,
    /// The bot's mean depth and nodes, if it has reported either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchMeans>,
}

/// The results of the games between two bots. A single figure is the first bot's, and an array is
/// [first bot, second bot].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Match {
    /// The bots' names.
    pub bots: [String; 2],
    /// Games played.
    pub games: u64,
    /// Games that the first bot won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that the first bot lost.
    pub losses: u64,
    /// The first bot's final discs minus the second bot's, summed over the games. If the fewest
    /// discs win, the sign is reversed, so that a higher figure is always better.
    pub discs: i64,
    /// The first bot's points: 1 for each win, and ½ for each draw.
    pub points: f64,
    /// Each bot's discs on the final boards, summed over the games.
    pub pieces: [u64; 2],
    /// Whether the first bot took at least half of the points.
    pub passed: bool,
    /// The first bot's percentage of the points, to one decimal. `None` if it took less than half.
    pub quality: Option<f64>,
    /// Games that each bot lost by forfeit.
    pub forfeits: [u64; 2],
    /// Each bot's illegal moves.
    pub illegal: [u64; 2],
    /// Each bot's mean time for a move, in milliseconds. `None` if the results were read from a
    /// record without a time control, which stores no times.
    pub ms_per_move: [Option<f64>; 2],
    /// How many of the pairing's first 1,000 games are different from each other.
    pub distinct: u64,
    /// The first bot's lead in Elo. Only complete pairs of games (one opening, with the colours
    /// swapped) count.
    pub elo: Option<f64>,
    /// The lower end of the 95% confidence interval of `elo`.
    pub elo_low: Option<f64>,
    /// The upper end of the 95% confidence interval of `elo`.
    pub elo_high: Option<f64>,
    /// The likelihood of superiority: the probability, from 0 to 1, that the first bot is stronger.
    pub los: Option<f64>,
    /// Whether the games are enough to tell that one of the two bots is stronger.
    pub established: bool,
    /// The first bot's wins, draws and losses as Black.
    pub as_black: Outcomes,
    /// The first bot's wins, draws and losses as White.
    pub as_white: Outcomes,
    /// Whether either bot searches until the clock stops it. The same seed may then give different
    /// games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clocked: bool,
    /// The state of the sequential probability ratio test, if the match runs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtState>,
    /// How each bot used its time, if the match has a time control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<[TimeUse; 2]>,
    /// Each bot's mean depth and nodes, if either bot has reported any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<[Option<SearchMeans>; 2]>,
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

    /// Adds the bot's totals in one pairing.
    fn add(&mut self, own: &BotTotals) {
        self.as_black = self.as_black + own.by_colour[0];
        self.as_white = self.as_white + own.by_colour[1];
        let outcomes = self.outcomes();
        Outcomes { wins: self.wins, draws: self.draws, losses: self.losses } = outcomes;
        (self.games, self.points) = (outcomes.games(), outcomes.points());
        self.pieces += own.pieces;
        self.discs += own.lead;
        self.forfeits += own.forfeits;
        self.illegal += own.illegal;
        self.walkovers += own.walkovers;
    }
}

impl Tally {
    /// The standings, and the results of every pairing.
    pub fn results(&self) -> Results {
        self.results_with(&self.ratings(), true)
    }

    /// The results with these ratings. `pairings` is left empty unless `has_pairings` is set,
    /// because a large tournament has very many.
    pub fn results_with(&self, ratings: &Ratings, has_pairings: bool) -> Results {
        let standings = self.standings(ratings).into_iter().map(|(_, standing)| standing).collect();
        let listed = if has_pairings { self.pairings.len() } else { 0 };
        let pairings = (0..listed).map(|pairing| self.summary(pairing)).collect();
        Results { standings, pairings, missing: self.missing() }
    }

    /// How many games are still to be played. This is 0 once a sequential test has its verdict.
    pub fn missing(&self) -> u64 {
        if self.is_decided() { 0 } else { self.schedule().game_count() - self.games() }
    }

    /// For each pairing, the indices of its two bots and its totals.
    pub(super) fn paired(&self) -> impl Iterator<Item = ([usize; 2], &Totals)> {
        self.schedule().pairings.iter().map(|pairing| pairing.bots).zip(&self.pairings)
    }

    /// The results of the pairing with this index.
    pub fn summary(&self, pairing: usize) -> Match {
        let (totals, seats) = (&self.pairings[pairing], self.schedule().pairings[pairing].bots);
        let (bots, estimate) = (totals.bots, EloEstimate::new(&totals.pairs));
        let (outcomes, search) = (bots[0].outcomes(), bots.map(|it| SearchMeans::of(&it.effort)));
        Match {
            bots: seats.map(|bot| self.header().name(bot).to_owned()),
            clocked: seats.iter().any(|&bot| self.header().bots[bot].clocked),
            games: outcomes.games(),
            wins: outcomes.wins,
            draws: outcomes.draws,
            losses: outcomes.losses,
            discs: bots[0].lead,
            points: outcomes.points(),
            pieces: bots.map(|bot| bot.pieces),
            passed: outcomes.quality().is_some(),
            quality: outcomes.quality(),
            forfeits: bots.map(|bot| bot.forfeits),
            illegal: bots.map(|bot| bot.illegal),
            ms_per_move: bots.map(|bot| bot.time.timing.ms_per_move()),
            distinct: totals.fingerprints.len() as u64,
            elo: estimate.elo,
            elo_low: estimate.low,
            elo_high: estimate.high,
            los: estimate.los,
            established: !totals.is_mostly_repeats()
                && matches!(Significance::new(&totals.pairs), Significance::Stronger(_)),
            as_black: bots[0].by_colour[0],
            as_white: bots[0].by_colour[1],
            sprt: self.header().sprt.map(|test| test.state(&totals.pairs)).map(|state| SprtState {
                verdict: state.verdict.filter(|_| !totals.is_mostly_repeats()),
                ..state
            }),
            time: self.is_timed.then(|| [0, 1].map(|it| self.time_use(seats[it], &bots[it].time))),
            search: search.iter().any(Option::is_some).then_some(search),
        }
    }

    fn time_use(&self, bot: usize, totals: &TimeTotals) -> TimeUse {
        totals.summary(self.header().time_control_of(bot))
    }

    /// The bots' ratings, fitted to all games so far.
    pub fn ratings(&self) -> Ratings {
        Ratings::fit(&self.points())
    }

    /// A matrix in which `[i][j]` is the points that bot `i` took from bot `j`, without walkovers.
    pub fn points(&self) -> Vec<Vec<f64>> {
        let bots = self.header().bots.len();
        let mut points = vec![vec![0.0; bots]; bots];
        for ([first, second], totals) in self.paired() {
            (points[first][second], points[second][first]) =
                totals.bots.map(|it| it.outcomes().points() - it.walkovers as f64).into();
        }
        points
    }

    /// Orders standings best first: by share of the points, and then by disc margin. In a gauntlet
    /// the bots do not all meet the same opponents, so the rating comes first, as it is shown.
    fn cmp_rank(&self, a: &Standing, b: &Standing) -> Ordering {
        let is_gauntlet = self.header().gauntlet.is_some();
        let rating = |it: &Standing| it.rating.filter(|_| is_gauntlet).map(|it| it.round() as i64);
        let share = |it: &Standing| it.outcomes().share().unwrap_or(-1.0);
        rating(b).cmp(&rating(a)).then(share(b).total_cmp(&share(a))).then(b.discs.cmp(&a.discs))
    }

    /// Each bot's index and standing, best first. Tied bots are in the order in which they were
    /// entered.
    pub(super) fn standings(&self, ratings: &Ratings) -> Vec<(usize, Standing)> {
        let blank = |bot| {
            let mut it = Standing { name: self.header().name(bot).into(), ..Standing::default() };
            [it.rating, it.rating_low, it.rating_high] = figures(ratings.with_prior.of(bot));
            [it.elo, it.elo_low, it.elo_high] = figures(ratings.without_prior.of(bot));
            (bot, it)
        };
        let mut standings: Vec<_> = (0..self.header().bots.len()).map(blank).collect();
        let mut times = vec![TimeTotals::default(); standings.len()];
        let mut efforts = vec![Effort::default(); standings.len()];
        for (seats, Totals { bots, .. }) in self.paired() {
            for own in [0, 1] {
                standings[seats[own]].1.add(&bots[own]);
                times[seats[own]].merge(&bots[own].time);
                efforts[seats[own]].merge(bots[own].effort);
            }
        }
        for (bot, standing) in &mut standings {
            standing.time = self.is_timed.then(|| self.time_use(*bot, &times[*bot]));
            standing.search = SearchMeans::of(&efforts[*bot]);
        }
        standings.sort_by(|(_, a), (_, b)| self.cmp_rank(a, b));
        standings
    }

    /// The bots' indices in the order of the standings. Tied bots are sorted by `key(name)`.
    pub fn ranking<K: Ord>(&self, key: impl Fn(&str) -> K) -> Vec<usize> {
        let mut standings = self.standings(&self.ratings());
        standings.sort_by(|(_, a), (_, b)| {
            self.cmp_rank(a, b).then_with(|| key(&a.name).cmp(&key(&b.name)))
        });
        standings.into_iter().map(|(bot, _)| bot).collect()
    }
}

/// A rating's value, followed by the lower and upper ends of its confidence interval.
fn figures(rating: Option<Rating>) -> [Option<f64>; 3] {
    let ends = rating.map(Rating::interval);
    [rating.map(|it| it.value), ends.map(|[low, _]| low), ends.map(|[_, high]| high)]
}
