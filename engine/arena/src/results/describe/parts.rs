//! What the descriptions have in common.

use crate::hint::{Advice, Hint};
use crate::results::outcomes::Outcomes;
use crate::results::summary::Standing;
use crate::results::tally::Tally;
use crate::text;

/// The longest name in a table.
pub(super) const NAME_WIDTH: usize = 40;

pub(super) fn against_repeats(advice: Advice) -> String {
    format!("Vary the games with openings{}.", advice(Hint::Openings))
}

pub(super) fn share(outcomes: Outcomes) -> String {
    outcomes.share().map_or_else(|| "-".into(), text::percent)
}

/// "6 games on 6x6, seed 1".
pub fn extent(tally: &Tally) -> String {
    let games = if tally.missing() == 0 || tally.is_sequential() {
        text::count(tally.games(), "game")
    } else {
        format!(
            "{} of {}",
            text::thousands(tally.games()),
            text::count(tally.schedule().game_count(), "game")
        )
    };
    let header = tally.header();
    let seed = if header.seed_withheld { String::new() } else { format!(", seed {}", header.seed) };
    format!("{games} on {}{seed}", header.game)
}

/// A bot's rating with its sign, and how far its interval reaches to either side.
pub fn rating(standing: &Standing) -> Option<[String; 2]> {
    let (rating, high) = standing.rating.zip(standing.rating_high)?;
    Some([format!("{:+}", rating.round() as i64), (high - rating).ceil().to_string()])
}
