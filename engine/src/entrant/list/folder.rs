//! Walks a folder that belongs to a bot, and decides which of its entries the bot may read.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use super::names::name_of;
use super::neighbourhood::Neighbourhood;

/// The maximum number of files and subfolders in a bot's folder.
const MAX_ENTRIES: usize = 100_000;

/// Files that operating systems and Python create automatically. They are left out of every file
/// list, and are not reported as withheld either.
const LITTER: [&str; 5] = [".DS_Store", "Thumbs.db", "__MACOSX", "__pycache__", "desktop.ini"];

/// The first bytes of the three kinds of results file: a tournament record, a ladder's games and a
/// tuning's progress.
const JOURNAL_STARTS: [&str; 3] =
    [r#"{"format":1,"game":"#, r#"{"ladder":1,"game":"#, r#"{"tuning":1,"parameters":"#];

/// How one entry of a bot's folder is treated in the bot's file list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryRole {
    File,
    Folder,
    Link,
    /// Installed packages: a Python virtual environment, or a `node_modules` folder.
    Installed,
    /// An entry that the bot's author did not write, such as a hidden folder, a cache or a run's
    /// results. The bot may not read it.
    Withheld,
    Private,
}

/// Lists a canonical folder and everything in it at any depth, sorted by name, each with its role.
pub(super) fn contents(
    folder: &Path,
    neighbourhood: &Neighbourhood,
) -> Result<Vec<(PathBuf, EntryRole)>> {
    let (mut walk, mut found) = (WalkDir::new(folder).sort_by_file_name().into_iter(), Vec::new());
    while let Some(entry) = walk.next() {
        // Skip an entry that cannot be read, since the bot could not read it either.
        let Ok(entry) = entry else { continue };
        let role = role_of(&entry, neighbourhood);
        if entry.file_type().is_dir() && role != Some(EntryRole::Folder) {
            walk.skip_current_dir();
        }
        found.extend(role.map(|role| (entry.into_path(), role)));
        if found.len() > MAX_ENTRIES {
            let folder = folder.display();
            return Err(Error::bot(format!("the bot's folder {folder} has over 100,000 files")));
        }
    }
    Ok(found)
}

fn role_of(entry: &DirEntry, neighbourhood: &Neighbourhood) -> Option<EntryRole> {
    let (path, kind, is_inside) = (entry.path(), entry.file_type(), entry.depth() > 0);
    Some(if is_inside && is_litter(path) {
        return None;
    } else if is_inside && neighbourhood.private.contains(path) {
        EntryRole::Private
    } else if kind.is_symlink() {
        EntryRole::Link
    } else if kind.is_file() {
        if is_journal(path) { EntryRole::Withheld } else { EntryRole::File }
    } else if !kind.is_dir() || neighbourhood.personal.iter().any(|it| it == path) {
        EntryRole::Withheld
    } else if name_of(path) == "node_modules" || path.join("pyvenv.cfg").exists() {
        EntryRole::Installed
    } else if is_inside && is_generated(path) {
        EntryRole::Withheld
    } else {
        EntryRole::Folder
    })
}

pub(super) fn is_litter(path: &Path) -> bool {
    LITTER.contains(&name_of(path))
}

/// Whether a tool has generated this folder, as with `.git`, cargo's `target` or a ladder.
pub(super) fn is_generated(folder: &Path) -> bool {
    name_of(folder).starts_with('.')
        || folder.join("CACHEDIR.TAG").exists()
        || (folder.join("bots").is_dir() && is_journal(&folder.join("games.jsonl")))
}

/// Whether a file holds the results of a run. Such a file must stay off the bot's file list, or
/// playing games would change the bot's hash.
fn is_journal(file: &Path) -> bool {
    let mut head = Vec::new();
    File::open(file).and_then(|file| file.take(32).read_to_end(&mut head)).is_ok()
        && JOURNAL_STARTS.iter().any(|start| head.starts_with(start.as_bytes()))
}
