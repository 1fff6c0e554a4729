//! Collects the words in a bot's code that could be the names of nearby files.
//!
//! This is a plain text search that includes comments and strings, because the code may be in any
//! language or even compiled. The result decides a bot's file list, and so its hash.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use reversi_arena::text;

use super::names::{extension_of, name_of, prefix_of};
use crate::bot::languages::{self, Language};
use crate::system::files::{self, SOURCE_LIMIT};

/// The characters that delimit a string in source code or in a compiled program.
const QUOTES: [char; 3] = ['"', '\'', '\0'];
/// The minimum length of a word that counts as the prefix of a file name computed at run time, such
/// as `level` for `level3.txt`.
const MIN_PREFIX_LENGTH: usize = 3;
/// The extensions of data and output files. Unlike a module, such a file is never referred to
/// without its extension.
const NOT_CODE: &[&str] =
    &["csv", "err", "html", "json", "jsonl", "log", "md", "out", "pdf", "png", "txt", "zip"];

#[derive(Debug, Default)]
pub(super) struct Mentions {
    /// The names of the modules that the code may import.
    imported: HashSet<String>,
    /// Whether the code imports modules by names that it computes at run time.
    pub(super) imports_anything: bool,
    /// The first path component of each string in the code, such as `data` for `"data/w.txt"`.
    quoted: HashSet<String>,
    /// The file extensions at the ends of the code's strings.
    pub(super) extensions: HashSet<String>,
    /// The strings in the code that are absolute paths.
    pub(super) full_paths: Vec<PathBuf>,
    /// The code's identifiers, and every other word in the code that could be a file name.
    pub(super) words: HashSet<String>,
}

impl Mentions {
    pub(super) fn in_file(file: &Path, language: &Language) -> Self {
        let bytes = files::read_bytes(file, SOURCE_LIMIT).unwrap_or_default();
        let text = match languages::of_file(file) {
            Some(own) => (own.code)(reversi_text::decode(&bytes)),
            // A file in no known language may be a compiled program, so do not guess an encoding.
            None => String::from_utf8_lossy(&bytes).into_owned(),
        };
        Self::in_code(&text, language)
    }

    pub(super) fn in_code(code: &str, language: &Language) -> Self {
        let owned = |words: HashSet<&str>| words.into_iter().map(str::to_owned).collect();
        let modules = language.modules.as_ref();
        // A compiled program has long runs of NULs, and each NUL would give an empty string.
        // Repeats are dropped before they are collected, so that such a run takes no memory.
        let mut previous = None;
        let strings: Vec<_> =
            code.split(QUOTES).filter(|&it| previous.replace(it) != Some(it)).collect();
        let quoted = || strings.iter().copied();
        let is_in_name = |it: char| it.is_alphanumeric() || "._-$".contains(it);
        let words = quoted().flat_map(|it| it.split(|it| !is_in_name(it)).chain(it.split('/')));
        let is_full_path = |it: &&str| it.len() > 1 && Path::new(it).is_absolute();
        Self {
            imported: owned(modules.map(|it| (it.imports)(code)).unwrap_or_default()),
            imports_anything: modules
                .is_some_and(|it| it.loaders.iter().any(|it| code.contains(it))),
            quoted: owned(quoted().map(first_part).collect()),
            extensions: owned(quoted().filter_map(|it| Some(it.rsplit_once('.')?.1)).collect()),
            full_paths: quoted().filter(is_full_path).map(PathBuf::from).collect(),
            words: owned(words.chain(quoted().flat_map(text::identifiers)).collect()),
        }
    }

    pub(super) fn imports(&self, path: &Path) -> bool {
        self.imported.contains(prefix_of(path))
    }

    pub(super) fn quotes(&self, path: &Path) -> bool {
        self.quoted.contains(name_of(path))
    }

    pub(super) fn quotes_extension_of(&self, path: &Path) -> bool {
        extension_of(path).is_some_and(|it| self.extensions.contains(it))
    }

    /// Whether the code contains the file name of `path`, with or without the extension.
    pub(super) fn has_word_for(&self, path: &Path) -> bool {
        self.words.contains(name_of(path)) || self.words.contains(prefix_of(path))
    }

    /// Whether code in an unknown language may refer to `path`. That is so if the code contains the
    /// whole file name, or the name of a code file without its extension, or both a prefix and the
    /// extension of the name.
    pub(super) fn may_refer_to(&self, path: &Path) -> bool {
        let (name, stem) = (name_of(path), prefix_of(path));
        let is_code = extension_of(path).is_none_or(|it| !NOT_CODE.contains(&it));
        let mut starts = (MIN_PREFIX_LENGTH..=stem.len()).filter_map(|length| stem.get(..length));
        self.words.contains(name)
            || (is_code && self.words.contains(stem))
            || (self.quotes_extension_of(path) && starts.any(|it| self.words.contains(it)))
    }
}

fn first_part(path: &str) -> &str {
    path.trim_start_matches("./").split('/').next().unwrap_or_default()
}
