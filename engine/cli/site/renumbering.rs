//! Hiding the order in which a record's bots were entered, which is mostly that of the class list.
//!
//! That order shows in the header, in ties, in the games' numbers, in the order of the lines, and in
//! which bot has Black first.

use std::collections::BTreeMap;
use std::io::Cursor;

use reversi_arena::error::Result;
use reversi_arena::input::Input;
use reversi_arena::record::{Reader, RecordedGame, push_line};
use reversi_arena::results::Tally;
use reversi_arena::schedule::Header;
use reversi_arena::text::Digest;

/// The key that orders bots with equal results. Aliases may have been handed out down the class
/// list, so their alphabetical order will not do.
pub(super) fn tie_break(alias: &str) -> String {
    Digest::of(alias)
}

/// Why the games of this tally would show the order of entry under any numbers, if they would.
pub(super) fn why_order_would_leak(tally: &Tally) -> Option<&'static str> {
    if tally.missing() > 0 {
        Some(
            "games are missing, and the gaps would give away the order of the real names: finish \
             it with --resume, or join all its shards with `cat`",
        )
    } else if !games_per_pairing(tally).is_multiple_of(2) {
        Some(
            "each pairing has an odd number of games, and the colours of the last would give away \
             the order of the real names: play it again with an even number of --games",
        )
    } else {
        None
    }
}

/// The record that `tally` has counted, as if its bots had been entered in the order of the
/// standings. There must be no [`obstacle`].
pub(super) fn by_standings(record: String, tally: &Tally) -> Result<String> {
    let ranking = tally.ranking(tie_break);
    let mut ranks = vec![0; ranking.len()];
    for (rank, &bot) in ranking.iter().enumerate() {
        ranks[bot] = rank;
    }
    let header = Header {
        bots: ranking.iter().map(|&bot| tally.header().bots[bot].clone()).collect(),
        games: games_per_pairing(tally),
        // The bounds of a sequential test are for the bot that was entered first.
        sprt: None,
        ..tally.header().clone()
    };

    let (schedule, mut lines) = (header.schedule(), BTreeMap::new());
    let mut reader = Reader::new(Input::new(None, Cursor::new(record))?)?;
    while let Some((fixture, played)) = reader.next_game()? {
        // A game stays in its pair, which has its opening. The higher bot has Black first.
        let [black, white] = fixture.bots.map(|bot| ranks[bot]);
        let place = 2 * fixture.pair() + u64::from(black > white);
        let number = schedule.number([black.min(white), black.max(white)], place);
        let game = RecordedGame::new(&header, schedule.fixture(number), &played);
        push_line(lines.entry(number).or_default(), &game);
    }
    let mut renumbered = String::new();
    push_line(&mut renumbered, &header);
    renumbered.extend(lines.into_values());
    Ok(renumbered)
}

/// For a finished tally. A sequential test may have ended before the number in its header.
fn games_per_pairing(tally: &Tally) -> u64 {
    tally.games() / tally.schedule().pairings.len() as u64
}
