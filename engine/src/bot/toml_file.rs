//! Parses the TOML of a manifest or a rubric, with error messages that give the file and line.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::settings::{Openings, Settings, seconds};

pub struct TomlFile<'a> {
    path: &'a Path,
    source: &'a str,
    /// The name of the file's repeated table, such as `strategy` for `[[strategy]]`.
    repeated: &'static str,
    line_ends: Vec<usize>,
}

/// The table of game settings in a manifest or a rubric, before validation.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of settings")]
pub struct SettingsTable {
    game: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    seed: Option<u64>,
    illegal: Option<Spanned<String>>,
    openings: Option<Spanned<String>>,
    move_time: Option<Spanned<f64>>,
    memory: Option<Spanned<u64>>,
}

impl SettingsTable {
    /// A settings table in which only `games` and `openings` may be set.
    pub fn of_series(games: Option<Spanned<u64>>, openings: Option<Spanned<String>>) -> Self {
        Self { games, openings, ..Self::default() }
    }
}

impl<'a> TomlFile<'a> {
    pub fn new(path: &'a Path, source: &'a str, repeated: &'static str) -> Self {
        let line_ends = source.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { path, source, repeated, line_ends }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.source).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let offending_text = self.source.get(span.clone()).unwrap_or_default();
            Error::input(self.reworded(error.message(), offending_text)).at(self.place(&span))
        })
    }

    /// Rewrites a TOML or serde error message in words that a user understands.
    fn reworded(&self, message: &str, offending_text: &str) -> String {
        let mut quoted = message.split('`').skip(1).step_by(2);
        match quoted.next() {
            Some(key) if message.starts_with("unknown field") => text::unknown("key", key, quoted),
            _ if message.contains("escaped value") || message.contains("unicode value") => {
                "a backslash is not allowed here: write the path with /, or in single quotes".into()
            }
            _ if offending_text.starts_with(['“', '‘', '„']) => {
                "curly quotes are not allowed: write straight quotes, as in \"a\"".into()
            }
            _ if message.starts_with("string values must be quoted") => format!(
                "`{offending_text}` is not a valid value: put text in quotes, as in \"house\", and \
                 write a number without a unit, as in 50"
            ),
            _ if message.ends_with("map, expected a sequence")
                || (message == "duplicate key" && offending_text == self.repeated) =>
            {
                format!("write [[{}]], with double brackets", self.repeated)
            }
            _ => message
                .replace("field", "key")
                .replace("u64", "a whole number from 0 up")
                .replace("f64", "a number"),
        }
    }

    pub fn place(&self, span: &Range<usize>) -> String {
        let line = 1 + self.line_ends.partition_point(|&end| end < span.start);
        format!("{}:{line}", self.path.display())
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
        let mut openings = self.parsed(table.openings)?;
        if let Some(Openings::File(path)) = &mut openings {
            *path = self.folder().join(&path);
        }
        let mut settings = Settings {
            game: self.parsed(table.game)?.or(base.game),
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
        if let Some(time) = table.move_time {
            let here = |error: Error| error.at(self.place(&time.span()));
            settings.move_time = Some(seconds(*time.get_ref()).map_err(here)?);
            settings.check().map_err(here)?;
        }
        Ok(settings)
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
