//! A tournament's header: the bots and all the settings that determine the games. The header is the
//! first line of the tournament's record.

use std::collections::HashSet;

use reversi_rules::{Game, Goal};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fixtures::{GAUNTLET_VERSION, MATCH_VERSION, ROUND_ROBIN_VERSION, Schedule};
use crate::error::{Error, Result};
use crate::judge::{IllegalRule, Judge};
use crate::stats::Sprt;
use crate::text::{self, as_text};
use crate::time::TimeControl;

/// The maximum number of bots in a tournament.
pub const MAX_BOTS: usize = 1000;
/// The maximum number of games for one pairing. It is more than any machine can play, and small
/// enough that no total overflows.
pub const MAX_GAMES: u64 = 10_000_000_000;

/// Whether a run is a match or a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RunKind {
    /// A match between two bots. Results are reported from the first bot's point of view.
    Match,
    /// A round robin, in which every bot plays every other, or a gauntlet.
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
    pub kind: RunKind,
    #[serde(default = "first_version", rename = "schedule")]
    pub schedule_version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<usize>,
    #[serde(default = "first_version")]
    pub hashing: u64,
    pub version: String,
    pub games: u64,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seed_withheld: bool,
    #[serde(default, with = "as_text", skip_serializing_if = "Goal::is_most")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub goal: Goal,
    pub illegal: IllegalRule,
    #[serde(flatten)]
    pub time_control: TimeControl,
    pub memory: u64,
    pub openings: Option<String>,
    #[cfg_attr(feature = "typescript", ts(as = "Option<[f64; 2]>"))]
    pub sprt: Option<Sprt>,
    pub shard: Option<String>,
    pub bots: Vec<RecordedBot>,
}

/// One bot's name and hash, as a record's header stores them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RecordedBot {
    /// The bot's name in results.
    pub name: String,
    /// The hash of the bot's files and options. `None` if the bot could not be built.
    pub sha256: Option<String>,
    /// The bot's hash under `hashing` version 1, if known. Resuming a record of that version
    /// compares this hash instead of `sha256`.
    #[serde(skip)]
    pub core_sha256: Option<String>,
    /// Whether a time limit may cut the bot's search short, so that the same seed may give
    /// different games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clocked: bool,
    /// All the rules for this bot's time, if they differ from the tournament's. Otherwise no rule
    /// is set.
    #[serde(flatten)]
    pub time_control: TimeControl,
}

impl RecordedBot {
    /// An entry for a bot whose moves do not depend on the clock.
    pub fn new(name: String, sha256: Option<String>) -> Self {
        Self { name, sha256, core_sha256: None, clocked: false, time_control: TimeControl::UNSET }
    }
}

impl Header {
    /// The format version of a record that every release can read.
    pub const FORMAT: u64 = 1;
    /// The format version of a record with the goal `fewest` or the rule `random`. An older release
    /// would take the wrong side for the winner, so it must refuse such a record.
    const RULES_FORMAT: u64 = 2;
    /// The version of the way bots are hashed. Version 2 covers all of a bot's files. Version 1
    /// covered only the bot's own file and the files that the bot names.
    const HASHING: u64 = 2;

    /// The default number of games for each pairing.
    pub const GAMES: u64 = 10;
    /// The default seed.
    pub const SEED: u64 = 1;
    /// The default memory limit for one bot, in MB.
    pub const MEMORY: u64 = 1024;

    /// A header for these bots, with every setting at its default.
    pub fn new(kind: RunKind, game: Game, bots: Vec<RecordedBot>) -> Self {
        let schedule = if kind == RunKind::Match { MATCH_VERSION } else { ROUND_ROBIN_VERSION };
        Self {
            format: Self::FORMAT,
            game,
            kind,
            schedule_version: schedule,
            gauntlet: None,
            hashing: Self::HASHING,
            version: env!("CARGO_PKG_VERSION").into(),
            games: Self::GAMES,
            seed: Self::SEED,
            seed_withheld: false,
            goal: Goal::Most,
            illegal: IllegalRule::of(game),
            time_control: TimeControl::UNSET.normalised(),
            memory: Self::MEMORY,
            openings: None,
            sprt: None,
            shard: None,
            bots,
        }
    }

