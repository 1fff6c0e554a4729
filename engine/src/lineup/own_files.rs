//! Which files are a bot's own.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

use crate::bot::SOURCE_LIMIT;
use crate::bot::discover::is_script;
use crate::bot::stock::Role;
use crate::{Bot, text};

/// A bot's files, by their canonical paths.
#[derive(Debug, Default)]
pub(super) struct OwnFiles {
    /// What it may read.
    pub(super) readable: Vec<PathBuf>,
    /// What it may also open by a relative name.
    pub(super) beside: Vec<PathBuf>,
    /// The files that it plainly uses.
    pub(super) used: Vec<PathBuf>,
    /// What else lies beside it, and whether its source names that.
    pub(super) neighbours: Vec<(PathBuf, bool)>,
}

impl OwnFiles {
    /// A crate's or a student's whole folder. For a loose file: the file, the Python modules beside
    /// it, and what else lies beside it that shares its stem or that its source names in quotes.
    pub(super) fn of(bot: &Bot, private: &BTreeSet<PathBuf>) -> Self {
        let mut own = Self::default();
        let Some(path) = bot.path().and_then(|path| path.canonicalize().ok()) else { return own };
        if path.is_dir() {
            own.beside = children(&path);
            own.readable.push(path);
            return own;
        }

        let folder = path.parent().unwrap_or(&path);
        let mut siblings = children(folder);
        own.neighbours = siblings.iter().map(|sibling| (sibling.clone(), false)).collect();
        siblings.retain(|sibling| *sibling != path && !private.contains(sibling));
        if let Some(whole) = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) {
            own.readable.push(whole);
            own.beside.clone_from(&siblings);
        }
        let is_python = bot.role() == Role::Python;
        if is_python {
            own.readable.extend(siblings.iter().filter(|sibling| is_module(sibling)).cloned());
        }

        let at_home = env::home_dir()
            .and_then(|home| home.canonicalize().ok())
            .is_some_and(|home| home == folder);
        let mut unread = vec![path.clone()];
        while let Some(file) = unread.pop() {
            own.add(&file);
            let source = text::read_text(&file, SOURCE_LIMIT).unwrap_or_default();
            let imported = if is_python { imported_words(&source) } else { HashSet::new() };
            let mentioned: HashSet<_> = words(&source).collect();
            let quoted: HashSet<_> = source.split(['"', '\'']).map(first_component).collect();
            for (neighbour, is_named) in &mut own.neighbours {
                *is_named |= mentioned.contains(text_of(neighbour.file_prefix()))
                    || quoted.contains(text_of(neighbour.file_name()));
            }
            let wanted = |sibling: &mut PathBuf| {
                let (name, stem) = (text_of(sibling.file_name()), text_of(sibling.file_prefix()));
                let is_code = is_module(sibling) || (sibling.is_dir() && !at_home);
                (is_code && imported.contains(stem)) || (!at_home && quoted.contains(name))
            };
            for sibling in siblings.extract_if(.., wanted) {
                own.beside.push(sibling.clone());
                if sibling.extension().is_some_and(|it| it == "py") {
                    unread.push(sibling);
                } else {
                    own.add(&sibling);
                }
            }
        }
        siblings.retain(|sibling| sibling.is_file() && sibling.file_stem() == path.file_stem());
        own.readable.extend_from_slice(&siblings);
        own
    }

    /// Adds a file or folder that the bot uses.
    pub(super) fn add(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if self.used.contains(&path) {
            return;
        }
        let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| entry.file_name() != "__pycache__").flatten();
        self.used.extend(entries.filter(|it| it.file_type().is_file()).map(DirEntry::into_path));
        self.readable.push(path);
    }

    /// Adds the program that a GTP command runs, and any script among its arguments.
    pub(super) fn add_command(&mut self, command: &str, folder: &Path) {
        let words = shlex::split(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else { return };
        let search_path = if program.contains('/') {
            folder.into()
        } else {
            env::var_os("PATH").unwrap_or_default()
        };
        let program =
            env::split_paths(&search_path).map(|it| it.join(program)).find(|it| it.is_file());
        let scripts = arguments.iter().map(|word| folder.join(word)).filter(|path| is_script(path));
        program.into_iter().chain(scripts).for_each(|file| self.add(&file));
    }
}

/// What a folder holds, in order, but for hidden names and for links, which could lead anywhere.
fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let plain = entries.filter(|entry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".")
            && entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir())
    });
    plain.map(|entry| entry.path()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "py" || it == "pyc" || it == "so")
        || path.join("__init__.py").is_file()
}

fn imported_words(source: &str) -> HashSet<&str> {
    let lines = source.lines().filter(|line| {
        line.trim_start().starts_with("from ") || line.trim_start().starts_with("import ")
    });
    lines.flat_map(words).collect()
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_alphanumeric() && c != '_')
}

fn first_component(path: &str) -> &str {
    path.trim_start_matches("./").split('/').next().unwrap_or_default()
}

fn text_of(name: Option<&std::ffi::OsStr>) -> &str {
    name.and_then(|name| name.to_str()).unwrap_or("\0")
}
