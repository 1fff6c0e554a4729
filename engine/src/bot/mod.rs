//! [`Bot`]: a bot as a user names it, with its options, before anything is built or loaded.

pub mod advice;
pub mod constants;
pub mod discover;
mod entry_points;
pub mod languages;
mod linked;
mod lookup;
pub mod makefile;
pub mod manifest;
pub mod options;
mod parameters;
mod sdk;
pub mod stock;
pub mod toml_file;
pub mod values;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_arena::error::Result;
use reversi_arena::player::{OptionInfo, OptionKind, Plugin};
use reversi_arena::time::TimeControl;
use reversi_arena::trial::BotSource;
use reversi_strategy::Strategy;

use languages::{Capabilities, LIBRARY, Language};
pub use linked::LinkedBot;
use options::Assignment;
use stock::Stock;
use values::{OptionValues, Origin};

use crate::system::{files, paths};

/// The option that lets a bot read an extra file or folder. It may be given several times.
pub const DATA: &str = "data";
/// The option that lists the student's own files in a kit, by their paths from the bot's folder.
pub const SUBMITTED: &str = "submitted";

/// A bot to be played: a plugin or a source file, its options, and the name that results show.
///
/// ```
/// let bot = reversi::Bot::named("stable:depth=4")?;
/// assert_eq!(bot.name(), "stable:depth=4");
/// # Ok::<(), reversi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub source: Source,
    #[doc(hidden)]
    pub options: Vec<Assignment>,
    /// A folder that belongs entirely to this bot, such as a student's submission.
    #[doc(hidden)]
    pub folder: Option<PathBuf>,
    /// For a ladder's copy of a bot, the folder that holds the copied files and their list.
    #[doc(hidden)]
    pub stored_in: Option<PathBuf>,
    /// Whether the bot's games are a ladder's, whose limits replace those of the bot's course.
    #[doc(hidden)]
    pub plays_in_ladder: bool,
    /// The numeric constants of a compiled bot that are read when the bot starts, so that they can
    /// change without another build.
    #[doc(hidden)]
    pub read_at_run_time: Vec<String>,
    #[doc(hidden)]
    pub isolation: Isolation,
    /// The rules for this bot's time that replace those of the run, for time odds.
    #[doc(hidden)]
    pub time_control: TimeControl,
}

/// Whether a stock player runs in this process or in a separate worker process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// In a worker if the user has set a time or memory limit, and otherwise in this process.
    AsLimitsNeed,
    /// Always in a worker, even if no limit is set.
    InWorker,
    /// Always in this process, where no time or memory limit applies.
    Unlimited,
}

/// Where a bot's code comes from.
#[derive(Clone, Debug)]
pub enum Source {
    Stock(&'static Stock),
    /// Code that is part of the current program.
    Linked(Arc<dyn LinkedBot>),
    /// A file or folder that the given language builds into a plugin.
    Built(&'static Language, PathBuf),
    /// A folder in which no bot was found, and the error message that says why.
    Missing(PathBuf, String),
}

impl Bot {
    /// Finds a bot by the name of a stock plugin or by a path, with any options after a colon:
    /// `house`, `stable:depth=4`, `./mybot`, `mine.py`. To use the names in a manifest too, call
    /// [`Manifest::bot`](crate::Manifest::bot).
    ///
    /// # Errors
    ///
    /// If there is no such plugin or file.
    pub fn named(text: &str) -> Result<Self> {
        Self::parse(text, &[], |_| None)
    }

    /// Makes a bot from a strategy that is linked into this program. The bot runs in this process,
    /// where nothing can stop it or limit its memory. Under a time control, it still loses a game
    /// by answering late.
    #[must_use]
    pub fn of<S: Strategy>(name: &str) -> Self {
        Self::linked(name, Plugin::of::<S>())
    }

    /// The name under which the bot appears in results.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The methods for the rest of the engine and for the `reversi` program.
#[doc(hidden)]
impl Bot {
    fn new(name: &str, source: Source) -> Self {
        Self {
            name: name.to_owned(),
            source,
            options: Vec::new(),
            folder: None,
            stored_in: None,
            plays_in_ladder: false,
            read_at_run_time: Vec::new(),
            isolation: Isolation::AsLimitsNeed,
            time_control: TimeControl::UNSET,
        }
    }

    pub fn linked(name: &str, code: impl LinkedBot + 'static) -> Self {
        Self::new(name, Source::Linked(Arc::new(code)))
    }

    /// A placeholder for a folder in which no bot was found. Preparing it fails with `why`.
    pub fn missing(folder: &Path, why: impl Display) -> Self {
        Self::new(&paths::to_text(folder), Source::Missing(folder.to_owned(), why.to_string()))
    }

    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub fn language(&self) -> &'static Language {
        match self.source {
            Source::Stock(stock) => {
                let file = Path::new(self.option("file").map_or("", |it| &it.value));
                let mut fitting =
                    languages::of_file(file).into_iter().chain(languages::of_program(file));
                fitting.find(|it| it.adapter() == Some(stock.name)).unwrap_or(stock.language())
            }
            Source::Built(language, _) => language,
            Source::Linked(_) | Source::Missing(..) => &LIBRARY,
        }
    }

    pub fn capabilities(&self) -> Result<Capabilities> {
        match &self.source {
            Source::Linked(code) => Ok(code.capabilities()),
            _ => (self.language().capabilities)(&self.options),
        }
    }

    /// The code of the bot's main file. `None` if the bot is not a script.
    pub fn script(&self) -> Result<Option<BotSource>> {
        let language = self.language();
        let Some((syntax, path)) = language.script_syntax().zip(self.path()) else {
            return Ok(None);
        };
        let file = path.file_name().unwrap_or_default().to_string_lossy().into();
        let text = (language.code)(files::read_text(&path, files::SOURCE_LIMIT)?);
        Ok(Some(BotSource { file, syntax, text }))
    }

    /// The file or folder that holds the bot's code. A stock player or a linked strategy has none.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.source {
            Source::Built(_, path) | Source::Missing(path, _) => Some(path.clone()),
            Source::Stock(_) | Source::Linked(_) => {
                self.option("file").map(Assignment::path).or_else(|| self.confined_folder())
            }
        }
    }

