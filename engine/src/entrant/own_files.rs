//! Which files are a bot's own.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_arena::text;
use walkdir::{DirEntry, WalkDir};

use crate::bot::Bot;
use crate::bot::languages::{self, Language, Modules, Needs};
use crate::system::files::{self, SOURCE_LIMIT};

/// A bot's files, by their canonical paths.
#[derive(Debug, Default)]
pub(super) struct OwnFiles {
    /// What it may read.
    pub(super) readable: Vec<PathBuf>,
    /// What it may also open by a relative name.
    pub(super) beside: Vec<PathBuf>,
    /// The files that it plainly uses.
    pub(super) used: Vec<PathBuf>,
    /// What it may look for around its file, readable or not.
    pub(super) surroundings: Vec<PathBuf>,
}

impl OwnFiles {
    /// A crate's or a student's whole folder. For a loose file: the file, the modules beside it, and
    /// what else lies beside it that shares its stem or that its source names in quotes.
    pub(super) fn of(bot: &Bot, private: &BTreeSet<PathBuf>) -> Self {
        let mut own = Self::default();
        let Some(path) = bot.path().and_then(|path| path.canonicalize().ok()) else { return own };
        if path.is_dir() {
            own.beside = entries(&path);
            own.readable.push(path);
            return own;
        }

        let folder = path.parent().unwrap_or(&path);
        let mut others = entries(folder);
        others.retain(|other| *other != path && !private.contains(other));
        let neighbours: Vec<_> = others.iter().filter(|it| is_plain(it)).cloned().collect();
        if let Some(whole) = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) {
            own.readable.push(whole);
            own.beside.clone_from(&others);
        }

        let modules = bot.language().modules.as_ref();
        let is_kin = |neighbour: &&PathBuf| {
            modules.is_some_and(|modules| (modules.is_module)(neighbour))
                || (neighbour.is_file() && neighbour.file_stem() == path.file_stem())
        };
        own.readable.extend(neighbours.iter().filter(is_kin).cloned());
        let sources = own.add_what_is_named(&path, neighbours, bot.language());
        own.surroundings = [others, mentioned_around(folder, &sources)].concat();
        own
    }

    /// Adds the file, the neighbours that it imports or quotes, and so on. Returns their sources.
    fn add_what_is_named(
        &mut self,
        path: &Path,
        mut neighbours: Vec<PathBuf>,
        language: &Language,
    ) -> String {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let is_at_home = home.is_some() && home.as_deref() == path.parent();
        let (mut unread, mut sources) = (vec![path.to_owned()], String::new());
        while let Some(file) = unread.pop() {
            self.add(&file);
            let text = files::read_text(&file, SOURCE_LIMIT).unwrap_or_default();
            let source = if file == path { (language.code)(text) } else { text };
            let modules = language.modules.as_ref();
            let imported = modules.map(|modules| (modules.imports)(&source)).unwrap_or_default();
            let quoted: HashSet<_> = source.split(['"', '\'']).map(first_component).collect();
            let is_named = |it: &mut PathBuf| {
                let is_code = modules.is_some_and(|modules| (modules.is_module)(it))
                    || (it.is_dir() && !is_at_home);
                (is_code && imported.contains(prefix_of(it)))
                    || (!is_at_home && quoted.contains(name_of(it)))
            };
            for neighbour in neighbours.extract_if(.., is_named) {
                self.beside.push(neighbour.clone());
                if modules.is_some() && is_source(&neighbour, language) {
                    unread.push(neighbour);
                } else {
                    self.add(&neighbour);
                }
            }
            sources += &source;
        }
        sources
    }

    /// Adds the paths in its options, and the programs that it runs.
    pub(super) fn add_needs(&mut self, given: &[PathBuf], needs: &Needs) {
        let scripts = needs.arguments.iter().filter(|path| languages::is_script(path));
        for path in given.iter().chain(&needs.program).chain(scripts).chain(&needs.files) {
            self.add(path);
        }
    }

    /// The files that a compiler may read.
    pub(super) fn sources(&self) -> BTreeSet<PathBuf> {
        let is_own =
            |entry: &DirEntry| entry.depth() == 0 || !files::is_litter(name_of(entry.path()));
        let entries =
            self.readable.iter().flat_map(|it| WalkDir::new(it).into_iter().filter_entry(is_own));
        entries.flatten().filter(|it| it.file_type().is_file()).map(DirEntry::into_path).collect()
    }

    /// Adds a file or folder that the bot uses.
    fn add(&mut self, path: &Path) {
        let Some(path) = path.canonicalize().ok().filter(|it| !self.used.contains(it)) else {
            return;
        };
        let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| entry.file_name() != "__pycache__").flatten();
        self.used.extend(entries.filter(|it| it.file_type().is_file()).map(DirEntry::into_path));
        self.readable.push(path);
    }
}

/// Whether a file is code in this language, and so may name further files.
fn is_source(file: &Path, language: &Language) -> bool {
    let is_header = |modules: &Modules| language.recipe.is_some() && (modules.is_module)(file);
    languages::of_file(file).is_some_and(|it| it.name == language.name)
        || language.modules.as_ref().is_some_and(is_header)
}

/// What lies in a folder or in one above it, and has a name that these sources mention.
fn mentioned_around(folder: &Path, sources: &str) -> Vec<PathBuf> {
    let words: HashSet<_> =
        text::identifiers(sources).chain(sources.split(['"', '\'', '/'])).collect();
    let around = folder.ancestors().flat_map(entries);
    around.filter(|it| words.contains(name_of(it)) || words.contains(prefix_of(it))).collect()
}

/// What a folder holds, in order.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether it is a file or folder that is neither hidden nor a link, which could lead anywhere.
fn is_plain(path: &Path) -> bool {
    let kind = path.symlink_metadata().map(|metadata| metadata.file_type());
    !name_of(path).starts_with('.') && kind.is_ok_and(|kind| kind.is_file() || kind.is_dir())
}

fn first_component(path: &str) -> &str {
    path.trim_start_matches("./").split('/').next().unwrap_or_default()
}

fn name_of(path: &Path) -> &str {
    as_word(path.file_name())
}

/// The name up to its first dot, by which a module is imported.
fn prefix_of(path: &Path) -> &str {
    as_word(path.file_prefix())
}

/// A name that is no text matches no word of a source.
fn as_word(name: Option<&OsStr>) -> &str {
    name.and_then(OsStr::to_str).unwrap_or("\0")
}
