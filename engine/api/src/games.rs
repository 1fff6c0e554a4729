//! A tournament's games, read back from its record.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::go_on;
use reversi_arena::record::Reader;
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_AT_ONCE: u64 = 1000;

/// A run of the schedule's numbers.
#[derive(Clone, Copy, Deserialize)]
pub struct Span {
    from: u64,
    count: u64,
}

impl Span {
    pub(crate) fn range(self) -> Result<Range<u64>> {
        if self.count > MOST_AT_ONCE {
            return Err(Error::input("ask for at most 1,000 games at once"));
        }
        Ok(self.from..self.from.saturating_add(self.count))
    }
}

/// The games of a span that a record has, if it has been begun.
pub fn list(record: Option<Reader>, span: Span, stop: &AtomicBool) -> Result<Value> {
    let (wanted, mut games) = (span.range()?, BTreeMap::new());
    let Some(mut reader) = record else { return Ok(json!({ "games": [] })) };
    while (games.len() as u64) < span.count
        && let Some((fixture, played)) = reader.next_game()?
    {
        go_on(stop)?;
        if wanted.contains(&fixture.number) {
            let described = || describe(&SavedGame::recorded(reader.header(), fixture, played));
            games.entry(fixture.number).or_insert_with(described);
        }
    }
    Ok(json!({ "games": games.into_values().collect::<Vec<_>>() }))
}

/// A game with its opening as part of its moves, so that it is a line like any other.
pub(crate) fn describe(saved: &SavedGame) -> Value {
    let (played, game) = (&saved.played, saved.played.line.game());
    json!({
        "number": saved.number,
        "game": game.to_string(),
        "bots": saved.names,
        "event": saved.event,
        "date": saved.date,
        "result": saved.result(),
        "stated": saved.stated.map(|it| it.to_string()),
        "opening": played.opening_plies(),
        "start": played.line.start().to_string(),
        "moves": played.line.moves().map(|chosen| game.name_of(chosen)).collect::<Vec<_>>(),
        "discs": played.discs,
        "winner": played.winner.map(reversi_rules::Side::index),
        "end": played.end,
        "reason": played.reason,
        "illegal": played.illegal,
    })
}
