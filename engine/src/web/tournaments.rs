//! Tournaments that the page has started, or opened from a record.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bots::Listed;
use super::event::{Event, Report};
use super::refusal::{Answer, Refusal};
use super::work::{self, Leash};
use super::{Shared, Site};
use crate::lineup::MOST_BOTS;
use crate::parallel::lock;
use crate::record::Merged;
use crate::{Error, Openings, Result, Settings, Tournament};

/// How many tournaments are kept. A new one pushes out the oldest.
const MOST_KEPT: usize = 32;
/// The most games in one, which keeps its record small enough to open again.
const MOST_GAMES: u64 = 500_000;
/// How long a report on a running tournament is held back, so that a client may ask in a loop.
/// A timer in the page would not do, since browsers slow those in a hidden tab.
const PULSE: Duration = Duration::from_millis(150);

/// The tournaments, by number.
#[derive(Default)]
pub(super) struct Shelf(Mutex<BTreeMap<u64, Arc<Event>>>);

impl Shelf {
    fn add(&self, event: Arc<Event>) -> Json<Value> {
        let mut events = lock(&self.0);
        let id = events.last_key_value().map_or(1, |(last, _)| last + 1);
        events.insert(id, event);
        if events.len() > MOST_KEPT {
            events.pop_first();
        }
        Json(json!({ "id": id }))
    }

    pub(super) fn find(&self, id: u64) -> Answer<Arc<Event>> {
        let event = lock(&self.0).get(&id).cloned();
        event.ok_or_else(|| Refusal::not_found(format!("there is no tournament {id}")))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    #[serde(with = "crate::as_text")]
    game: reversi_rules::Game,
    bots: Vec<String>,
    games: Option<u64>,
    seed: Option<u64>,
    /// Random plies before each pair of games.
    #[serde(default)]
    plies: u32,
}

impl Entry {
    fn settings(&self, base: Settings) -> Settings {
        Settings {
            game: Some(self.game),
            games: self.games.unwrap_or(base.games),
            seed: self.seed.unwrap_or(base.seed),
            openings: (self.plies > 0).then_some(Openings::Random(self.plies)),
            ..base
        }
    }

    fn entrants(&self, site: &Site, games: u64) -> Answer<Vec<Arc<Listed>>> {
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
fn prepare(entrants: &[Arc<Listed>], settings: &Settings) -> Result<Tournament> {
    let bots = entrants.iter().map(|listed| listed.bot.clone()).collect::<Result<Vec<_>>>()?;
    match &bots[..] {
        [first, second] => Tournament::between(first, second, settings),
        bots => Tournament::round_robin(bots, settings),
    }
}

pub(super) async fn start(State(site): Shared, Json(entry): Json<Entry>) -> Answer<Json<Value>> {
    let leash = Leash::default();
    let settings = entry.settings(leash.hold(&site.settings));
    let entrants = entry.entrants(&site, settings.games)?;
    let (tournament, entrants) =
        work::run(move |_| Ok((prepare(&entrants, &settings)?, entrants))).await?;
    Ok(site.tournaments.add(Event::play(tournament, entrants, leash)?))
}

pub(super) async fn open(State(site): Shared, record: Bytes) -> Answer<Json<Value>> {
    let event = work::run(move |stop| {
        let file = Event::new_record()?;
        fs::write(&file, record).map_err(|error| Error::writing(&file, &error))?;
        // The name of our copy would mean nothing to the user.
        let path = file.display().to_string();
        let merged = Merged::read(&[&file], stop).map_err(|error| {
            let why = error.to_string().replace(&format!("{path}:"), "line ");
            Error::input(why.replace(&path, "the record"))
        })?;
        Ok(Event::recorded(file, merged.tally))
    });
    Ok(site.tournaments.add(event.await?))
}

#[derive(Deserialize)]
pub(super) struct Detail {
    /// Leaves out the pairings of more bots than a cross table has, which grow with their square.
    #[serde(default)]
    brief: bool,
}

pub(super) async fn report(
    State(site): Shared,
    Path(id): Path<u64>,
    Query(Detail { brief }): Query<Detail>,
) -> Answer<Json<Report>> {
    let event = site.tournaments.find(id)?;
    if event.is_running() {
        tokio::time::sleep(PULSE).await;
    }
    Ok(Json(work::run(move |_| Ok(event.report(brief))).await?))
}

pub(super) async fn stop(State(site): Shared, Path(id): Path<u64>) -> Answer<Json<Value>> {
    site.tournaments.find(id)?.stop();
    Ok(Json(json!({})))
}