    /// The folder whose whole contents belong to the bot, if there is one. A program that merely
    /// runs in the current folder does not own that folder, unless the option `folder` names it.
    pub(crate) fn whole_folder(&self) -> Option<PathBuf> {
        let is_implied = self.language().folder_option.is_some_and(|it| self.option(it).is_none());
        // A project may lie in a subfolder of a student's folder, and is then only that subfolder.
        let handed_in = self.folder.clone().filter(|_| self.option("build").is_none());
        handed_in.or(self.path().filter(|path| path.is_dir() && !is_implied))
    }

    /// The bot's `data` options, which name extra files that the bot may read.
    pub fn data(&self) -> impl Iterator<Item = &Assignment> {
        self.options.iter().filter(|option| option.name == DATA)
    }

    /// The text options that the user has set, any of which may contain the name of a file.
    pub fn texts<'a>(&'a self, values: &'a OptionValues) -> impl Iterator<Item = &'a Assignment> {
        let is_text = |name: &str| {
            values.iter().any(|(it, _)| it.name == name && it.kind == OptionKind::Text)
        };
        let is_local = |name: &str| self.language().local_options.contains(&name);
        self.options.iter().filter(move |it| is_text(&it.name) && !is_local(&it.name))
    }

    /// The working folder of a bot that is a program, if the sandbox applies to the bot's language.
    fn confined_folder(&self) -> Option<PathBuf> {
        let name = self.language().folder_option.filter(|_| self.language().is_confined)?;
        Some(self.option(name).map_or_else(|| ".".into(), Assignment::path))
    }

    /// Validates the user's options against the options that the bot's plugin offers and the
    /// constants in the bot's file, and returns the value of every option.
    pub fn values(&self, offered: &[OptionInfo]) -> Result<OptionValues> {
        let mut values = OptionValues::new(offered);
        if let Some(syntax) = self.language().syntax {
            // A file that cannot be read counts as empty here, because loading the bot gives a
            // better error later.
            let text =
                self.path().and_then(|file| files::read_text(&file, files::SOURCE_LIMIT).ok());
            values.add_constants(&(self.language().code)(text.unwrap_or_default()), syntax);
        }
        if self.language().is_launched() {
            values.add(
                parameters::options(&self.options).map_err(|it| it.at(&self.name))?,
                Origin::Parameter,
            );
        }
        // The engine handles the option `data` for every bot that has files, unless the bot's
        // plugin declares its own option of that name.
        let handles_data = self.path().is_some() && offered.iter().all(|it| it.name != DATA);
        let mut for_plugin = self.options.clone();
        for_plugin.retain(|option| !(handles_data && option.name == DATA));
        values.assign(&for_plugin, &self.name)?;
        for option in self.data().filter(|_| handles_data || self.language().adapter().is_some()) {
            option.checked(OptionKind::Path).map_err(|error| error.at(&self.name))?;
        }
        if let Some(folder) = self.language().folder_option.and_then(|name| self.option(name)) {
            values.set(&folder.name, paths::to_text(folder.path()));
        }
        Ok(values)
    }

    /// The user's setting of an option. If the option was set several times, the last setting wins.
    pub fn option(&self, name: &str) -> Option<&Assignment> {
        Assignment::last(&self.options, name)
    }
}
