//! The files that a bot plays with during a run, and whether their originals have changed.

use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};

use super::list::{FileList, Stamp, stamp};
use super::snapshot::Snapshot;
use crate::bot::languages::is_script;
use crate::system::files;

#[derive(Debug, Default)]
pub(super) struct RunFiles {
    snapshot: Option<Snapshot>,
    used: Vec<ListedFile>,
}

/// A file on a bot's list.
#[derive(Debug)]
pub struct ListedFile {
    pub original: PathBuf,
    /// What the bot reads in its place.
    pub copy: Option<PathBuf>,
    stamp: Stamp,
    /// Its hash at the start, unless that might take long: data that is read in place has none.
    sha256: Option<String>,
}

impl RunFiles {
    /// The bot reads the originals, and may write beside them.
    pub(super) fn in_place(list: &FileList) -> Self {
        let used = list.files().map(|file| ListedFile::new(file, None)).collect();
        Self { snapshot: None, used }
    }

    /// The bot reads a copy. Its plugin is told the `given` paths.
    pub(super) fn copied(list: &FileList, given: &[PathBuf]) -> Result<Self> {
        let snapshot = Snapshot::take(list, given).map_err(|error| {
            Error::system(format!("cannot copy its files to the temporary folder: {error}"))
        })?;
        let copy_of = |file: &Path| Some(snapshot.path_of(file)).filter(|copy| !copy.is_symlink());
        let used = list.files().map(|file| ListedFile::new(file, copy_of(file))).collect();
        Ok(Self { used, snapshot: Some(snapshot) })
    }

    pub(super) fn root(&self) -> Option<PathBuf> {
        self.snapshot.as_ref().map(|snapshot| snapshot.root().to_owned())
    }

    /// Where the bot finds one of its files, which is in a canonical folder.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        self.snapshot.as_ref().map_or_else(|| original.to_owned(), |it| it.path_of(original))
    }

    pub(super) fn used(&self) -> &[ListedFile] {
        &self.used
    }

    /// Fails if code that is read in place was edited, which would mix two bots under one name.
    pub(super) fn check_code(&self) -> Result<()> {
        let mut code = self.used.iter().filter(|it| it.copy.is_none() && is_script(&it.original));
        match code.find(|file| file.has_changed()) {
            Some(file) => Err(Error::system(format!(
                "{} was edited during the run, and its bot has no copy to play from",
                file.original.display()
            ))),
            None => Ok(()),
        }
    }
}

impl ListedFile {
    fn new(original: &Path, copy: Option<PathBuf>) -> Self {
        let stamp = stamp(original);
        let hashed = copy.as_deref().or(is_script(original).then_some(original));
        let sha256 = hashed.and_then(|file| files::sha256(file).ok());
        Self { original: original.to_owned(), copy, stamp, sha256 }
    }

    /// It is empty for a file that cannot be read, which the bot may never ask for.
    pub fn sha256(&self) -> String {
        self.sha256.clone().or_else(|| files::sha256(&self.original).ok()).unwrap_or_default()
    }

    /// Whether the original now has other contents.
    pub fn has_changed(&self) -> bool {
        let is_same = |then: &String| files::sha256(&self.original).is_ok_and(|now| now == *then);
        stamp(&self.original) != self.stamp && !self.sha256.as_ref().is_some_and(is_same)
    }
}
