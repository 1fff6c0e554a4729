//! The one list of a bot's files.
//!
//! What is on the list is what the sandbox lets the bot read, what a run and a ladder copy, and what
//! identifies the bot in a record, in a ladder and among the kept marks.

mod folder;
mod mentions;
mod names;
mod neighbourhood;
mod search;
mod stored;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use reversi_arena::error::Result;
use reversi_arena::text::Digest;

pub use neighbourhood::Neighbourhood;
pub(super) use neighbourhood::{Stamp, entries, stamp};
use search::FileSearch;
pub use stored::is_stored;

use crate::bot::Bot;
use crate::bot::languages::Dependencies;
use crate::bot::options::Values;
use crate::system::paths;

/// A bot's files, and the files near them that it does not get. Each path has a canonical folder.
#[derive(Debug, Default)]
pub struct FileList {
    /// Its files, in the order of finding them.
    files: Vec<PathBuf>,
    /// How many of them, from the first, its own file or its path options lead to.
    pub(super) core: usize,
    /// The folders that it owns, at any depth.
    pub(super) folders: BTreeSet<PathBuf>,
    /// The links in those folders that lead to another of them.
    pub(super) folder_links: Vec<PathBuf>,
    /// The files that it opens by their full paths, for which no copy can stand in.
    pub(crate) fixed: BTreeSet<PathBuf>,
    /// The virtual environments and the like among its files, which it reads where they are.
    pub(crate) installed: Vec<PathBuf>,

    /// The folder that its code lies in, or that its command runs in.
    pub(super) home: PathBuf,
    /// What it finds by name in its working folder, be it allowed to read that or not.
    pub(super) beside: Vec<PathBuf>,
    /// What it finds by name in the folder above its working folder.
    pub(super) above: Vec<PathBuf>,
    /// The folders that its interpreter is told to import from, in order.
    pub(super) import_path: Vec<PathBuf>,

    /// What lies near its files, and is refused until the option `data` names it.
    pub(super) withheld: BTreeSet<PathBuf>,
    /// The other bots' files that it mentions. They are refused too.
    pub(super) rivals: BTreeSet<PathBuf>,
    /// What it has only because its code names it, and that lies beside its file.
    pub neighbours: Vec<PathBuf>,
    /// Whether this is a ladder's copy, in which nothing lies at the withheld paths.
    pub(super) is_stored: bool,
}

impl FileList {
    /// Finds the files of a bot whose options have these values.
    pub(super) fn of(
        bot: &Bot,
        (values, needs): (&Values, &Dependencies),
        neighbourhood: &Neighbourhood,
    ) -> Result<Self> {
        match &bot.stored_in {
            Some(folder) => Self::load(folder),
            None => FileSearch::run(bot, values, needs, neighbourhood),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter()
    }

    /// Adds the names of the files from this number on, such as stay the same wherever they lie.
    pub fn identify_names(&self, first: usize, digest: &mut Digest) {
        for file in self.files().skip(first) {
            let own_name = Path::new(file.file_name().unwrap_or_default());
            digest.add(paths::to_address(file.strip_prefix(&self.home).unwrap_or(own_name)));
        }
    }

    /// A hash of all that the bot can find out about its files and what lies near them.
    pub fn fingerprint(&self, neighbourhood: &Neighbourhood) -> String {
        let mut digest = Digest::default();
        for file in self.files() {
            digest.add(format!("{:?}", (self.name_of(file), neighbourhood.sha256(file))));
        }
        for group in [&self.folders, &self.withheld, &self.rivals] {
            let names: Vec<_> = group.iter().map(|path| self.name_of(path)).collect();
            digest.add(format!("{names:?}"));
        }
        self.installed.iter().for_each(|folder| digest.add(neighbourhood.versions_in(folder)));
        digest.finish()
    }

    /// A hash of the sizes and times of the withheld files, which a bot without a sandbox can read.
    ///
    /// A withheld folder may be huge. It counts only if it lies further off than the bot's neighbours
    /// do, for then the code has mentioned it.
    pub(crate) fn stamp_of_withheld(&self, neighbourhood: &Neighbourhood) -> String {
        let is_far = |folder: &Path| {
            folder.parent().is_some()
                && !folder.starts_with(&self.home)
                && !self.import_path.iter().any(|it| it == folder)
        };
        let counts = |path: &&PathBuf| path.is_file() || path.parent().is_some_and(is_far);
        let mut digest = Digest::default();
        for path in self.withheld.iter().chain(&self.rivals).filter(counts) {
            digest.add(neighbourhood.versions_in(path));
        }
        digest.finish()
    }

    /// The way to a path from the bot's home, which stays the same when both are moved.
    fn name_of(&self, path: &Path) -> String {
        let shared = self.home.ancestors().find(|it| path.starts_with(it)).unwrap_or(Path::new(""));
        let ups = self.home.components().count() - shared.components().count();
        "../".repeat(ups) + &paths::to_address(path.strip_prefix(shared).unwrap_or(path))
    }
}

#[cfg(all(test, unix))]
mod tests;
