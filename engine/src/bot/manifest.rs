//! Parses the manifest `strategies.toml`, which names bots and sets up their tournament.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Bot;
use super::options::Assignment;
use super::toml_file::{SettingsTable, TableNames, TimeKeys, TomlFile};
use crate::settings::Settings;
use crate::system::files;

pub const FILE_NAME: &str = "strategies.toml";
/// The text of the built-in manifest: the repository's `strategies.toml` without the user's
/// section.
pub const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/built-in.toml"));

/// A list of named bots, and the settings of their tournament.
///
/// ```
/// let manifest = reversi::Manifest::built_in();
/// assert_eq!(manifest.bot("stable-4")?.name(), "stable-4");
/// assert_eq!(manifest.settings().games, 20);
/// # Ok::<(), reversi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    /// Each bot with its name. A bot whose plugin is missing is stored as an error, so that only
    /// the commands that use this bot fail.
    entries: Vec<(String, Result<Bot>)>,
    settings: Settings,
    /// Where the names that are no entry, stock plugin or path are looked up.
    ladder: Option<(PathBuf, FindVersion)>,
}

/// A function that finds the bot that a word names in the ladder in a folder.
type FindVersion = fn(&Path, &str) -> Option<Result<Bot>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestDocument {
    #[serde(default)]
    tournament: SettingsTable,
    #[serde(default)]
    strategy: Vec<StrategyTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[strategy]] table")]
struct StrategyTable {
    name: Spanned<String>,
    plugin: Spanned<String>,
    #[serde(default)]
    options: BTreeMap<String, Spanned<Value>>,
    time: Option<Spanned<Value>>,
    move_time: Option<Spanned<f64>>,
    first_move_time: Option<Spanned<f64>>,
    clock: Option<Spanned<String>>,
    ponder: Option<bool>,
}

impl Manifest {
    /// Loads `strategies.toml` from the current folder, or returns the built-in manifest if there
    /// is no such file.
    ///
    /// # Errors
    ///
    /// As for [`Manifest::load`].
    pub fn find() -> Result<Self> {
        if Path::new(FILE_NAME).exists() { Self::load(FILE_NAME) } else { Ok(Self::built_in()) }
    }

    /// The built-in manifest, which has the stock bots and two variants of `stable`.
    #[must_use]
    pub fn built_in() -> Self {
        // The built-in manifest comes from a file that users edit. A mistake in that file must not
        // break the commands that never use the manifest, so an error gives an empty manifest.
        Self::parse(Path::new("the built-in manifest"), BUILT_IN).unwrap_or_else(|_| Self {
            entries: Vec::new(),
            settings: Settings::default(),
            ladder: None,
        })
    }

    /// Reads a manifest.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over 1 MiB, has an unknown key or a bad value, or uses a name
    /// twice.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(path.as_ref(), &files::read_text(path.as_ref(), LINE_LIMIT)?)
    }

    #[doc(hidden)]
    pub fn parse(path: &Path, source: &str) -> Result<Self> {
        let file = TomlFile::new(
            path,
            source,
            TableNames { settings: "tournament", repeated: "strategy" },
        );
        let document: ManifestDocument = file.read()?;

        let mut first_uses = HashMap::new();
        let mut entries = Vec::new();
        for table in document.strategy {
            let name = table.name.get_ref().clone();
            if name.trim().is_empty() {
                return Err(file.error(&table.name, "the bot's name is empty"));
            }
            if let Some(first) = first_uses.insert(name.clone(), file.place(&table.name.span())) {
                let why = format!("the name `{name}` is already used at {first}");
                return Err(file.error(&table.name, why));
            }
            entries.push((name, bot(&file, table)));
        }
        let settings = file.settings(document.tournament, Settings::default())?;
        Ok(Self { entries, settings, ladder: None })
    }

    /// The settings in the `[tournament]` table, with defaults for the settings that it leaves out.
    #[must_use]
    pub fn settings(&self) -> Settings {
        Settings { stop: std::sync::Arc::default(), ..self.settings.clone() }
    }

    /// All bots of the manifest, in the order of the file.
    ///
    /// # Errors
    ///
    /// If an entry names a plugin that does not exist.
    pub fn bots(&self) -> Result<Vec<Bot>> {
        self.entries.iter().map(|(_, bot)| bot.clone()).collect()
    }

    /// Finds the bot that `text` names. The text is the name of a manifest entry, a stock plugin or
    /// a path, optionally followed by a colon and options.
    ///
    /// # Errors
    ///
    /// If `text` names no entry, stock plugin or existing path.
    pub fn bot(&self, text: &str) -> Result<Bot> {
        Bot::parse(text, &self.entries, |word| {
            self.ladder.as_ref().and_then(|(folder, find)| find(folder, word))
        })
    }

    /// This manifest, which also finds the versions of bots in the ladder in `folder`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_ladder(self, folder: PathBuf, find: FindVersion) -> Self {
        Self { ladder: Some((folder, find)), ..self }
    }

    #[doc(hidden)]
    pub fn entries(&self) -> &[(String, Result<Bot>)] {
        &self.entries
    }
}

fn bot(file: &TomlFile, table: StrategyTable) -> Result<Bot> {
    let place = file.place(&table.plugin.span());
    let mut bot =
        Bot::of_plugin(table.plugin.get_ref(), &file.folder()).map_err(|e| e.at(&place))?;
    let unset = bot.language().folder_option.filter(|name| bot.option(name).is_none());
    if let Some(name) = unset.filter(|_| file.folder() != Path::new("")) {
        bot.options.push(Assignment::new(name, &file.folder().to_string_lossy()));
    }
    let mut options = Vec::new();
    for (name, value) in table.options {
        let place = file.place(&value.span());
        let value = match value.into_inner() {
            Value::String(text) => text,
            Value::Array(_) | Value::Table(_) => {
                let why = format!("the option `{name}` takes one value, not a list or table");
                return Err(Error::input(why).at(place));
            }
            other => other.to_string(),
        };
        options.push(Assignment { name, value, folder: file.folder(), place: Some(place) });
    }
    let StrategyTable { time, move_time, first_move_time, clock, ponder, .. } = table;
    bot.time_control =
        file.time_control(TimeKeys { time, move_time, first_move_time, clock, ponder })?;
    Ok(bot.with_options(options).renamed(table.name.into_inner()))
}
