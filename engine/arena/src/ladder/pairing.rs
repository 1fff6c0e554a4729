//! Chooses a ladder's next games. The bot with the least certain rating plays, against the opponent
//! whose games give the most information about the ratings.

use super::Ladder;
use crate::stats::Rating;

/// The number of games in a placement: the first games of a new bot, which give its first rating.
const PLACEMENT_GAMES: u64 = 60;
/// How many games of its placement a bot plays before the ratings are fitted again.
const PLACEMENT_STEP: u64 = 10;
/// When choosing who plays, a game is credited with at least this fraction of the information of a
/// game between equal bots.
const MIN_CREDIT: f64 = 0.7;
/// Games are one-sided if they give less than this fraction of the information that as many games
/// between equal bots would give.
const ONE_SIDED_BELOW: f64 = 0.05;
/// A one-sided game is credited with this many times the information of a game between equal bots.
/// Otherwise a bot that wins or loses every game, whose rating never becomes precise, would get
/// most of the games.
const ONE_SIDED_CREDIT: f64 = 4.0;
/// After this many games between two bots, another game between them is worth half as much. This
/// varies a bot's opponents, because a bot may do unusually well or badly against one opponent.
const HALF_WORTH_GAMES: f64 = 100.0;

impl Ladder {
    /// Whether a member has played all the games of its placement.
    pub fn is_placed(&self, member: usize) -> bool {
        self.games_of(member) >= PLACEMENT_GAMES
    }

    /// Who plays the next pairs of games in the placements of `bots`. Empty if all of `bots` have
    /// finished their placements.
    pub fn next_placements(&self, bots: &[usize], rungs: &[usize]) -> Vec<[usize; 2]> {
        let bots: Vec<_> = bots.iter().copied().filter(|&bot| !self.is_placed(bot)).collect();
        let due =
            bots.iter().map(|&bot| (PLACEMENT_GAMES - self.games_of(bot)).min(PLACEMENT_STEP));
        // If several bots are being placed, most games are between two of them and count for both.
        let games = due.sum::<u64>().div_ceil(bots.len().clamp(1, 2) as u64);
        RoundPlanner::new(self, &bots, rungs).pairs(games)
    }

    /// Who plays the next pairs of games among `bots` and `rungs`. The list covers one round, after
    /// which the ratings are fitted again, and has no more pairs than `games` games need.
    pub fn next_round(&self, bots: &[usize], rungs: &[usize], games: u64) -> Vec<[usize; 2]> {
        let round = (self.games / 50).max(bots.len() as u64).clamp(64, 20_000);
        RoundPlanner::new(self, bots, rungs).pairs(round.min(games))
    }
}

/// Chooses the pairs of games of one round, one pair at a time.
struct RoundPlanner<'a> {
    ladder: &'a Ladder,
    bots: &'a [usize],
    rungs: &'a [usize],
    ratings: Vec<Rating>,
    /// The precision (1/variance) that each member's rating is expected to have after the games
    /// that are planned so far. A rung's precision is infinite.
    precisions: Vec<f64>,
}

impl<'a> RoundPlanner<'a> {
    fn new(ladder: &'a Ladder, bots: &'a [usize], rungs: &'a [usize]) -> Self {
        let ratings = ladder.ratings();
        let precision = |(member, rating): (usize, &Rating)| {
            credited(1.0 / (rating.error * rating.error), ladder.games_of(member), *rating)
        };
        let precisions = ratings.iter().enumerate().map(precision).collect();
        Self { ladder, bots, rungs, ratings, precisions }
    }

    /// Chooses the members for about `games` games, two games for each entry. The most useful games
    /// come first, in case the run is interrupted.
    fn pairs(mut self, games: u64) -> Vec<[usize; 2]> {
        let (count, mut pairs) = (games.div_ceil(2) as usize, Vec::new());
        // In a long round, two bots play several pairs in a row, which saves loading other bots.
        let stretch = (count / (4 * self.bots.len()).max(32)).clamp(1, 8);
        // Games between users' bots rank those bots, and games against rungs tie their ratings to
        // the fixed scale. So one choice in every `period` must be a rung.
        let period = (self.bots.len() as f64).sqrt().ceil() as usize;
        while pairs.len() < count
            && let Some(pair) = self.best((pairs.len() / stretch).is_multiple_of(period))
        {
            for _ in 0..stretch.min(count - pairs.len()) {
                self.add_planned(pair);
                pairs.push(pair);
            }
        }
        pairs
    }

    /// The bot with the least precise rating and its most useful opponent, lower index first.
    fn best(&self, needs_rung: bool) -> Option<[usize; 2]> {
        let by_precision =
            |a: &usize, b: &usize| self.precisions[*a].total_cmp(&self.precisions[*b]);
        let bot = self.bots.iter().copied().min_by(by_precision)?;
        let others = self.bots.iter().filter(|&&other| other != bot && !needs_rung);
        let worths = others.chain(self.rungs).map(|&other| (self.worth(bot, other), other));
        let (_, opponent) = worths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some([bot.min(opponent), bot.max(opponent)])
    }

    /// How useful a game between `bot` and `opponent` would be. The information about the
    /// opponent's rating counts too, the more so the less precise that rating is.
    fn worth(&self, bot: usize, opponent: usize) -> f64 {
        let information = self.ratings[bot].information_against(self.ratings[opponent]);
        let for_opponent = self.precisions[bot] / self.precisions[opponent];
        let met = self.ladder.members[bot].against.get(&opponent).map_or(0, |[_, games]| *games);
        information * (1.0 + for_opponent) / (1.0 + met as f64 / HALF_WORTH_GAMES)
    }

    /// Adds the expected information of a planned pair of games to both members' precisions.
    fn add_planned(&mut self, pair: [usize; 2]) {
        let [first, second] = pair.map(|member| self.ratings[member]);
        for member in pair {
            self.precisions[member] += credited(2.0 * first.information_against(second), 2, first);
        }
    }
}

/// The information with which a member is credited for `games` games that really gave
/// `information`. The credit is raised for uneven games, so that a very strong or very weak bot
/// does not get most of the games.
fn credited(information: f64, games: u64, rating: Rating) -> f64 {
    let if_even = games as f64 * rating.information_against(rating);
    if information < ONE_SIDED_BELOW * if_even {
        ONE_SIDED_CREDIT * if_even
    } else {
        information.max(MIN_CREDIT * if_even)
    }
}
