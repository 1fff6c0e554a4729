//! Hides the order in which a record's bots were entered. That order is usually the order of the
//! class list, so it would reveal who is behind each alias.
//!
//! The order shows in the header, in the ranking of tied bots, in the games' numbers, in the order
//! of the record's lines, and in which bot of a pairing plays Black first.

use std::collections::BTreeMap;
use std::io::Cursor;

use reversi_arena::error::Result;
use reversi_arena::input::Input;
use reversi_arena::record::{Reader, RecordedGame, push_line};
use reversi_arena::results::Tally;
use reversi_arena::schedule::Header;
use reversi_arena::text::Digest;

/// The sort key for bots with equal results: a hash of the alias. Alphabetical order is not safe,
/// because aliases may have been handed out in the order of the class list.
pub(super) fn tie_break(alias: &str) -> String {
    Digest::of(alias)
}

/// The error message for a record that would reveal the order of entry even after renumbering.
/// Returns `None` if renumbering hides the order.
pub(super) fn why_order_would_leak(tally: &Tally) -> Option<&'static str> {
    if tally.missing() > 0 {
        Some(
            "games are missing, and the gaps would reveal the order of the real names: finish the \
             tournament with --resume, or join the records of all its shards with `cat`",
        )
    } else if !games_per_pairing(tally).is_multiple_of(2) {
        Some(
            "--games was odd, so the colours in the last games would reveal the order of the real \
             names: play the tournament again with an even number of --games",
        )
    } else {
        None
    }
}

/// Rewrites `record` as if its bots had been entered in the order of the standings, with a
/// gauntlet's challengers first. `tally` holds the record's totals, and
/// [`why_order_would_leak`] must have returned `None` for the tally.
pub(super) fn by_standings(record: String, tally: &Tally) -> Result<String> {
    let mut ranking = tally.ranking(tie_break);
    if let Some(challengers) = tally.header().gauntlet {
        ranking.sort_by_key(|&bot| bot >= challengers);
    }
    let mut ranks = vec![0; ranking.len()];
    for (rank, &bot) in ranking.iter().enumerate() {
        ranks[bot] = rank;
    }
    let header = Header {
        bots: ranking.iter().map(|&bot| tally.header().bots[bot].clone()).collect(),
        games: games_per_pairing(tally),
        // The settings of a sequential test (SPRT) are dropped, because they refer to the bot that
        // was entered first.
        sprt: None,
        ..tally.header().clone()
    };

    let (schedule, mut lines) = (header.schedule(), BTreeMap::new());
    let mut reader = Reader::new(Input::new(None, Cursor::new(record))?)?;
    while let Some((fixture, played)) = reader.next_game()? {
        // A game stays in its colour-swapped pair, because the pair's number determines the
        // opening. Within the pair, the game in which the higher-ranked bot has Black comes first.
        let [black, white] = fixture.bots.map(|bot| ranks[bot]);
        let place = 2 * fixture.pair() + u64::from(black > white);
        let number = schedule.number([black.min(white), black.max(white)], place);
        let number = number.expect("the same bots meet in the renumbered schedule");
        let game = RecordedGame::new(&header, schedule.fixture(number), &played);
        push_line(lines.entry(number).or_default(), &game);
    }
    let mut renumbered = String::new();
    push_line(&mut renumbered, &header);
    renumbered.extend(lines.into_values());
    Ok(renumbered)
}

/// The number of games that each pairing played in a finished run. The header's number may be
/// larger, because a sequential test can stop early.
fn games_per_pairing(tally: &Tally) -> u64 {
    tally.games() / tally.schedule().pairings.len() as u64
}
