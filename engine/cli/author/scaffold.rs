//! Writes the starter bot for `reversi new`, and can add the new bot to a manifest.

use std::fs;
use std::path::{self, Path, PathBuf};

use reversi::bot::languages::{self, Language, Starter};
use reversi::bot::manifest::{self, Manifest};
use reversi::bot::stock::Stock;
use reversi::system::{files, output};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;

/// The languages that have a starter bot, each with its starter.
fn starters() -> impl Iterator<Item = (&'static Language, &'static Starter)> {
    languages::ALL.iter().filter_map(|&language| Some((language, language.starter.as_ref()?)))
}

/// The names of each language that has a starter bot. The first name of a language is its main one.
pub(crate) fn language_names() -> Vec<&'static [&'static str]> {
    let mut all: Vec<_> = starters().map(|(_, starter)| starter.names).collect();
    all.dedup();
    all
}

/// The path and the language of a starter bot that has not been written yet.
pub(crate) struct Scaffold {
    pub(crate) path: PathBuf,
    pub(crate) starter: &'static Starter,
    language: &'static Language,
    is_strong: bool,
}

impl Scaffold {
    /// Plans a bot in the language called `name`, or else in the language of the path's extension.
    /// `is_strong` chooses the strong starter bot, which only the courses' languages have.
    ///
    /// A path without a language's extension gets the extension added. In a language whose bots are
    /// projects, such as a Rust crate, that path becomes the project's folder instead.
    pub(crate) fn new(path: &Path, name: Option<&str>, is_strong: bool) -> Result<Self> {
        let is_named = |starter: &Starter, name: &str| {
            starter.names.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let asked = name.and_then(|name| starters().find(|(_, starter)| is_named(starter, name)));
        let implied = languages::of_file(path).and_then(|it| Some((it, it.starter.as_ref()?)));
        if let Some((asked, implied)) = asked.zip(implied).filter(|(a, b)| a.0.name != b.0.name) {
            let (path, asked, implied) = (path.display(), asked.0.name, implied.0.name);
            return Err(Error::input(format!(
                "{path} is a name for a {implied} bot, but --lang asks for {asked}: change the \
                 extension, or leave out --lang"
            )));
        }
        let Some((language, starter)) = implied.or(asked) else {
            let names: Vec<_> = language_names().iter().map(|names| names[0]).collect();
            return Err(Error::input(format!(
                "the file name does not show the bot's language: use a name such as mine.py, or \
                 add --lang with one of {}",
                names.join(", ")
            )));
        };
        let missing_extension = language.extension.filter(|_| implied.is_none());
        let path =
            missing_extension.map_or_else(|| path.to_owned(), |it| path.with_added_extension(it));

        let is_empty_folder = fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none());
        if path.symlink_metadata().is_ok() && !(language.project_file.is_some() && is_empty_folder)
        {
            let path = path.display();
            return Err(Error::input(format!("{path} already exists: choose another name")));
        }
        if is_strong && language.course.is_none() {
            let kinds = languages::extensions(|it| it.course.is_some(), "and");
            return Err(Error::input(format!(
                "--strong works only for {kinds} files: leave it out for a {} bot",
                language.name
            )));
        }
        Ok(Self { path, starter, language, is_strong })
    }

    pub(crate) fn write(&self) -> Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).map_err(|error| Error::writing(self.path.display(), &error))?;
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        match (self.language.course, self.starter.write) {
            (Some(course), _) => {
                output::write_atomic(&self.path, course.starter(&name, self.is_strong))
            }
            (None, write) => write.expect("a starter without a course writes itself")(&self.path),
        }
    }

    /// Writes the bot, adds the bot to a manifest, and returns the bot's name in the manifest. A
    /// manifest that does not exist yet starts as a copy of the built-in manifest.
    pub(crate) fn write_and_add_to_manifest(&self, manifest: &Path) -> Result<String> {
        let old = if manifest.exists() {
            files::read_bytes(manifest, LINE_LIMIT)?
        } else {
            manifest::BUILT_IN.into()
        };
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let whole = appended(old, &self.entry(&name, manifest)?);
        Manifest::parse(manifest, &reversi_text::decode(&whole))?;
        self.write()?;
        output::write_atomic(manifest, whole).map(|()| name)
    }

    /// The bot's `[[strategy]]` table. The path is relative if the bot is under the manifest's
    /// folder.
    fn entry(&self, name: &str, manifest: &Path) -> Result<String> {
        let absolute =
            |path| path::absolute(path).map_err(|it| Error::writing(manifest.display(), &it));
        let (own, folder) =
            (absolute(self.path.as_path())?, absolute(manifest)?.with_file_name(""));
        let plugin = as_argument(own.strip_prefix(folder).unwrap_or(&own));
        let [name, plugin] = [name, &plugin].map(toml::Value::from);
        Ok(format!("[[strategy]]\nname = {name}\nplugin = {plugin}\n"))
    }
}

/// Returns a text file's bytes with a paragraph appended. A UTF-8 file keeps its existing bytes and
/// its style of line ending. A file in another encoding is converted to UTF-8.
fn appended(old: Vec<u8>, paragraph: &str) -> Vec<u8> {
    let text = reversi_text::decode(&old);
    let addition = format!("{}{paragraph}", if text.ends_with('\n') { "\n" } else { "\n\n" });
    if reversi_text::encoding_of(&old) != reversi_text::UTF_8 {
        return (text + &addition).into();
    }
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    [old, addition.replace('\n', line_end).into()].concat()
}

/// A path as a BOT argument. `./` is put before a path that would be mistaken for a stock bot's
/// name or for a flag.
pub(crate) fn as_argument(path: &Path) -> String {
    let word = path.to_string_lossy();
    if Stock::named(&word).is_some() || word.starts_with('-') {
        format!("./{word}")
    } else {
        word.into_owned()
    }
}
