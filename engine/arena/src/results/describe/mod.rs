//! The text report of a match or a tournament: who won, whether that could be luck, and tables.
//!
//! The text depends only on the games, so `report` prints the same text from a record as the run
//! that wrote the record printed.

mod pairing;
mod parts;
mod search;
mod time;
mod tournament;

pub use pairing::{describe_lead, verdict};
use parts::{NAME_WIDTH, share};
pub use parts::{extent, rating};
pub use tournament::MAX_TABLE_BOTS;

use super::outcomes::Outcomes;
use super::summary::Results;
use super::tally::Tally;
use crate::hint::Advice;
use crate::judge::IllegalRule;
use crate::schedule::RunKind;
use crate::stats::Ratings;
use crate::text::{self, Table};

/// The whole report of a match or a round robin: the answer in sentences, and then the tables.
pub fn describe(tally: &Tally, advice: Advice) -> String {
    let mut paragraphs = match tally.header().kind {
        RunKind::Match => pairing::paragraphs(tally, advice),
        RunKind::Tournament => tournament::paragraphs(tally, advice),
    };
    paragraphs.extend(random_note(tally).into_iter().chain(clock_note(tally)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

/// The report's sentences without its tables, for the web page, which draws its own tables.
pub fn conclusions(tally: &Tally, ratings: &Ratings, advice: Advice) -> Vec<String> {
    let mut sentences = match tally.header().kind {
        _ if tally.games() == 0 => return Vec::new(),
        RunKind::Match => pairing::conclusions(tally, advice),
        RunKind::Tournament => tournament::conclusions(tally, ratings, advice),
    };
    sentences.extend(random_note(tally).into_iter().chain(clock_note(tally)));
    sentences
}

/// Says how many moves the judge chose at random, if it chose any.
fn random_note(tally: &Tally) -> Option<String> {
    let moves: u64 = tally.pairings.iter().flat_map(|it| &it.bots).map(|bot| bot.illegal).sum();
    (tally.header().illegal == IllegalRule::Random && moves > 0).then(|| {
        let moves = text::count(moves, "random move");
        format!(
            "The judge played {moves} for illegal moves and errors, and counts each as illegal."
        )
    })
}

/// A warning that the games may depend on the clock, if that is so.
fn clock_note(tally: &Tally) -> Option<String> {
    let clocked = tally.header().bots.iter().filter(|bot| bot.clocked);
    let names: Vec<_> = clocked.map(|bot| bot.name.as_str()).collect();
    let cause = if names.is_empty() {
        tally.is_timed.then(|| "if a bot reads the clock or runs short of time".to_owned())?
    } else {
        let names = text::shorten(&names.join(", "), 200);
        format!("because the clock decides how far these bots search: {names}")
    };
    Some(format!("The same seed may give different games next time, {cause}."))
}

/// A table of each bot's wins, draws and losses as Black and as White.
pub fn by_colour(results: &Results) -> String {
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
