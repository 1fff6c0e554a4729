//! The files that a bot uses during a run, as originals or as copies, and whether the originals
//! have changed since the run began.

use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};

use super::list::{FileList, Stamp, stamp};
use super::snapshot::Snapshot;
use crate::bot::languages::is_script;
use crate::system::files;

#[derive(Debug, Default)]
pub(super) struct RunFiles {
    snapshot: Option<Snapshot>,
    pub(super) used: Vec<ListedFile>,
}

/// One file on a bot's file list, with its state at the start of the run.
#[derive(Debug)]
pub struct ListedFile {
    pub original: PathBuf,
    /// The copy that the bot reads instead of the original, if there is one.
    pub copy: Option<PathBuf>,
    stamp: Stamp,
    /// The file's hash at the start of the run. A data file that was not copied is hashed only on
    /// demand, because it may be very large.
    sha256: Option<String>,
}

impl RunFiles {
    /// Lets the bot use its original files, without making copies.
    pub(super) fn in_place(list: &FileList) -> Self {
        let used = list.files().map(|file| ListedFile::new(file, None)).collect();
        Self { snapshot: None, used }
    }

    /// Copies the bot's files to a temporary folder. `given` are the paths in the bot's options,
    /// which will be passed to its plugin.
    pub(super) fn copied(list: &FileList, given: &[PathBuf]) -> Result<Self> {
        let snapshot = Snapshot::take(list, given).map_err(|error| {
            Error::system(format!("cannot copy the bot's files to the temporary folder: {error}"))
        })?;
        let copy_of = |file: &Path| Some(snapshot.path_of(file)).filter(|copy| !copy.is_symlink());
        let used = list.files().map(|file| ListedFile::new(file, copy_of(file))).collect();
        Ok(Self { used, snapshot: Some(snapshot) })
    }

    pub(super) fn root(&self) -> Option<PathBuf> {
        self.snapshot.as_ref().map(|snapshot| snapshot.root.path().to_owned())
    }

    /// Maps the canonical path of one of the bot's files to the path that the bot should use: the
    /// copy's path if there is a snapshot, and otherwise the original path.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        self.snapshot.as_ref().map_or_else(|| original.to_owned(), |it| it.path_of(original))
    }
}

impl ListedFile {
    fn new(original: &Path, copy: Option<PathBuf>) -> Self {
        let stamp = stamp(original);
        let hashed = copy.as_deref().or(is_script(original).then_some(original));
        let sha256 = hashed.and_then(|file| files::sha256(file).ok());
        Self { original: original.to_owned(), copy, stamp, sha256 }
    }

    /// The file's hash, or an empty string if the file cannot be read. An unreadable file is no
    /// error, because the bot may never open it.
    pub fn sha256(&self) -> String {
        self.sha256.clone().or_else(|| files::sha256(&self.original).ok()).unwrap_or_default()
    }

    /// Whether the original file's contents have changed since the run began.
    pub fn has_changed(&self) -> bool {
        let is_same = |then: &String| files::sha256(&self.original).is_ok_and(|now| now == *then);
        stamp(&self.original) != self.stamp && !self.sha256.as_ref().is_some_and(is_same)
    }
}