    /// This header with the rules of `judge`, and with the oldest format that can hold those rules.
    #[must_use]
    pub fn with_rules_of(self, &Judge { goal, illegal, .. }: &Judge) -> Self {
        let is_plain = goal.is_most() && illegal != IllegalRule::Random;
        let format = if is_plain { Self::FORMAT } else { Self::RULES_FORMAT };
        Self { format, goal, illegal, ..self }
    }

    /// This header for a gauntlet of the first `challengers` bots, if that number is given.
    #[must_use]
    pub fn with_gauntlet(self, challengers: Option<usize>) -> Self {
        let schedule_version = challengers.map_or(self.schedule_version, |_| GAUNTLET_VERSION);
        Self { gauntlet: challengers, schedule_version, ..self }
    }

    /// The schedule of all the tournament's games.
    pub fn schedule(&self) -> Schedule {
        let names = self.bots.iter().map(|bot| bot.name.as_str());
        let whole = Schedule::round_robin(self.schedule_version, names, self.games);
        match self.gauntlet {
            Some(challengers) => whole.into_gauntlet(challengers),
            None => whole,
        }
    }

    /// The name of the bot in this seat.
    pub fn name(&self, bot: usize) -> &str {
        &self.bots[bot].name
    }

    /// The rules for the time of the bot in this seat.
    pub fn time_control_of(&self, bot: usize) -> TimeControl {
        let own = self.bots[bot].time_control;
        if own == TimeControl::UNSET { self.time_control } else { own }
    }

    /// Whether any bot plays under a time control.
    pub fn is_timed(&self) -> bool {
        (0..self.bots.len()).any(|bot| self.time_control_of(bot).is_timed())
    }

    pub(crate) fn parse(line: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(line).unwrap_or_default();
        if value["format"].as_u64().is_none_or(|format| format == 0) {
            return Err(Error::input(
                "this is not a record of games: its first line does not contain \"format\": 1",
            ));
        }
        for (key, newest) in [("format", Self::RULES_FORMAT), ("schedule", GAUNTLET_VERSION)] {
            if let Some(number) = value[key].as_u64().filter(|&number| number > newest) {
                return Err(Error::input(format!(
                    "the record has {key} version {number}, but this program reads only up to \
                     version {newest}: upgrade reversi"
                )));
            }
        }
        let damaged = |why: &dyn std::fmt::Display| {
            Error::input(format!("the record's header is damaged: {why}"))
        };
        let header: Self = serde_json::from_value(value).map_err(|error| damaged(&error))?;
        if header.schedule_version == 0 {
            return Err(damaged(&"there is no schedule 0"));
        }
        let names: HashSet<_> = header.bots.iter().map(|bot| &bot.name).collect();
        let most = if header.kind == RunKind::Match { 2 } else { MAX_BOTS };
        if names.len() != header.bots.len() || !(2..=most).contains(&names.len()) {
            return Err(damaged(&format!(
                "it must list at least 2 and at most {most} bots, all with different names"
            )));
        }
        if !(1..=MAX_GAMES).contains(&header.games) {
            return Err(damaged(&"its number of games is out of range"));
        }
        match (header.gauntlet, header.schedule_version == GAUNTLET_VERSION) {
            (Some(count), true) => check_gauntlet(count, names.len()).map_err(|it| damaged(&it))?,
            (None, false) => {}
            _ => return Err(damaged(&"the key `gauntlet` belongs with schedule 3")),
        }
        let mut seats = 0..header.bots.len();
        seats.try_for_each(|bot| header.time_control_of(bot).check()).map_err(|it| damaged(&it))?;
        Ok(header)
    }

