//! Finds the file that defines the player among all the files that a student has handed in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use walkdir::{DirEntry, WalkDir};

use super::languages::{self, Claim, Language};
use super::options::Assignment;
use crate::system::files::{self, SOURCE_LIMIT};

const MAX_ENTRIES: usize = 10_000;

struct Candidate<'a> {
    file: &'a DirEntry,
    source: String,
    claim: Claim,
}

impl<'a> Candidate<'a> {
    fn read(file: &'a DirEntry, options: &[Assignment]) -> Option<Self> {
        let language = languages::of_file(file.path())?;
        let claim = language.claim?;
        let source =
            (language.code)(files::read_text(file.path(), SOURCE_LIMIT).unwrap_or_default());
        Some(Self { file, claim: claim(&source, options), source })
    }

    /// A sort key under which the best candidate comes first. Files are ordered by how clearly they
    /// define a player, then by whether their language belongs to a course, and then by folder
    /// depth.
    fn rank(&self) -> (Claim, bool, usize) {
        let is_foreign = languages::of_file(self.file.path()).is_some_and(|it| it.course.is_none());
        (self.claim, is_foreign, if self.claim == Claim::None { 0 } else { self.file.depth() })
    }
}

/// Whether any script in a folder seems to define a player.
pub fn has_player(folder: &Path, options: &[Assignment]) -> bool {
    let files = files_in(folder);
    files.iter().filter_map(|file| Candidate::read(file, options)).any(|it| it.claim != Claim::None)
}

/// Finds the script in a folder that most clearly defines a player. `given` has the hashes of the
/// starter files that every student received. In a tie, a student's own file beats those.
pub(super) fn player_in(
    folder: &Path,
    options: &[Assignment],
    given: &[String],
) -> Result<PathBuf> {
    let files = files_in(folder);
    let mut scripts: Vec<_> =
        files.iter().filter_map(|file| Candidate::read(file, options)).collect();
    let (best, mut sources) = (scripts.iter().map(Candidate::rank).min(), HashSet::new());
    scripts.retain(|script| Some(script.rank()) == best && sources.insert(script.source.clone()));
    let is_own =
        |it: &Candidate| !files::sha256(it.file.path()).is_ok_and(|it| given.contains(&it));
    if !given.is_empty() && scripts.iter().any(is_own) {
        scripts.retain(is_own);
    }

    let why = match &scripts[..] {
        // A single script is returned even if it seems to define no player, because loading it
        // gives a more precise error.
        [only] => return Ok(only.file.path().to_owned()),
        [first, ..] if first.claim != Claim::None => {
            let names = list(folder, scripts.iter().map(|script| script.file));
            format!("several files define a player, and only one may: {names}")
        }
        _ if files.is_empty() => "the folder is empty, or has only symbolic links".into(),
        _ => {
            let kinds = languages::extensions(Language::is_script, "or");
            format!(
                "no {kinds} file defines a player; the files are {}",
                list(folder, files.iter())
            )
        }
    };
    Err(Error::input(why))
}

/// Lists the files in a folder at any depth, without hidden files, caches and virtual environments.
/// If `folder` is a file, the list holds just that file.
pub fn files_in(folder: &Path) -> Vec<DirEntry> {
    let is_own = |entry: &DirEntry| {
        let is_litter = files::is_litter(&entry.file_name().to_string_lossy());
        entry.depth() == 0 || !(is_litter || entry.path().join("pyvenv.cfg").exists())
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own);
    entries.flatten().take(MAX_ENTRIES).filter(|entry| entry.file_type().is_file()).collect()
}

fn list<'a>(folder: &Path, files: impl Iterator<Item = &'a DirEntry>) -> String {
    let paths = files.map(|file| file.path().strip_prefix(folder).unwrap_or(file.path()));
    let names: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    text::shorten(&names.join(", "), 120)
}
