//! A record's first line: all that decides a tournament's games.

use std::collections::HashSet;

use reversi_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::lineup::MOST_BOTS;
use crate::schedule::{Plan, Schedule};
use crate::settings::MOST_GAMES;
use crate::{Error, IllegalRule, Result, Settings, Sprt};

const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Match,
    Tournament,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    format: u64,
    #[serde(with = "crate::as_text")]
    pub(crate) game: Game,
    pub(crate) kind: Kind,
    #[serde(default, rename = "schedule")]
    pub(crate) plan: Plan,
    version: String,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) illegal: IllegalRule,
    move_time: f64,
    memory: u64,
    pub(crate) openings: Option<String>,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Option<String>,
    bots: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    name: String,
    /// `None` for a bot that could not be built.
    sha256: Option<String>,
}

impl Header {
    pub(crate) fn new(
        kind: Kind,
        plan: Plan,
        game: Game,
        settings: &Settings,
        openings: Option<String>,
    ) -> Self {
        Self {
            format: FORMAT,
            game,
            kind,
            plan,
            version: env!("CARGO_PKG_VERSION").into(),
            games: settings.games,
            seed: settings.seed,
            illegal: settings.illegal_rule(game),
            move_time: settings.time_limit().as_secs_f64(),
            memory: settings.memory_limit(),
            openings,
            sprt: settings.sprt,
            shard: settings.shard.map(|shard| shard.to_string()),
            bots: Vec::new(),
        }
    }

    pub(crate) fn enter(&mut self, name: &str, sha256: Option<String>) {
        self.bots.push(Entry { name: name.to_owned(), sha256 });
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(self.plan, self.bots.iter().map(|bot| bot.name.as_str()), self.games)
    }

    pub(crate) fn bot_count(&self) -> usize {
        self.bots.len()
    }

    pub(crate) fn name(&self, bot: usize) -> &str {
        &self.bots[bot].name
    }

    pub(super) fn parse(line: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(line).unwrap_or_default();
        match value["format"].as_u64() {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => {
                return Err(Error::input(format!(
                    "the record has format {format}, which is newer than this program's {FORMAT}: upgrade reversi"
                )));
            }
            _ => {
                return Err(Error::input(
                    "this is not a record: its first line has no \"format\": 1",
                ));
            }
        }
        if let Some(plan) = value["schedule"].as_u64().filter(|&it| it > Plan::NEWEST.into()) {
            return Err(Error::input(format!(
                "the record has schedule {plan}, which is newer than this program's: upgrade reversi"
            )));
        }
        let damaged = |why: &dyn std::fmt::Display| {
            Error::input(format!("the record's header is damaged: {why}"))
        };
        let header: Self = serde_json::from_value(value).map_err(|error| damaged(&error))?;
        let names: HashSet<_> = header.bots.iter().map(|bot| &bot.name).collect();
        let most = if header.kind == Kind::Match { 2 } else { MOST_BOTS };
        if names.len() != header.bots.len() || !(2..=most).contains(&names.len()) {
            return Err(damaged(&format!("it needs from 2 to {most} bots with different names")));
        }
        if !(1..=MOST_GAMES).contains(&header.games) {
            return Err(damaged(&"its number of games is out of range"));
        }
        Ok(header)
    }

    /// How `other` differs from this header in what decides the games. The shard decides none.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (serde_json::json!(self), serde_json::json!(other));
        let keys = [
            "game",
            "games",
            "seed",
            "illegal",
            "move_time",
            "memory",
            "openings",
            "sprt",
            "schedule",
        ];
        if let Some(key) = keys.into_iter().find(|key| ours[key] != theirs[key]) {
            return Some(format!(
                "its {} is {}, not {}",
                key.replace("games", "number of games"),
                theirs[key],
                ours[key]
            ));
        }
        if self.bots.len() != other.bots.len() {
            return Some(format!("it has {} bots, not {}", other.bots.len(), self.bots.len()));
        }
        let (ours, theirs) =
            self.bots.iter().zip(&other.bots).find(|(ours, theirs)| ours != theirs)?;
        Some(if ours.name == theirs.name {
            format!("the code or the options of {} have changed", ours.name)
        } else {
            format!("it has the bot {} in place of {}", theirs.name, ours.name)
        })
    }
}
