//! Finds the [`Bot`] that a name, a path or a student's folder stands for.

use std::iter;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::discover::{self, Found};
use super::languages::{self, LIBRARY, Language, signs};
use super::options::{self, Assignment};
use super::stock::{self, Stock};
use super::{Bot, Source, makefile};
use crate::system::{files, paths};

#[doc(hidden)]
impl Bot {
    /// Parses `NAME:OPTIONS`, where the name is one of the manifest's `entries`, a stock plugin or
    /// a path. A path may itself contain colons, so the whole text is tried as the name first, and
    /// then the text before each colon, from the last colon to the first.
    ///
    /// `elsewhere` is asked for a name that is none of those.
    pub fn parse(
        text: &str,
        entries: &[(String, Result<Self>)],
        elsewhere: impl Fn(&str) -> Option<Result<Self>>,
    ) -> Result<Self> {
        for (word, options) in [(text, "")].into_iter().chain(options::splits(text)) {
            let entry = entries.iter().find(|(name, _)| name == word).map(|(_, bot)| bot.clone());
            let own = entry.or_else(|| Self::find(word, Path::new("")));
            let own = own.map(|bot| bot.map(|it| it.renamed(word.to_owned())));
            if let Some(bot) = own.or_else(|| elsewhere(word)) {
                let options = Assignment::parse_list(options).map_err(|error| error.at(text))?;
                let bot = bot?;
                let name = format!("{}{}", bot.name, &text[word.len()..]);
                return Ok(bot.with_options(options).renamed(name));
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

    /// Adds options to the bot. Some options change how a file plays, or which file in a folder
    /// does, so the bot is then looked for again.
    pub(super) fn with_options(self, options: Vec<Assignment>) -> Self {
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
            _ => self.language().script_syntax().is_some() && languages::of_program(file).is_some(),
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
