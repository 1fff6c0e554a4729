//! A tournament's games, read back from its record.

use std::collections::BTreeMap;
use std::fs;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use reversi_arena::error::Error;
use reversi_arena::judge::{Played, go_on};
use reversi_arena::schedule::{Fixture, Header};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::server::kept_tournament::read_record;
use crate::server::refusal::{Refusal, RouteResult};
use crate::server::site::SharedSite;
use crate::server::work;

const MOST_AT_ONCE: u64 = 1000;

/// A run of the schedule's numbers.
#[derive(Deserialize)]
pub(super) struct Span {
    from: u64,
    count: u64,
}

pub(super) async fn list(
    State(site): SharedSite,
    Path(id): Path<u64>,
    Query(Span { from, count }): Query<Span>,
) -> RouteResult<Json<Value>> {
    if count > MOST_AT_ONCE {
        return Err(Refusal::bad("ask for at most 1,000 games at once"));
    }
    let (kept, wanted) = (site.tournaments.find(id)?, from..from.saturating_add(count));
    let games = work::run(move |stop| {
        let mut games = BTreeMap::new();
        // The record has no header until the first thread is under way.
        if kept.record.metadata().is_ok_and(|file| file.len() == 0) {
            return Ok(games);
        }
        let mut reader = read_record(&kept.record)?;
        while (games.len() as u64) < count
            && let Some((fixture, played)) = reader.next_game()?
        {
            go_on(stop)?;
            if wanted.contains(&fixture.number) {
                let described = || describe(reader.header(), fixture, &played);
                games.entry(fixture.number).or_insert_with(described);
            }
        }
        Ok(games)
    });
    Ok(Json(json!({ "games": games.await?.into_values().collect::<Vec<_>>() })))
}

/// A game with its opening as part of its moves, so that it is a line like any other.
fn describe(header: &Header, fixture: Fixture, played: &Played) -> Value {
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

pub(super) async fn record(
    State(site): SharedSite,
    Path(id): Path<u64>,
) -> RouteResult<impl IntoResponse> {
    let kept = site.tournaments.find(id)?;
    let bytes = work::run(move |_| fs::read(&kept.record).map_err(Error::system)).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/jsonl"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"tournament.jsonl\""),
    ];
    Ok((headers, bytes))
}
