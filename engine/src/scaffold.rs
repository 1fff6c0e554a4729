//! A working bot to start from.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use clap::ValueEnum;

use crate::bot::sdk;
use crate::bot::stock::Stock;
use crate::{Error, Manifest, Result, manifest, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    Rust,
    C,
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
}

impl Language {
    fn extension(self) -> &'static str {
        ["rs", "c", "py", "js"][self as usize]
    }

    fn template(self) -> &'static str {
        match self {
            Self::Rust => include_str!("../templates/bot.rs"),
            Self::C => include_str!("../templates/bot.c"),
            Self::Python => include_str!("../templates/bot.py"),
            Self::Javascript => include_str!("../templates/bot.js"),
        }
    }
}

/// A bot that is yet to be written.
pub(crate) struct Scaffold {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    is_crate: bool,
}

impl Scaffold {
    /// A path with no language's extension gets one, or for Rust becomes a crate's folder.
    pub(crate) fn new(path: &Path, language: Option<Language>) -> Result<Self> {
        let has_extension = |it: &Language| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it.extension()))
        };
        let implied = Language::value_variants().iter().copied().find(has_extension);
        let language = match (language, implied) {
            (Some(asked), Some(implied)) if asked != implied => {
                return Err(Error::input(format!(
                    "{} is no name for a {asked:?} bot",
                    path.display()
                )));
            }
            _ => language
                .or(implied)
                .ok_or_else(|| Error::input("choose --lang rust, c, python or javascript"))?,
        };
        let is_crate = language == Language::Rust && implied.is_none();
        let path = if is_crate || implied.is_some() {
            path.to_owned()
        } else {
            path.with_added_extension(language.extension())
        };
        let is_empty_folder = fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none());
        if path.symlink_metadata().is_ok() && !(is_crate && is_empty_folder) {
            return Err(Error::input(format!("{} already exists", path.display())));
        }
        Ok(Self { path, language, is_crate })
    }

    /// The word that names the bot in a command.
    pub(crate) fn word(&self) -> String {
        as_word(&self.path)
    }

    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn write(&self) -> Result<()> {
        let failed = |error: io::Error| Error::writing(&self.path, &error);
        let source = if self.is_crate { self.path.join("src/lib.rs") } else { self.path.clone() };
        fs::create_dir_all(source.parent().unwrap_or(Path::new(""))).map_err(failed)?;
        text::write_whole(&source, self.language.template())?;
        let header = self.path.with_file_name("reversi.h");
        if self.is_crate {
            let name = self.name().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
            let package = format!("bot-{}", name.to_lowercase());
            sdk::write_crate(&self.path, &package, Path::new("src/lib.rs")).map_err(failed)?;
            text::write_whole(&self.path.join(".gitignore"), "target/\n")?;
        } else if self.language == Language::C && !header.exists() {
            text::write_whole(&header, sdk::HEADER)?;
        }
        Ok(())
    }

    /// Writes the bot and enters it in a manifest, which starts as the built-in one if it is new.
    /// Returns its name there.
    pub(crate) fn write_and_enter(&self, manifest: &Path) -> Result<String> {
        let failed = |error: io::Error| Error::writing(manifest, &error);
        let (old, bytes) = if manifest.exists() {
            (
                text::read_text(manifest, text::LINE_LIMIT)?,
                text::read_bytes(manifest, text::LINE_LIMIT)?,
            )
        } else {
            (manifest::BUILT_IN.to_owned(), Vec::new())
        };
        let (own, mut folder) = (
            path::absolute(&self.path).map_err(failed)?,
            path::absolute(manifest).map_err(failed)?,
        );
        folder.pop();
        let plugin = toml::Value::from(as_word(own.strip_prefix(folder).unwrap_or(&own)));
        let gap = if old.ends_with('\n') { "\n" } else { "\n\n" };
        let entry = format!(
            "{gap}[[strategy]]\nname = {}\nplugin = {plugin}\n",
            toml::Value::from(self.name())
        );
        Manifest::parse(manifest, &format!("{old}{entry}"))?;

        self.write()?;
        let whole = if bytes.is_empty() || bytes.contains(&0) {
            // It is new, or in UTF-16.
            (old + &entry).into_bytes()
        } else {
            let entry = if bytes.contains(&b'\r') { entry.replace('\n', "\r\n") } else { entry };
            [bytes, entry.into_bytes()].concat()
        };
        text::write_whole(manifest, whole)?;
        Ok(self.name())
    }
}

/// A path that nothing takes for a stock plugin or a flag.
fn as_word(path: &Path) -> String {
    let word = path.to_string_lossy();
    if Stock::named(&word).is_some() || word.starts_with('-') {
        format!("./{word}")
    } else {
        word.into_owned()
    }
}
