//! A bot as users name it, before anything is built or loaded.

pub(crate) mod build;
pub(crate) mod discover;
mod options;
pub(crate) mod sdk;
pub(crate) mod stock;

use std::path::{Path, PathBuf};

use reversi_host::Plugin;
use reversi_strategy::Strategy;

pub(crate) use options::{Assignment, values};
use stock::{Role, Stock};

use crate::text::{self, paths};
use crate::{Error, Result};

/// The largest source file, in bytes.
pub(crate) const SOURCE_LIMIT: usize = 16 << 20;

/// A plugin with its options, and its name in results.
///
/// ```
/// let bot = reversi::Bot::named("stable:depth=4")?;
/// assert_eq!(bot.name(), "stable:depth=4");
/// # Ok::<(), reversi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    pub(crate) name: String,
    pub(crate) source: Source,
    pub(crate) options: Vec<Assignment>,
    /// A folder that is all its own, such as a student's.
    pub(crate) folder: Option<PathBuf>,
}

/// Where a bot's plugin comes from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Stock(&'static Stock),
    Linked(Plugin),
    Library(PathBuf),
    Crate(PathBuf),
    RustFile(PathBuf),
    CFile(PathBuf),
    /// A folder with no plugin in it, and why not.
    Barren(PathBuf, String),
}

impl Bot {
    /// A stock plugin or a path, with any options after a colon: `house`, `stable:depth=4`,
    /// `./mybot`, `mine.py`. [`Manifest::bot`](crate::Manifest::bot) also knows a manifest's names.
    ///
    /// # Errors
    ///
    /// If there is no such plugin or file.
    pub fn named(text: &str) -> Result<Self> {
        Self::parse(text, &[])
    }

    /// A strategy that is linked into this program. It runs in this process, under no limit.
    #[must_use]
    pub fn of<S: Strategy>(name: &str) -> Self {
        Self::new(name, Source::Linked(Plugin::of::<S>()))
    }

    /// Its name in results.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    fn new(name: &str, source: Source) -> Self {
        Self { name: name.to_owned(), source, options: Vec::new(), folder: None }
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Tries the whole text, and then what stands before each colon, from the last.
    pub(crate) fn parse(text: &str, entries: &[(String, Result<Self>)]) -> Result<Self> {
        let splits = text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        for (word, options) in [(text, "")].into_iter().chain(splits) {
            let entry = entries.iter().find(|(name, _)| name == word).map(|(_, bot)| bot.clone());
            if let Some(bot) = entry.or_else(|| Self::find(word, Path::new(""))) {
                let mut bot = bot?.renamed(text.to_owned());
                bot.options
                    .extend(Assignment::parse_list(options).map_err(|error| error.at(text))?);
                return Ok(bot);
            }
        }
        let word = text.split(':').next().unwrap_or(text);
        Err(not_found(word, Path::new(""), entries.iter().map(|(name, _)| name.as_str())))
    }

    /// The bot for a manifest's `plugin` key.
    pub(crate) fn of_plugin(word: &str, folder: &Path) -> Result<Self> {
        // A manifest from Windows may have its paths in that system's spelling.
        let found =
            Self::find(word, folder).or_else(|| Self::find(&word.replace('\\', "/"), folder));
        found.unwrap_or_else(|| Err(not_found(word, folder, [])))
    }

    fn find(word: &str, folder: &Path) -> Option<Result<Self>> {
        if let Some(stock) = Stock::named(word) {
            return Some(Ok(Self::new(word, Source::Stock(stock))));
        }
        let mut candidates = ["", ".py", ".js", ".c"]
            .map(|extension| paths::from_text(folder.join(format!("{word}{extension}"))))
            .into_iter();
        candidates.find(|path| !word.is_empty() && path.exists()).map(|path| Self::at_path(&path))
    }

    /// The bot in a file or folder that exists.
    pub(crate) fn at_path(path: &Path) -> Result<Self> {
        let name = paths::to_text(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let source = match extension.as_str() {
            _ if path.join("Cargo.toml").is_file() => Source::Crate(path.to_owned()),
            _ if path.is_dir() => match Self::in_folder(path) {
                Ok(bot) => return Ok(bot),
                Err(why) => Source::Barren(path.to_owned(), format!("it is no crate, and {why}")),
            },
            _ if !path.is_file() => {
                return Err(Error::input(format!("{name} is not a regular file")));
            }
            _ if path.ends_with("Cargo.toml") => Source::Crate(path.with_file_name(".")),
            "rs" => Source::RustFile(path.to_owned()),
            "c" => Source::CFile(path.to_owned()),
            "py" => return Ok(Self::script(Role::Python, path)),
            "js" => return Ok(Self::script(Role::JavaScript, path)),
            _ => Source::Library(path.to_owned()),
        };
        Ok(Self::new(&name, source))
    }

    /// The script that plays among a student's files.
    pub(crate) fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self {
            folder: Some(folder.to_owned()),
            ..Self::at_path(&discover::player_in(folder)?)?
        })
    }

    fn script(role: Role, path: &Path) -> Self {
        let mut bot = Self::new(&paths::to_text(path), Source::Stock(Stock::adapter(role)));
        bot.options.push(Assignment::new("file", &bot.name));
        bot
    }

    pub(crate) fn role(&self) -> Role {
        match self.source {
            Source::Stock(stock) => stock.role,
            _ => Role::Player,
        }
    }

    /// The user's file or folder that holds its code.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        match &self.source {
            Source::Library(path)
            | Source::Crate(path)
            | Source::RustFile(path)
            | Source::CFile(path)
            | Source::Barren(path, _) => Some(path.clone()),
            Source::Stock(_) | Source::Linked(_) => self.option("file").map(Assignment::path),
        }
    }

    /// The last value that the user gave an option.
    pub(crate) fn option(&self, name: &str) -> Option<&Assignment> {
        self.options.iter().rfind(|option| option.name == name)
    }
}

fn not_found<'a>(word: &str, folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Error {
    if word.contains('=') {
        return Error::input(format!(
            "`{word}` is no bot: an option follows its bot, as in stable:{word}"
        ));
    }
    if word.contains(['/', '.']) {
        let path = folder.join(word);
        let beside = Path::new(".")
            .join(&path)
            .with_file_name("")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let beside: Vec<_> = beside
            .map(|entry| path.with_file_name(entry.file_name()).display().to_string())
            .collect();
        let path = path.display().to_string();
        let advice = text::near(&path, beside.iter().map(String::as_str))
            .map(|it| format!(": did you mean `{it}`?"));
        return Error::input(format!(
            "there is no file or folder {path}{}",
            advice.unwrap_or_default()
        ));
    }
    let mut names: Vec<_> =
        names.into_iter().chain(stock::ALL.iter().map(|stock| stock.name)).collect();
    names.sort_unstable();
    names.dedup();
    Error::input(text::unknown("bot", word, names))
}
