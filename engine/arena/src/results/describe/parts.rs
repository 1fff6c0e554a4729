//! Phrases that the reports of matches and of round robins both use.

use crate::hint::{Advice, Hint};
use crate::results::outcomes::Outcomes;
use crate::results::summary::Standing;
use crate::results::tally::Tally;
use crate::text;

/// The most characters of a bot's name that a table shows.
pub(super) const NAME_WIDTH: usize = 40;

/// The sentence that tells the user how to avoid repeated games.
pub(super) fn repeats_advice(advice: Advice) -> String {
    format!("To vary the games, start them from different openings{}.", advice(Hint::Openings))
}

/// A bot's share of the points as a percentage, or "-" if the bot has played no game.
pub(super) fn share(outcomes: Outcomes) -> String {
    outcomes.share().map_or_else(|| "-".into(), text::percent)
}

/// The number of games played, the board and the seed, as in "6 games on 6x6, seed 1". An unusual
/// goal is named too.
pub fn extent(tally: &Tally) -> String {
    let (header, played) = (tally.header(), tally.games());
    let games = if tally.missing() == 0 || header.sprt.is_some() {
        text::count(played, "game")
    } else {
        let scheduled = text::count(tally.schedule().game_count(), "game");
        format!("{} of {scheduled}", text::thousands(played))
    };
    let seed = if header.seed_withheld { String::new() } else { format!(", seed {}", header.seed) };
    let goal = if header.goal.is_most() { "" } else { ", fewest discs win" };
    format!("{games} on {}{goal}{seed}", header.game)
}

/// A bot's rating and the half-width of its 95% confidence interval, as in `["+209", "106"]`.
pub fn rating(standing: &Standing) -> Option<[String; 2]> {
    let (rating, high) = standing.rating.zip(standing.rating_high)?;
    Some([format!("{:+}", rating.round() as i64), (high - rating).ceil().to_string()])
}
