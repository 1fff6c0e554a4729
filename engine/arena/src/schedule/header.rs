//! All that decides a tournament's games. It is the first line of their record.

use std::collections::HashSet;
use std::time::Duration;

use reversi_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fixtures::{Schedule, Scheme};
use crate::error::{Error, Result};
use crate::judge::IllegalRule;
use crate::stats::Sprt;
use crate::text::{self, as_text};

/// The most bots in a tournament.
pub const MOST_BOTS: usize = 1000;
/// More games than any machine can play of one pairing, and few enough that no total can overflow.
pub const MOST_GAMES: u64 = 10_000_000_000;

/// What kind of contest it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Kind {
    /// One pairing, seen from its first bot.
    Match,
    /// A round robin.
    Tournament,
}

/// A tournament's bots and settings. `docs/records.md` describes each key.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the record's keys")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Header {
    pub format: u64,
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub game: Game,
    pub kind: Kind,
    #[serde(default, rename = "schedule")]
    #[cfg_attr(feature = "typescript", ts(as = "u64"))]
    pub scheme: Scheme,
    #[serde(default = "first_hashing")]
    pub hashing: u64,
    pub version: String,
    pub games: u64,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seed_withheld: bool,
    pub illegal: IllegalRule,
    pub move_time: f64,
    pub memory: u64,
    pub openings: Option<String>,
    #[cfg_attr(feature = "typescript", ts(as = "Option<[f64; 2]>"))]
    pub sprt: Option<Sprt>,
    pub shard: Option<String>,
    pub bots: Vec<Entry>,
}

/// A bot in a header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecordedBot"))]
pub struct Entry {
    /// Its name in results.
    pub name: String,
    /// The hash of its code and options, unless it could not be built.
    pub sha256: Option<String>,
    /// The hash that a header with the first `hashing` would have for it, if that is known.
    #[serde(skip)]
    pub core_sha256: Option<String>,
    /// Whether the clock may stop it in a move, so that its games need not repeat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clocked: bool,
}

impl Entry {
    /// A bot that no clock stops.
    pub fn new(name: String, sha256: Option<String>) -> Self {
        Self { name, sha256, core_sha256: None, clocked: false }
    }
}

impl Header {
    /// The format of the records that are written.
    pub const FORMAT: u64 = 1;
    /// What a bot's hash covers. 2 is all of its files, and 1 was those that it names.
    const HASHING: u64 = 2;

    /// Games for each pairing, unless users choose otherwise. The next three are such defaults too.
    pub const GAMES: u64 = 10;
    /// The seed.
    pub const SEED: u64 = 1;
    /// The time for a move.
    pub const MOVE_TIME: Duration = Duration::from_secs(5);
    /// A bot's memory in MB.
    pub const MEMORY: u64 = 1024;

    /// A contest with every setting at its default.
    pub fn new(kind: Kind, game: Game, bots: Vec<Entry>) -> Self {
        Self {
            format: Self::FORMAT,
            game,
            kind,
            scheme: if kind == Kind::Match { Scheme::Matches } else { Scheme::RoundRobin },
            hashing: Self::HASHING,
            version: env!("CARGO_PKG_VERSION").into(),
            games: Self::GAMES,
            seed: Self::SEED,
            seed_withheld: false,
            illegal: IllegalRule::of(game),
            move_time: Self::MOVE_TIME.as_secs_f64(),
            memory: Self::MEMORY,
            openings: None,
            sprt: None,
            shard: None,
            bots,
        }
    }

    /// The games that it calls for.
    pub fn schedule(&self) -> Schedule {
        Schedule::round_robin(
            self.scheme,
            self.bots.iter().map(|bot| bot.name.as_str()),
            self.games,
        )
    }

    /// The name of the bot with this number.
    pub fn name(&self, bot: usize) -> &str {
        &self.bots[bot].name
    }

    pub(crate) fn parse(line: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(line).unwrap_or_default();
        if value["format"].as_u64().is_none_or(|format| format == 0) {
            return Err(Error::input("this is not a record: its first line has no \"format\": 1"));
        }
        for (key, newest) in [("format", Self::FORMAT), ("schedule", Scheme::NEWEST.into())] {
            if let Some(number) = value[key].as_u64().filter(|&number| number > newest) {
                return Err(Error::input(format!(
                    "the record has {key} {number}, which is newer than this program's {newest}: upgrade reversi"
                )));
            }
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
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (serde_json::json!(self), serde_json::json!(other));
        let keys = [
            "game",
            "games",
            "seed",
            "seed_withheld",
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
        let differ = |(ours, theirs): &(&Entry, &Entry)| {
            let core = ours.core_sha256.as_ref().filter(|_| other.hashing == first_hashing());
            (&ours.name, core.or(ours.sha256.as_ref()), ours.clocked)
                != (&theirs.name, theirs.sha256.as_ref(), theirs.clocked)
        };
        let (ours, theirs) = self.bots.iter().zip(&other.bots).find(differ)?;
        let name = &ours.name;
        Some(if *name != theirs.name {
            format!("it has the bot {} in place of {name}", theirs.name)
        } else if self.version == other.version {
            format!("the code or the options of {name} have changed")
        } else {
            format!(
                "it is from reversi {}, not {}, and {name} has another hash there",
                other.version, self.version
            )
        })
    }
}

fn first_hashing() -> u64 {
    1
}

/// Refuses a number of games for each pairing that is out of range.
pub fn check_games(games: u64) -> Result<()> {
    if (1..=MOST_GAMES).contains(&games) {
        return Ok(());
    }
    let most = text::thousands(MOST_GAMES);
    Err(Error::input(format!("games must be from 1 to {most}, not {games}")))
}

/// The names, with a number for each that is repeated: `random`, `random#2`, and so on.
pub fn numbered(names: impl ExactSizeIterator<Item: AsRef<str>>) -> Vec<String> {
    let (count, mut taken) = (names.len(), HashSet::new());
    let mut unique = |name: &str| {
        let candidates = (2..=count).map(|number| format!("{name}#{number}"));
        let mut candidates = [name.to_owned()].into_iter().chain(candidates);
        candidates.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    names.map(|name| unique(name.as_ref())).collect()
}