    /// Describes the first difference between `other` and this header that would change the games.
    /// The text calls `other` "it". Shards are not compared, because a shard changes no game.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self.goal != other.goal {
            return Some(format!("its goal is \"{}\", not \"{}\"", other.goal, self.goal));
        }
        let (ours, theirs) = (serde_json::json!(self), serde_json::json!(other));
        let keys = [
            ("game", "board"),
            ("games", "number of games"),
            ("seed", "seed"),
            ("seed_withheld", "`seed_withheld` setting"),
            ("illegal", "rule for illegal moves"),
            ("time", "time for a game in seconds"),
            ("move_time", "move time in seconds"),
            ("first_move_time", "time for the first move in seconds"),
            ("clock", "clock"),
            ("ponder", "`ponder` setting"),
            ("memory", "memory limit in MB"),
            ("openings", "openings setting"),
            ("sprt", "sequential test"),
            ("gauntlet", "`gauntlet` setting"),
            ("schedule", "schedule version"),
        ];
        if let Some((key, label)) = keys.into_iter().find(|(key, _)| ours[key] != theirs[key]) {
            let why = format!("its {label} is {}, not {}", theirs[key], ours[key]);
            return Some(why.replace("null", "unset"));
        }
        if self.bots.len() != other.bots.len() {
            return Some(format!("it has {} bots, not {}", other.bots.len(), self.bots.len()));
        }
        let differ = |(ours, theirs): &(&RecordedBot, &RecordedBot)| {
            let core = ours.core_sha256.as_ref().filter(|_| other.hashing == first_version());
            (&ours.name, core.or(ours.sha256.as_ref()), ours.clocked)
                != (&theirs.name, theirs.sha256.as_ref(), theirs.clocked)
        };
        let Some((ours, theirs)) = self.bots.iter().zip(&other.bots).find(differ) else {
            return self.difference_in_time(other);
        };
        let name = &ours.name;
        Some(if *name != theirs.name {
            format!("it has the bot {} in place of {name}", theirs.name)
        } else if self.version == other.version {
            format!("the code or the options of {name} have changed")
        } else {
            format!(
                "it was written by reversi {}, not {}, and the bot {name} is not the same in both",
                other.version, self.version
            )
        })
    }

    /// Describes the first bot whose own time control is not the same in `other`.
    fn difference_in_time(&self, other: &Self) -> Option<String> {
        (0..self.bots.len()).find_map(|bot| {
            let (ours, theirs) = (self.time_control_of(bot), other.time_control_of(bot));
            (ours != theirs).then(|| format!("it gives {} {theirs}, not {ours}", self.name(bot)))
        })
    }
}

/// The version of the schedule or of the hashing, in a record whose header does not state it.
fn first_version() -> u64 {
    1
}

/// Returns an error if the number of games for each pairing is 0 or too large.
pub fn check_games(games: u64) -> Result<()> {
    if (1..=MAX_GAMES).contains(&games) {
        return Ok(());
    }
    let most = text::thousands(MAX_GAMES);
    Err(Error::input(format!("games must be from 1 to {most}, not {games}")))
}

/// Returns an error unless a gauntlet of `bots` bots has both challengers and opponents.
pub fn check_gauntlet(challengers: usize, bots: usize) -> Result<()> {
    let why = if challengers == 0 {
        "a gauntlet needs at least 1 bot that plays the others, not 0".into()
    } else if challengers >= bots {
        let (first, all) =
            (text::count(challengers as u64, "bot"), text::count(bots as u64, "bot"));
        format!("a gauntlet of the first {first} leaves no opponent among {all}")
    } else {
        return Ok(());
    };
    Err(Error::input(why))
}

/// Makes names unique by numbering the repeats: `random`, `random#2`, and so on.
pub fn unique_names(names: impl ExactSizeIterator<Item: AsRef<str>>) -> Vec<String> {
    let (count, mut taken) = (names.len(), HashSet::new());
    let mut unique = |name: &str| {
        let candidates = (2..=count).map(|number| format!("{name}#{number}"));
        let mut candidates = [name.to_owned()].into_iter().chain(candidates);
        candidates.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    names.map(|name| unique(name.as_ref())).collect()
}
