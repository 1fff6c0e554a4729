//! `strategies.toml`: the named bots, and their tournament.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;
use reversi_arena::text;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Bot;
use super::options::Assignment;
use crate::settings::{self, Openings, Settings};
use crate::system::files;

pub(crate) const FILE_NAME: &str = "strategies.toml";
/// The shipped manifest, without any bots that a user has added to it.
pub(crate) const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/built-in.toml"));

/// Named bots, and the settings of their tournament.
///
/// ```
/// let manifest = reversi::Manifest::built_in();
/// assert_eq!(manifest.bot("stable-4")?.name(), "stable-4");
/// assert_eq!(manifest.settings().games, 20);
/// # Ok::<(), reversi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    /// An entry whose plugin is missing spoils only the commands that use it.
    entries: Vec<(String, Result<Bot>)>,
    settings: Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default)]
    tournament: TournamentTable,
    #[serde(default)]
    strategy: Vec<StrategyTable>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [tournament] table")]
struct TournamentTable {
    game: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    seed: Option<u64>,
    illegal: Option<Spanned<String>>,
    openings: Option<Spanned<String>>,
    move_time: Option<Spanned<f64>>,
    memory: Option<Spanned<u64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[strategy]] table")]
struct StrategyTable {
    name: Spanned<String>,
    plugin: Spanned<String>,
    #[serde(default)]
    options: BTreeMap<String, Spanned<Value>>,
}

impl Manifest {
    /// `strategies.toml` in the current folder if there is one, and otherwise the built-in one.
    ///
    /// # Errors
    ///
    /// As for [`Manifest::load`].
    pub fn find() -> Result<Self> {
        if Path::new(FILE_NAME).exists() { Self::load(FILE_NAME) } else { Ok(Self::built_in()) }
    }

    /// The stock bots, and two variants of `stable`.
    #[must_use]
    pub fn built_in() -> Self {
        // A slip in the checkout's manifest must not spoil the commands that never use it.
        Self::parse(Path::new("the built-in manifest"), BUILT_IN)
            .unwrap_or_else(|_| Self { entries: Vec::new(), settings: Settings::default() })
    }

    /// Reads a manifest.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is over 1 MiB, or has an unknown key, a bad value or a name twice.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(path.as_ref(), &files::read_text(path.as_ref(), LINE_LIMIT)?)
    }

    pub(crate) fn parse(path: &Path, source: &str) -> Result<Self> {
        let line_ends = source.match_indices('\n').map(|(offset, _)| offset).collect();
        let file = File { path, line_ends };
        let document: Document = toml::from_str(source).map_err(|error| {
            Error::input(reworded(error.message()))
                .at(file.place(&error.span().unwrap_or_default()))
        })?;

        let mut first_uses = HashMap::new();
        let mut entries = Vec::new();
        for table in document.strategy {
            let (name, place) = (table.name.get_ref().clone(), file.place(&table.name.span()));
            if name.trim().is_empty() {
                return Err(Error::input("the name is empty").at(place));
            }
            if let Some(first) = first_uses.insert(name.clone(), place.clone()) {
                return Err(
                    Error::input(format!("the name `{name}` is already used at {first}")).at(place)
                );
            }
            entries.push((name, file.bot(table)));
        }
        Ok(Self { entries, settings: file.settings(document.tournament)? })
    }

    /// The settings under `[tournament]`, with the defaults for the rest.
    #[must_use]
    pub fn settings(&self) -> Settings {
        Settings { stop: std::sync::Arc::default(), ..self.settings.clone() }
    }

    /// Every entry, in order.
    ///
    /// # Errors
    ///
    /// If one names a plugin that does not exist.
    pub fn bots(&self) -> Result<Vec<Bot>> {
        self.entries.iter().map(|(_, bot)| bot.clone()).collect()
    }

    /// The bot that a user means by `text`: an entry, a stock plugin or a path, with any options
    /// after a colon.
    ///
    /// # Errors
    ///
    /// If it is none of these.
    pub fn bot(&self, text: &str) -> Result<Bot> {
        Bot::parse(text, &self.entries)
    }

    pub(crate) fn entries(&self) -> &[(String, Result<Bot>)] {
        &self.entries
    }
}

/// Puts serde's complaints in a manifest's words.
fn reworded(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(key) if message.starts_with("unknown field") => text::unknown("key", key, quoted),
        _ if message.contains("escaped value") || message.contains("unicode value") => {
            "write a path with /, or in single quotes".into()
        }
        _ if message.ends_with("map, expected a sequence") => {
            "write [[strategy]], in two brackets".into()
        }
        _ => message
            .replace("field", "key")
            .replace("u64", "a whole number from 0 up")
            .replace("f64", "a number"),
    }
}

/// The file that a manifest came from.
struct File<'a> {
    path: &'a Path,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn place(&self, span: &Range<usize>) -> String {
        format!(
            "{}:{}",
            self.path.display(),
            1 + self.line_ends.partition_point(|&end| end < span.start)
        )
    }

    fn folder(&self) -> PathBuf {
        self.path.parent().map(Path::to_owned).unwrap_or_default()
    }

    fn bot(&self, table: StrategyTable) -> Result<Bot> {
        let place = self.place(&table.plugin.span());
        let mut bot =
            Bot::of_plugin(table.plugin.get_ref(), &self.folder()).map_err(|e| e.at(&place))?;
        if let Some(name) = bot.language().folder_option.filter(|_| self.folder() != Path::new(""))
        {
            bot.options.push(Assignment::new(name, &self.folder().to_string_lossy()));
        }
        let mut options = Vec::new();
        for (name, value) in table.options {
            let place = self.place(&value.span());
            let value = match value.into_inner() {
                Value::String(text) => text,
                Value::Array(_) | Value::Table(_) => {
                    return Err(
                        Error::input(format!("the option `{name}` takes one value")).at(place)
                    );
                }
                other => other.to_string(),
            };
            options.push(Assignment { name, value, folder: self.folder(), place: Some(place) });
        }
        Ok(bot.with_options(options).renamed(table.name.into_inner()))
    }

    fn settings(&self, table: TournamentTable) -> Result<Settings> {
        let mut settings = Settings {
            game: self.parsed(table.game)?,
            illegal: self.parsed(table.illegal)?,
            openings: self.parsed(table.openings)?,
            ..Settings::default()
        };
        settings.seed = table.seed.unwrap_or(settings.seed);
        if let Some(Openings::File(path)) = &mut settings.openings {
            *path = self.folder().join(&path);
        }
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
            settings.move_time = Some(settings::seconds(*time.get_ref()).map_err(here)?);
            settings.check().map_err(here)?;
        }
        Ok(settings)
    }

    fn parsed<T: FromStr<Err: Display>>(
        &self,
        value: Option<Spanned<String>>,
    ) -> Result<Option<T>> {
        let parse = |text: Spanned<String>| {
            text.get_ref().parse().map_err(|why| Error::input(why).at(self.place(&text.span())))
        };
        value.map(parse).transpose()
    }
}
