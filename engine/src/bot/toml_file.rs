//! Parses the TOML of a manifest or a rubric, with error messages that give the file and line.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_arena::time::TimeControl;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use crate::settings::{Openings, Settings, seconds};

/// The keys of a time control.
pub(super) const TIME_KEYS: [&str; 5] = ["time", "move_time", "first_move_time", "clock", "ponder"];
/// The keys of a table of settings, apart from [`TIME_KEYS`].
const OTHER_SETTINGS: [&str; 7] =
    ["game", "games", "seed", "goal", "illegal", "openings", "memory"];

const TIME_ADVICE: &str =
    "write the seconds for a game as time = 60, or with an increment and quotes as time = \"60+1\"";

/// The names of a file's tables, for error messages.
#[derive(Clone, Copy)]
pub struct TableNames {
    /// The table of game settings, such as `tournament` for `[tournament]`.
    pub settings: &'static str,
    /// The repeated table, such as `strategy` for `[[strategy]]`.
    pub repeated: &'static str,
}

pub struct TomlFile<'a> {
    path: &'a Path,
    source: &'a str,
    tables: TableNames,
    line_ends: Vec<usize>,
}

/// The table of game settings in a manifest or a rubric, before validation.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of settings")]
pub struct SettingsTable {
    game: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    seed: Option<u64>,
    goal: Option<Spanned<String>>,
    illegal: Option<Spanned<String>>,
    openings: Option<Spanned<String>>,
    time: Option<Spanned<Value>>,
    move_time: Option<Spanned<f64>>,
    first_move_time: Option<Spanned<f64>>,
    clock: Option<Spanned<String>>,
    ponder: Option<bool>,
    memory: Option<Spanned<u64>>,
}

/// The keys of a time control, before validation. Each table lists these keys itself, because
/// `#[serde(flatten)]` would lose their lines and the check for unknown keys.
pub(super) struct TimeKeys {
    pub(super) time: Option<Spanned<Value>>,
    pub(super) move_time: Option<Spanned<f64>>,
    pub(super) first_move_time: Option<Spanned<f64>>,
    pub(super) clock: Option<Spanned<String>>,
    pub(super) ponder: Option<bool>,
}

impl SettingsTable {
    /// A settings table in which only `games` and `openings` may be set.
    pub fn of_series(games: Option<Spanned<u64>>, openings: Option<Spanned<String>>) -> Self {
        Self { games, openings, ..Self::default() }
    }
}

