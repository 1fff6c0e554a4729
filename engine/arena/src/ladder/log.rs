//! The format of a ladder's journal, `games.jsonl`: a header, and then one line of JSON for each
//! game, added bot and retired bot.

use std::collections::BTreeMap;

use reversi_rules::{Game, Goal};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::JournalLines;
use crate::judge::{IllegalRule, PlayedGame};
use crate::record::RecordedGame;
use crate::schedule::MAX_GAMES;
use crate::text::as_text;

/// The first line of a ladder's journal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LadderHeader {
    /// The version of the file format.
    ladder: u64,
    /// The board.
    #[serde(with = "as_text")]
    pub game: Game,
}

impl LadderHeader {
    const FORMAT: u64 = 1;

    /// The header for a new ladder on this board.
    pub fn new(game: Game) -> Self {
        Self { ladder: Self::FORMAT, game }
    }

    /// Whether the first line of `text` is a ladder's header.
    pub(crate) fn begins(text: &str) -> bool {
        let first = text.trim_start().lines().next().unwrap_or_default();
        serde_json::from_str::<Value>(first).is_ok_and(|it| it["ladder"].is_u64())
    }

    /// Reads the header. Returns `None` if the file is empty, or its only line is incomplete.
    pub fn read(lines: &mut JournalLines) -> Result<Option<Self>> {
        lines.header("ladder", Self::FORMAT)
    }
}

/// A line of the journal that adds or retires a bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// A version of a bot joins the ladder, and replaces any earlier version with the same name.
    Add(BotVersion),
    /// The bot with this name retires, and gets no more games.
    Retire(String),
}

/// One version of a bot in a ladder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BotVersion {
    /// The bot's name, which all its versions share.
    pub name: String,
    /// The version number, counted from 1.
    pub version: u32,
    /// Where this version's code comes from.
    #[serde(flatten)]
    pub origin: Origin,
}

/// Where a ladder member's code comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A rung: the stock bot that has the member's name, with this fixed rating.
    Rung(i32),
    /// A bot that a user added, whose files the ladder has copied.
    Copy(CopiedBot),
}

impl Origin {
    /// Whether both origins are the same rung rating, or the same code and options. The paths of
    /// the files do not matter.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Rung(one), Self::Rung(other)) => one == other,
            (Self::Copy(one), Self::Copy(other)) => one.sha256 == other.sha256,
            _ => false,
        }
    }
}

/// A bot whose files have been copied into the ladder's folder. The paths in this struct are
/// relative to the folder that holds the copy.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CopiedBot {
    /// The SHA-256 hash of the bot's code and options.
    pub sha256: String,
    /// The name of a stock plugin, or a path, as in a manifest's `plugin` key.
    pub plugin: String,
    /// The bot's options, by name.
    pub options: BTreeMap<String, String>,
    /// The folder whose files all belong to the bot, if the bot has such a folder.
    pub folder: Option<String>,
}

impl BotVersion {
    /// The name of this version in the journal's games, as in `mine.py@2`.
    pub fn label(&self) -> String {
        match self.origin {
            Origin::Rung(_) if self.version == 1 => self.name.clone(),
            _ => format!("{}@{}", self.name, self.version),
        }
    }

    /// Whether this member is a rung: a stock bot with a fixed rating.
    pub fn is_rung(&self) -> bool {
        self.fixed_rating().is_some()
    }

    pub(super) fn fixed_rating(&self) -> Option<f64> {
        if let Origin::Rung(rating) = self.origin { Some(rating.into()) } else { None }
    }
}

/// Any line of the journal after the header.
pub(crate) enum Event {
    Change(Change),
    Game { number: u64, labels: [String; 2], played: Box<PlayedGame> },
}

impl Event {
    /// Reads the journal's next line, and checks a game's moves against the rules. Returns `None`
    /// at the end of the journal.
    pub(crate) fn read(lines: &mut JournalLines, game: Game) -> Result<Option<Self>> {
        let Some(line) = lines.next_line()? else { return Ok(None) };
        Self::parse(&line, game).map(Some).map_err(|why| Error::input(why).at(lines.place()))
    }

    fn parse(line: &str, game: Game) -> Result<Self, String> {
        let recorded = serde_json::from_str::<RecordedGame>(line).ok();
        let Some(recorded) = recorded.filter(|it| it.number < MAX_GAMES) else {
            let change = serde_json::from_str(line);
            return change.map(Self::Change).map_err(|_| "this line is damaged".into());
        };
        let number = recorded.number;
        // The log does not hold the ladder's rule for illegal moves, so a game may fit any rule.
        let under = |rule| recorded.played(game, Goal::Most, rule);
        let rules = [IllegalRule::Lose, IllegalRule::Pass, IllegalRule::Random];
        let played = under(IllegalRule::of(game))
            .or_else(|why| rules.into_iter().find_map(|rule| under(rule).ok()).ok_or(why));
        let played = played.map_err(|why| format!("game {number} is impossible: {why}"))?.into();
        Ok(Self::Game { number, labels: recorded.names().map(str::to_owned), played })
    }
}
