//! What the games of a [`LongRun`] show so far, as figures and as sentences for a student.

use reversi_rules::Game;
use serde::Serialize;

use super::Course;
use super::long_run::{FIRST_RATING_GAMES, LongRun, MATCH_LENGTH};
use crate::ladder::{LoneBot, OPENING_PLIES, RUNGS};
use crate::results::Outcomes;
use crate::stats::{Significance, share_interval};
use crate::text;

/// The test counts as lucky or unlucky if its share of the points is this far outside the interval
/// of the long run's share.
const LUCK_MARGIN: f64 = 0.1;
/// Before a match is complete, a lead counts only if it is this many standard errors (the
/// Haybittle–Peto rule). The result is looked at after every round, and by the usual 95% rule some
/// round would often show a lead that is only chance.
const EARLY_LEAD: f64 = 3.0;

/// The findings of a long run so far. A finding is `None` until enough games have been played.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Progress {
    /// The bot's share of the points against the course's opponents.
    share: Option<Estimate>,
    /// A sentence that says that the test's result was luck, if it was.
    luck: Option<String>,
    rating: Option<LadderRating>,
    /// A sentence that says that errors have lowered the rating, if they have.
    caveat: Option<String>,
    /// The bot's share of the points against its previous version.
    previous: Option<Estimate>,
}

/// A share of the points, from 0 to 1, with its 95% confidence interval.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Estimate {
    share: f64,
    low: f64,
    high: f64,
    games: u64,
    /// Whether the bot is stronger than its opponent. `None` if the games cannot tell yet.
    is_stronger: Option<bool>,
    text: String,
}

/// A rating on the ladder's scale, with its 95% confidence interval.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct LadderRating {
    rating: f64,
    rating_low: f64,
    rating_high: f64,
    games: u64,
    /// The nearest stock bot with a higher rating.
    above: Option<Rung>,
    /// The nearest stock bot with a lower rating.
    below: Option<Rung>,
    text: String,
}

/// A stock bot with its fixed rating.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Rung {
    name: &'static str,
    rating: i32,
}

impl Progress {
    /// The findings of a long run that was played on `game`, for a bot of `course`.
    pub fn of(run: &LongRun, course: &Course, game: Game) -> Self {
        let share = against_course(run.course, course);
        let is_test_over = run.test.games() == course.test_games();
        Self {
            luck: share.as_ref().filter(|_| is_test_over).and_then(|it| luck(run.test, it)),
            share,
            rating: LadderRating::of(&LoneBot::new(game, &run.rungs), game),
            caveat: (run.errors > 0).then(|| {
                format!(
                    "The bot had an error in {} against the stock bots, which lowers its rating. \
                     Unlike the test's games, those games start after {OPENING_PLIES} random moves.",
                    text::count(run.errors, "game")
                )
            }),
            previous: against_previous(run),
        }
    }

    /// The sentence of each finding.
    pub fn sentences(&self) -> impl Iterator<Item = &String> {
        let [share, previous] = [&self.share, &self.previous].map(|it| Some(&it.as_ref()?.text));
        let rating = self.rating.as_ref().map(|it| &it.text);
        [share, self.luck.as_ref(), rating, self.caveat.as_ref(), previous].into_iter().flatten()
    }
}