impl<'a> TomlFile<'a> {
    pub fn new(path: &'a Path, source: &'a str, tables: TableNames) -> Self {
        let line_ends = source.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { path, source, tables, line_ends }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.source).map_err(|error| {
            let span = error.span().unwrap_or_default();
            Error::input(self.reworded(error.message(), &span)).at(self.place(&span))
        })
    }

    /// Rewrites a TOML or serde error message in words that a user understands.
    fn reworded(&self, message: &str, span: &Range<usize>) -> String {
        let offending_text = self.source.get(span.clone()).unwrap_or_default();
        let mut quoted = message.split('`').skip(1).step_by(2);
        if let Some(key) = quoted.next().filter(|_| message.starts_with("unknown field")) {
            return self.unknown_key(key, quoted);
        }
        match self.key_before(span) {
            _ if offending_text.starts_with(['“', '‘', '„']) => {
                "curly quotes are not allowed: write straight quotes, as in \"a\"".into()
            }
            Some("time") => TIME_ADVICE.into(),
            Some("late") if offending_text.ends_with('%') => {
                "put a percentage in quotes, as in late = \"10%\"".into()
            }
            Some(key @ ("move_time" | "first_move_time")) => {
                format!("write a number of seconds, with no quotes or unit, as in {key} = 0.5")
            }
            _ if message.contains("escaped value") || message.contains("unicode value") => {
                "a backslash is not allowed here: write the path with /, or in single quotes".into()
            }
            _ if message.starts_with("string values must be quoted") => format!(
                "`{offending_text}` is not a valid value: put text in quotes, as in \"house\", and \
                 write a number without a unit, as in 50"
            ),
            _ if message.ends_with("map, expected a sequence")
                || (message == "duplicate key" && offending_text == self.tables.repeated) =>
            {
                format!("write [[{}]], with double brackets", self.tables.repeated)
            }
            _ => message
                .replace("field", "key")
                .replace("u64", "a whole number from 0 up")
                .replace("f64", "a number"),
        }
    }

    /// The message for a key that is not among its table's `known` keys.
    fn unknown_key<'k>(&self, key: &str, known: impl Iterator<Item = &'k str>) -> String {
        match key {
            "game_time" | "increment" => format!("unknown key `{key}`: {TIME_ADVICE}"),
            "late" | "pattern" if self.tables.repeated == "test" => {
                format!("the key `{key}` belongs at the top of the rubric, above the first table")
            }
            _ if TIME_KEYS.contains(&key) || OTHER_SETTINGS.contains(&key) => {
                format!("the key `{key}` belongs in the table [{}]", self.tables.settings)
            }
            _ => text::unknown("key", key, known),
        }
    }

    /// The key of the value in which `span` starts, if that value is on the key's own line.
    fn key_before(&self, span: &Range<usize>) -> Option<&str> {
        let line_so_far = self.source.get(..span.start)?.rsplit('\n').next()?;
        Some(line_so_far.split_once('=')?.0.trim())
    }

    pub fn place(&self, span: &Range<usize>) -> String {
        format!("{}:{}", self.path.display(), 1 + self.line_index(span))
    }

    fn line_index(&self, span: &Range<usize>) -> usize {
        self.line_ends.partition_point(|&end| end < span.start)
    }

    /// Makes an error about `value`, prefixed with the file and line where the value stands.
    pub fn error<T>(&self, value: &Spanned<T>, why: impl Display) -> Error {
        Error::input(why).at(self.place(&value.span()))
    }

    /// The folder of this file. Relative paths in the file start from there.
    pub fn folder(&self) -> PathBuf {
        self.path.parent().map(Path::to_owned).unwrap_or_default()
    }

    /// Validates a settings table. Settings that the table leaves out are taken from `base`.
    pub fn settings(&self, table: SettingsTable, base: Settings) -> Result<Settings> {
        // A file beside this one wins over a keyword such as `balanced`.
        let file = table
            .openings
            .as_ref()
            .map(Spanned::get_ref)
            .filter(|it| self.folder().join(it).is_file());
        let mut openings = match file {
            Some(file) => Some(Openings::File(file.into())),
            None => self.parsed(table.openings)?,
        };
        if let Some(Openings::File(path)) = &mut openings {
            *path = self.folder().join(&path);
        }
        let mut settings = Settings {
            game: self.parsed(table.game)?.or(base.game),
            goal: self.parsed(table.goal)?.unwrap_or(base.goal),
            illegal: self.parsed(table.illegal)?.or(base.illegal),
            seed: table.seed.unwrap_or(base.seed),
            openings: openings.or(base.openings),
            ..base
        };
        if let Some(games) = table.games {
            settings.games = *games.get_ref();
            settings.check().map_err(|error| error.at(self.place(&games.span())))?;
        }
        if let Some(memory) = table.memory {
            settings.memory_mb = Some(*memory.get_ref());
            settings.check().map_err(|error| error.at(self.place(&memory.span())))?;
        }
        let SettingsTable { time, move_time, first_move_time, clock, ponder, .. } = table;
        let keys = TimeKeys { time, move_time, first_move_time, clock, ponder };
        Ok(settings.with_time_control(self.time_control(keys)?))
    }

    /// Validates the keys of a time control.
    pub(super) fn time_control(&self, keys: TimeKeys) -> Result<TimeControl> {
        let mut control = TimeControl {
            clock: self.parsed(keys.clock)?,
            ponder: keys.ponder,
            ..TimeControl::UNSET
        };
        if let Some(time) = keys.time {
            let text =
                time.get_ref().as_str().map_or_else(|| time.get_ref().to_string(), Into::into);
            control.time = Some(text.parse().map_err(|_| self.error(&time, TIME_ADVICE))?);
            control.check().map_err(|error| error.at(self.place(&time.span())))?;
        }
        if let Some(time) = keys.move_time {
            let here = |error: Error| error.at(self.place(&time.span()));
            control.move_time = Some(seconds(*time.get_ref()).map_err(here)?);
            control.check().map_err(here)?;
        }
        if let Some(time) = keys.first_move_time {
            let here = |error: Error| error.at(self.place(&time.span()));
            control.first_move_time = Some(seconds(*time.get_ref()).map_err(here)?);
            control.check().map_err(here)?;
        }
        Ok(control)
    }

    fn parsed<T: FromStr<Err: Display>>(
        &self,
        value: Option<Spanned<String>>,
    ) -> Result<Option<T>> {
        let parse =
            |text: Spanned<String>| text.get_ref().parse().map_err(|why| self.error(&text, why));
        value.map(parse).transpose()
    }
}
