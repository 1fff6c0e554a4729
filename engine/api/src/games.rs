//! A tournament's games, read back from its record.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Played, go_on};
use reversi_arena::record::Reader;
use reversi_arena::schedule::{Fixture, Header};
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_AT_ONCE: u64 = 1000;

/// A run of the schedule's numbers.
#[derive(Clone, Copy, Deserialize)]
pub struct Span {
    from: u64,
    count: u64,
}

/// The games of a span that a record has, if it has been begun.
pub fn list(
    record: Option<Reader>,
    Span { from, count }: Span,
    stop: &AtomicBool,
) -> Result<Value> {
    if count > MOST_AT_ONCE {
        return Err(Error::input("ask for at most 1,000 games at once"));
    }
    let Some(mut reader) = record else { return Ok(json!({ "games": [] })) };
    let (wanted, mut games) = (from..from.saturating_add(count), BTreeMap::new());
    while (games.len() as u64) < count
        && let Some((fixture, played)) = reader.next_game()?
    {
        go_on(stop)?;
        if wanted.contains(&fixture.number) {
            let described = || describe(reader.header(), fixture, &played);
            games.entry(fixture.number).or_insert_with(described);
        }
    }
    Ok(json!({ "games": games.into_values().collect::<Vec<_>>() }))
}

/// A game with its opening as part of its moves, so that it is a line like any other.
pub(crate) fn describe(header: &Header, fixture: Fixture, played: &Played) -> Value {
    json!({
        "number": fixture.number,
        "bots": fixture.bots.map(|bot| header.name(bot)),
        "start": played.line.start().to_string(),
        "moves": played.line.moves().map(|chosen| header.game.name_of(chosen)).collect::<Vec<_>>(),
        "discs": played.discs,
        "winner": played.winner.map(reversi_rules::Side::index),
        "end": played.end,
        "reason": played.reason,
        "illegal": played.illegal,
    })
}
