//! Tournaments that the page has started, or opened from a record.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use reversi_arena::error::Result;
use reversi_arena::schedule::MOST_BOTS;
use reversi_arena::text;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::server::kept_tournament::{KeptTournament, Report};
use crate::server::refusal::{Refusal, RouteResult};
use crate::server::roster::ListedBot;
use crate::server::site::{SharedSite, Site};
use crate::server::work::{self, CancelOnDrop};
use crate::settings::{Openings, Settings};
use crate::tournament::Tournament;

/// The most games in one, which keeps its record small enough to open again.
const MOST_GAMES: u64 = 500_000;
/// How long a report on a running tournament is held back, so that a client may ask in a loop.
/// A timer in the page would not do, since browsers slow those in a hidden tab.
const PULSE: Duration = Duration::from_millis(150);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewTournament {
    #[serde(with = "text::as_text")]
    game: reversi_rules::Game,
    bots: Vec<String>,
    games: Option<u64>,
    seed: Option<u64>,
    /// Random plies before each pair of games.
    #[serde(default)]
    plies: u32,
}

impl NewTournament {
    fn settings(&self, base: Settings) -> Settings {
        Settings {
            game: Some(self.game),
            games: self.games.unwrap_or(base.games),
            seed: self.seed.unwrap_or(base.seed),
            openings: (self.plies > 0).then_some(Openings::Random(self.plies)),
            ..base
        }
    }

    fn listed_bots(&self, site: &Site, games: u64) -> RouteResult<Vec<Arc<ListedBot>>> {
        let bots = self.bots.len();
        if !(2..=MOST_BOTS).contains(&bots) {
            return Err(Refusal::bad(format!("a tournament has from 2 to 1,000 bots, not {bots}")));
        }
        if games.saturating_mul((bots * (bots - 1) / 2) as u64) > MOST_GAMES {
            return Err(Refusal::bad(
                "the page plays at most 500,000 games: use `reversi tournament` for more",
            ));
        }
        self.bots.iter().map(|name| site.roster.find(name)).collect()
    }
}

/// Two bots play a match, and more a round robin.
fn prepare(listed_bots: &[Arc<ListedBot>], settings: &Settings) -> Result<Tournament> {
    let bots = listed_bots.iter().map(|listed| listed.bot.clone()).collect::<Result<Vec<_>>>()?;
    match &bots[..] {
        [first, second] => Tournament::between(first, second, settings),
        bots => Tournament::round_robin(bots, settings),
    }
}

pub(super) async fn start(
    State(site): SharedSite,
    Json(wanted): Json<NewTournament>,
) -> RouteResult<Json<Value>> {
    let cancel = CancelOnDrop::default();
    let settings = wanted.settings(cancel.attach(&site.settings));
    let listed_bots = wanted.listed_bots(&site, settings.games)?;
    let (tournament, listed_bots) =
        work::run(move |_| Ok((prepare(&listed_bots, &settings)?, listed_bots))).await?;
    let kept = KeptTournament::play(tournament, listed_bots, cancel)?;
    Ok(Json(json!({ "id": site.tournaments.add(kept) })))
}

pub(super) async fn open(State(site): SharedSite, record: Bytes) -> RouteResult<Json<Value>> {
    let kept = work::run(move |stop| KeptTournament::recorded(&record, stop)).await?;
    Ok(Json(json!({ "id": site.tournaments.add(kept) })))
}

#[derive(Deserialize)]
pub(super) struct Detail {
    /// Leaves out the pairings of more bots than a cross table has, which grow with their square.
    #[serde(default)]
    brief: bool,
}

pub(super) async fn report(
    State(site): SharedSite,
    Path(id): Path<u64>,
    Query(Detail { brief }): Query<Detail>,
) -> RouteResult<Json<Report>> {
    let kept = site.tournaments.find(id)?;
    if kept.is_running() {
        tokio::time::sleep(PULSE).await;
    }
    Ok(Json(work::run(move |_| Ok(kept.report(brief))).await?))
}

pub(super) async fn stop(State(site): SharedSite, Path(id): Path<u64>) -> RouteResult<Json<Value>> {
    site.tournaments.find(id)?.stop();
    Ok(Json(json!({})))
}
