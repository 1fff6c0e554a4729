//! [`Bot`]: a bot as a user names it, with its options, before anything is built or loaded.

pub mod constants;
pub mod discover;
mod entry_points;
pub mod languages;
pub mod makefile;
pub mod manifest;
pub mod options;
mod sdk;
pub mod stock;
pub mod toml_file;

use std::fmt::Display;
use std::iter;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::player::{OptionInfo, OptionKind, Plugin};
use reversi_arena::text;
use reversi_arena::time::TimeControl;
use reversi_strategy::Strategy;

use discover::Found;
use languages::{Capabilities, LIBRARY, Language, signs};
use options::{Assignment, OptionValues};
use stock::Stock;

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
    /// A strategy that is linked into the current program.
    Linked(Plugin),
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
        Self::parse(text, &[])
    }

    /// Makes a bot from a strategy that is linked into this program. The bot runs in this process,
    /// where nothing can stop it or limit its memory. Under a time control, it still loses a game
    /// by answering late.
    #[must_use]
    pub fn of<S: Strategy>(name: &str) -> Self {
        Self::new(name, Source::Linked(Plugin::of::<S>()))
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
            isolation: Isolation::AsLimitsNeed,
            time_control: TimeControl::UNSET,
        }
    }

    /// A placeholder for a folder in which no bot was found. Preparing it fails with `why`.
    pub fn missing(folder: &Path, why: impl Display) -> Self {
        Self::new(&paths::to_text(folder), Source::Missing(folder.to_owned(), why.to_string()))
    }

    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Adds options to the bot. Some options change how a file plays, or which file in a folder
    /// does, so the bot is then looked for again.
    fn with_options(self, options: Vec<Assignment>) -> Self {
        let has = |name: &str| Assignment::last(&options, name).is_some();
        let is_program = ["protocol", "build", "command"].into_iter().any(has);
        let folder = match &self.source {
            Source::Missing(folder, _) => Some(folder),
            Source::Built(_, path) if path.is_dir() && signs::is_program_and_no_plugin(path) => {
                Some(path)
            }
            _ => self.folder.as_ref(),
        };
        // A manifest's entry already has options, which the user adds to.
        let all = [self.given_options(), &options].concat();
        let found = match folder.filter(|_| is_program || has("convention")) {
            Some(folder) => match Self::in_folder(folder, &all, &[]) {
                Err(why) if is_program => Some(Self::not_found_in(folder, &why)),
                found => found.ok(),
            },
            None => self.path().filter(|_| has("protocol")).and_then(|it| self.as_program(&it)),
        };
        let time_control = self.time_control;
        let mut bot = match found {
            Some(found) => Self { options: [found.options, all].concat(), ..found },
            None => Self { options: [self.options, options].concat(), ..self },
        };
        bot.time_control = time_control;
        bot
    }

    /// The options that a manifest has set, as opposed to those that locate the bot.
    fn given_options(&self) -> &[Assignment] {
        let first = self.options.iter().position(|option| option.place.is_some());
        &self.options[first.unwrap_or(self.options.len())..]
    }

    /// The bot that runs this bot's `file` as a program, if the file can be one. A plugin may have
    /// an option `protocol` of its own.
    fn as_program(&self, file: &Path) -> Option<Self> {
        let is_convertible = match self.source {
            Source::Built(..) => signs::is_program_and_no_plugin(file),
            _ => self.language().syntax.is_some() && languages::of_program(file).is_some(),
        };
        is_convertible.then(|| Self::program("file", file).ok())?
    }

    /// A bot of the adapter `program`, whose `option` holds its file or folder.
    fn program(option: &str, path: &Path) -> Result<Self> {
        let name = paths::to_text(path);
        Ok(Self { options: vec![Assignment::new(option, &name)], name, ..Self::named("program")? })
    }

    fn not_found_in(folder: &Path, why: &Error) -> Self {
        Self::missing(folder, format_args!("no bot was found: {why}"))
    }

    /// Parses `NAME:OPTIONS`, where the name is one of the manifest's `entries`, a stock plugin or
    /// a path. A path may itself contain colons, so the whole text is tried as the name first, and
    /// then the text before each colon, from the last colon to the first.
    pub fn parse(text: &str, entries: &[(String, Result<Self>)]) -> Result<Self> {
        for (word, options) in [(text, "")].into_iter().chain(options::splits(text)) {
            let entry = entries.iter().find(|(name, _)| name == word).map(|(_, bot)| bot.clone());
            if let Some(bot) = entry.or_else(|| Self::find(word, Path::new(""))) {
                let options = Assignment::parse_list(options).map_err(|error| error.at(text))?;
                return Ok(bot?.with_options(options).renamed(text.to_owned()));
            }
        }
        // The colon after a Windows drive letter, as in `C:\bots`, does not start the options.
        let is_option = |&(at, _): &(usize, &str)| at != 1 || !text[2..].starts_with(['/', '\\']);
        let word = text.match_indices(':').find(is_option).map_or(text, |(at, _)| &text[..at]);
        Err(not_found(word, Path::new(""), entries.iter().map(|(name, _)| name.as_str())))
    }

    /// Finds the bot that a manifest's `plugin` key names. A path is relative to `folder`.
    pub fn of_plugin(word: &str, folder: &Path) -> Result<Self> {
        // A manifest that was written on Windows may have backslashes in its paths.
        let found =
            Self::find(word, folder).or_else(|| Self::find(&word.replace('\\', "/"), folder));
        found.unwrap_or_else(|| Err(not_found(word, folder, [])))
    }

    fn find(word: &str, folder: &Path) -> Option<Result<Self>> {
        if let Some(stock) = Stock::named(word) {
            return Some(Ok(Self::new(word, Source::Stock(stock))));
        }
        let names = iter::once(word.to_owned()).chain(languages::file_names(word));
        let mut candidates = names.map(|name| paths::from_text(folder.join(name)));
        candidates.find(|path| !word.is_empty() && path.exists()).map(|path| Self::at_path(&path))
    }

    /// Makes the bot for an existing file or folder.
    pub fn at_path(path: &Path) -> Result<Self> {
        let name = paths::to_text(path);
        let source = if let Some((language, folder)) = project_at(path) {
            Source::Built(language, folder)
        } else if path.is_dir() {
            let found = Self::in_folder(path, &[], &[]);
            return Ok(found.unwrap_or_else(|why| Self::not_found_in(path, &why)));
        } else if path.is_file() {
            let language = languages::of_file(path).unwrap_or(&LIBRARY);
            if let Some(adapter) = language.adapter().and_then(Stock::named) {
                let options = vec![Assignment::new("file", &name)];
                return Ok(Self { options, ..Self::new(&name, Source::Stock(adapter)) });
            }
            Source::Built(language, path.to_owned())
        } else {
            return Err(Error::input(format!("{name} is not a regular file")));
        };
        Ok(Self::new(&name, source))
    }

    /// Finds the bot among a student's files. `options` are the options that the bot will get.
    /// `given` has the hashes of starter files, which are not the student's own work.
    pub fn in_folder(folder: &Path, options: &[Assignment], given: &[String]) -> Result<Self> {
        let bot = match Assignment::last(options, "build") {
            // A student may have wrapped the project in a folder.
            Some(build) if build.value.trim() == makefile::MAKE => {
                let inner = discover::make_in(folder).filter(|(_, it)| it == makefile::MAKE);
                Self::program("folder", inner.as_ref().map_or(folder, |(inner, _)| inner))?
            }
            Some(_) => Self::program("folder", folder)?,
            None if Assignment::last(options, "command").is_some() => {
                return Self::program("folder", folder);
            }
            None => match discover::player_in(folder, options, given)? {
                Found::File(file) => Self::in_file(&file, options)?,
                Found::Project(inner, build) => {
                    let mut bot = Self::program("folder", &inner)?;
                    bot.options.push(Assignment::new("build", &build));
                    bot
                }
            },
        };
        Ok(Self { folder: Some(folder.to_owned()), ..bot })
    }

    /// Makes the bot for a student's file. `options` are the options that the bot will get.
    pub fn in_file(file: &Path, options: &[Assignment]) -> Result<Self> {
        match Assignment::last(options, "protocol") {
            Some(_) => Self::program("file", file),
            None => Self::at_path(file),
        }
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
        (self.language().capabilities)(&self.options)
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
    /// constants in the bot's script, and returns the value of every option.
    pub fn values(&self, offered: &[OptionInfo]) -> Result<OptionValues> {
        let mut values = OptionValues::new(offered);
        if let Some(syntax) = self.language().syntax {
            // A file that cannot be read counts as empty here, because loading the bot gives a
            // better error later.
            let text =
                self.path().and_then(|file| files::read_text(&file, files::SOURCE_LIMIT).ok());
            values.add_constants(&(self.language().code)(text.unwrap_or_default()), syntax);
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

/// If `path` is a project's folder or its project file, such as `Cargo.toml`, returns the project's
/// language and folder.
fn project_at(path: &Path) -> Option<(&'static Language, PathBuf)> {
    languages::ALL.iter().find_map(|&language| {
        let file = language.project_file?;
        let folder = if path.ends_with(file) { path.with_file_name(".") } else { path.to_owned() };
        folder.join(file).is_file().then_some((language, folder))
    })
}

fn not_found<'a>(word: &str, folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Error {
    if word.contains('=') {
        return Error::input(format!(
            "`{word}` is an option, not a bot: write it after the bot's name, as in BOT:{word}"
        ));
    }
    let path = folder.join(word);
    if word.contains(['/', '\\', '.']) {
        let advice = files::advice_for_missing(&path);
        return Error::input(format!("there is no file or folder {}. {advice}", path.display()));
    }
    let mut names: Vec<_> =
        names.into_iter().chain(stock::ALL.iter().map(|stock| stock.name)).collect();
    names.sort_unstable();
    names.dedup();
    let unknown = text::unknown("bot", word, names.iter().copied());
    if text::closest_word(word, names).is_some() {
        return Error::input(unknown);
    }
    let advice = files::advice_for_missing(&path);
    Error::input(format!("{unknown}. There is no file or folder of that name either. {advice}"))
}
