//! A tournament's games, read back from its record.

use std::collections::BTreeMap;
use std::fs;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::{Answer, Refusal};
use super::{Shared, work};
use crate::Error;
use crate::played::Played;
use crate::record::{Header, Reader};
use crate::schedule::Fixture;

const MOST_AT_ONCE: u64 = 1000;

/// A run of the schedule's numbers.
#[derive(Deserialize)]
pub(super) struct Span {
    from: u64,
    count: u64,
}

pub(super) async fn list(
    State(site): Shared,
    Path(id): Path<u64>,
    Query(Span { from, count }): Query<Span>,
) -> Answer<Json<Value>> {
    if count > MOST_AT_ONCE {
        return Err(Refusal::bad("ask for at most 1,000 games at once"));
    }
    let (event, wanted) = (site.tournaments.find(id)?, from..from.saturating_add(count));
    let games = work::run(move |stop| {
        let mut games = BTreeMap::new();
        // The record has no header until the first thread is under way.
        if event.record.metadata().is_ok_and(|file| file.len() == 0) {
            return Ok(games);
        }
        let mut reader = Reader::open(&event.record)?;
        while (games.len() as u64) < count
            && let Some((fixture, played)) = reader.next_game()?
        {
            crate::parallel::go_on(stop)?;
            if wanted.contains(&fixture.number) {
                let described = || describe(&reader.header, fixture, &played);
                games.entry(fixture.number).or_insert_with(described);
            }
        }
        Ok(games)
    });
    Ok(Json(json!({ "games": games.await?.into_values().collect::<Vec<_>>() })))
}

/// A game with its opening as part of its moves, so that it is a line like any other.
fn describe(header: &Header, fixture: Fixture, played: &Played) -> Value {
    let moves = played.opening.moves.iter().chain(&played.moves);
    json!({
        "number": fixture.number,
        "bots": fixture.bots.map(|bot| header.name(bot)),
        "start": played.opening.root.to_string(),
        "moves": moves.map(|&chosen| header.game.name_of(chosen)).collect::<Vec<_>>(),
        "discs": played.discs,
        "winner": played.winner.map(reversi_rules::Side::index),
        "end": played.end,
        "reason": played.reason,
        "illegal": played.illegal,
    })
}

pub(super) async fn record(State(site): Shared, Path(id): Path<u64>) -> Answer<impl IntoResponse> {
    let event = site.tournaments.find(id)?;
    let bytes = work::run(move |_| fs::read(&event.record).map_err(Error::system)).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/jsonl"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"tournament.jsonl\""),
    ];
    Ok((headers, bytes))
}