impl Estimate {
    /// A share against `opponent`, with a sentence that gives the figures.
    fn new(share: f64, games: u64, opponent: &str) -> Self {
        let [low, high] = share_interval(share, games);
        let text = format!(
            "In {} against {opponent}, the bot took {} of the points (very likely between {} and \
             {}).",
            text::count(games, "game"),
            whole_percent(share),
            whole_percent(low),
            whole_percent(high)
        );
        let lead = (2.0 * share - 1.0).abs() * (games as f64).sqrt();
        let is_clear = (low > 0.5 || high < 0.5) && (games >= MATCH_LENGTH || lead >= EARLY_LEAD);
        let is_stronger = is_clear.then_some(share > 0.5);
        Self { share, low, high, games, is_stronger, text }
    }
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn against_course(outcomes: Outcomes, course: &Course) -> Option<Estimate> {
    let opponents = if let [only] = course.opponents { only } else { "the course's opponents" };
    Some(Estimate::new(outcomes.share()?, outcomes.games(), opponents))
}

/// Compares the result of the `test` with the bot's share in the `long` run.
fn luck(test: Outcomes, long: &Estimate) -> Option<String> {
    let (share, games) = (test.share()?, test.games());
    let is_complete = long.games >= MATCH_LENGTH;
    Some(match (test.quality().is_some(), long.is_stronger) {
        (true, Some(false)) => {
            format!("The pass was luck. The bot would usually fail a test of {games} games.")
        }
        (false, Some(true)) => {
            format!("The test's {games} games were bad luck. The bot would usually pass.")
        }
        (_, None) if is_complete => format!(
            "The bot is so close to 50% that luck decides whether it passes a test of {games} games."
        ),
        _ if share > long.high + LUCK_MARGIN || share < long.low - LUCK_MARGIN => format!(
            "The test's {games} games were {}: the bot took {} in them, but usually takes about {}.",
            if share > long.share { "lucky" } else { "unlucky" },
            whole_percent(share),
            whole_percent(long.share)
        ),
        _ => return None,
    })
}

fn against_previous(run: &LongRun) -> Option<Estimate> {
    let games = Some(2 * run.previous_pairs()).filter(|&games| games > 0)?;
    let half_points: u64 = (0..).zip(run.previous).map(|(halves, pairs)| halves * pairs).sum();
    let share =
        Estimate::new(half_points as f64 / (2 * games) as f64, games, "the previous version");
    // The verdict must hold by the test of `reversi match`, and by the interval that is shown.
    let is_clear = matches!(Significance::new(&run.previous), Significance::Stronger(_));
    let is_stronger = share.is_stronger.filter(|_| is_clear);
    let verdict = match is_stronger {
        Some(true) => "The change helped.",
        Some(false) => "The change made the bot weaker.",
        None if games < MATCH_LENGTH => "It is too early to tell whether the change helped.",
        None => "The change made no clear difference.",
    };
    Some(Estimate { is_stronger, text: format!("{verdict} {}", share.text), ..share })
}

impl LadderRating {
    fn of(bot: &LoneBot, game: Game) -> Option<Self> {
        let games = Some(bot.games()).filter(|&games| games >= FIRST_RATING_GAMES)?;
        let fitted = bot.rating();
        let (rating, [rating_low, rating_high]) = (fitted.value, fitted.interval());
        let rungs = RUNGS.map(|(name, ratings)| Rung { name, rating: ratings[game as usize] });
        let is_above = |rung: &Rung| f64::from(rung.rating) > rating;
        let above = rungs.into_iter().filter(is_above).min_by_key(|it| it.rating);
        let below = rungs.into_iter().filter(|it| !is_above(it)).max_by_key(|it| it.rating);
        let neighbours =
            [("above", below), ("below", above)].into_iter().filter_map(|(word, it)| {
                it.map(|Rung { name, rating }| format!("{word} {name} ({rating})"))
            });
        let text = format!(
            "After {} against the stock bots, the bot's rating is {} ± {}, {}.",
            text::count(games, "game"),
            rating.round() as i64,
            (rating_high - rating).ceil(),
            neighbours.collect::<Vec<_>>().join(" and ")
        );
        Some(Self { rating, rating_low, rating_high, games, above, below, text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::SIX;

    fn outcomes(wins: u64, losses: u64) -> Outcomes {
        Outcomes { wins, draws: 0, losses }
    }

    #[test]
    fn luck_is_named_only_when_the_long_run_contradicts_the_test() {
        for (test, long, expected) in [
            ((4, 2), (60, 140), Some("The pass was luck.")),
            ((2, 4), (140, 60), Some("The test's 6 games were bad luck.")),
            ((3, 3), (104, 96), Some("The bot is so close to 50%")),
            ((6, 0), (140, 60), Some("The test's 6 games were lucky")),
            ((4, 2), (140, 60), None),
            ((1, 5), (40, 160), None),
            // Eight games cannot contradict the six that they include.
            ((4, 2), (4, 4), None),
        ] {
            let [test, course] = [test, long].map(|(wins, losses)| outcomes(wins, losses));
            let run = LongRun { course, test, ..LongRun::default() };
            let luck = Progress::of(&run, &SIX, Game::Six).luck;
            let beginning = luck.as_deref().map(|it| &it[..expected.map_or(it.len(), str::len)]);
            assert_eq!(beginning, expected);
        }
    }

    #[test]
    fn a_bot_that_is_level_with_a_rung_gets_about_that_rungs_rating() {
        let rungs = [("house".to_owned(), outcomes(105, 95))].into();
        let progress = Progress::of(&LongRun { rungs, ..LongRun::default() }, &SIX, Game::Six);
        let LadderRating { rating, above, below, .. } = progress.rating.unwrap();
        // A score of 52.5% is a lead of 400 × log10(105 / 95), or 17 Elo, over the 419 of `house`.
        assert!((rating - 436.4).abs() < 1.0, "{rating}");
        assert_eq!([above, below].map(|it| it.unwrap().name), ["mystery", "house"]);
    }

    #[test]
    fn a_change_helped_only_if_the_lead_is_beyond_chance() {
        for (previous, expected) in [
            ([0, 0, 100, 0, 0], None),
            ([0, 0, 0, 0, 4], None),
            // The same lead, of about 2.3 standard errors, after 100 games and after all 200.
            ([3, 0, 32, 0, 15], None),
            ([8, 0, 68, 0, 24], Some(true)),
            ([20, 0, 55, 0, 25], None),
            ([5, 0, 45, 0, 50], Some(true)),
            ([50, 0, 45, 0, 5], Some(false)),
        ] {
            let found = against_previous(&LongRun { previous, ..LongRun::default() });
            assert_eq!(found.unwrap().is_stronger, expected, "{previous:?}");
        }
    }
}
