//! What the descriptions have in common.

use crate::hint::{Advice, Hint};
use crate::results::outcomes::Outcomes;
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
pub(super) fn extent(tally: &Tally) -> String {
    let games = if tally.missing() == 0 || tally.is_sequential() {
        text::count(tally.games(), "game")
    } else {
        format!(
            "{} of {}",
            text::thousands(tally.games()),
            text::count(tally.schedule().game_count(), "game")
        )
    };
    format!("{games} on {}, seed {}", tally.header().game, tally.header().seed)
}

/// A rating or a lead, with its sign.
pub(super) fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}
