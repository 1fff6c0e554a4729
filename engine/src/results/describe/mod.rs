//! Results as text. It depends on the games alone, so a record prints what its run printed.

mod pairing;
mod round_robin;

pub(crate) use round_robin::MOST_CROSSED;

use super::{Outcomes, Results, Tally};
use crate::record::Kind;
use crate::text::{self, Table};

/// The longest name in a table.
const NAME_WIDTH: usize = 40;
const REPEATS_ADVICE: &str = "Vary the games with openings, such as --openings random:6.";

pub(crate) fn describe(tally: &Tally) -> String {
    let paragraphs = match tally.header().kind {
        Kind::Match => pairing::paragraphs(tally),
        Kind::Tournament => round_robin::paragraphs(tally),
    };
    paragraphs
        .into_iter()
        .filter(|paragraph| !paragraph.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Each bot's wins, draws and losses with each colour.
pub(crate) fn by_colour(results: &Results) -> String {
    let mut table =
        Table::new(["By colour", "as Black W-D-L", "share", "as White W-D-L", "share"], &[0]);
    let mut row = |name: &str, colours: [Outcomes; 2]| {
        let cells =
            colours.map(|it| [format!("{}-{}-{}", it.wins, it.draws, it.losses), share(it)]);
        table.row([text::shorten(name, NAME_WIDTH)].into_iter().chain(cells.concat()));
    };
    let mut all = [Outcomes::default(); 2];
    for standing in &results.standings {
        row(&standing.name, [standing.as_black, standing.as_white]);
        all = [all[0] + standing.as_black, all[1] + standing.as_white];
    }
    row("(all bots)", all);
    table.to_string()
}

fn share(outcomes: Outcomes) -> String {
    outcomes.share().map_or_else(|| "-".into(), text::percent)
}

/// "6 games on 6x6, seed 1".
fn extent(tally: &Tally) -> String {
    let games = if tally.missing() == 0 || tally.is_sequential() {
        text::count(tally.games(), "game")
    } else {
        format!(
            "{} of {}",
            indicatif::HumanCount(tally.games()),
            text::count(tally.schedule().len(), "game")
        )
    };
    format!("{games} on {}, seed {}", tally.header().game, tally.header().seed)
}

/// A rating or a lead, with its sign.
fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}
