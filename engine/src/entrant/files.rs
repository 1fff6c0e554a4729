//! The files that a bot plays with during a run, and whether their originals have changed.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use reversi_arena::error::{Error, Result};

use super::own_files::OwnFiles;
use super::snapshot::Snapshot;
use crate::bot::languages::is_script;
use crate::system::files;

#[derive(Debug, Default)]
pub(super) struct Files {
    snapshot: Option<Snapshot>,
    used: Vec<Used>,
}

/// A file that a bot plainly uses.
#[derive(Debug)]
pub(crate) struct Used {
    pub(crate) original: PathBuf,
    /// What the bot reads in its place.
    pub(crate) copy: Option<PathBuf>,
    stamp: Option<(SystemTime, u64)>,
    /// Its hash at the start, unless that might take long: data that is read in place has none.
    sha256: Option<String>,
}

impl Files {
    /// The bot reads the originals, and may write beside them.
    pub(super) fn in_place(own: &OwnFiles) -> Result<Self> {
        let used = own.used.iter().map(|file| Used::new(file, None)).collect::<Result<_>>()?;
        Ok(Self { snapshot: None, used })
    }

    /// The bot reads a copy of `permitted`. Its plugin is told the `given` paths.
    pub(super) fn copied(
        own: &OwnFiles,
        permitted: &BTreeSet<PathBuf>,
        given: &[PathBuf],
    ) -> Result<Self> {
        let snapshot = take_snapshot(own, permitted, given).map_err(|error| {
            Error::system(format!("cannot copy its files to the temporary folder: {error}"))
        })?;
        let copy_of = |file: &Path| {
            Some(snapshot.path_of(file)).filter(|it| it.canonicalize().is_ok_and(|it| it != file))
        };
        let used = own.used.iter().map(|file| Used::new(file, copy_of(file)));
        Ok(Self { used: used.collect::<Result<_>>()?, snapshot: Some(snapshot) })
    }

    pub(super) fn root(&self) -> Option<PathBuf> {
        self.snapshot.as_ref().map(|snapshot| snapshot.root().to_owned())
    }

    /// Where the bot finds one of its files, which is in a canonical folder.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        self.snapshot.as_ref().map_or_else(|| original.to_owned(), |it| it.path_of(original))
    }

    pub(super) fn used(&self) -> &[Used] {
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

fn take_snapshot(
    own: &OwnFiles,
    permitted: &BTreeSet<PathBuf>,
    given: &[PathBuf],
) -> io::Result<Snapshot> {
    let is_among =
        |set: &BTreeSet<PathBuf>, path: &Path| path.ancestors().any(|it| set.contains(it));
    let mut snapshot = Snapshot::new(given.iter().flat_map(|path| path.canonicalize()).collect())?;
    // What it plainly uses comes first, in case there is no room for all.
    let used = own.used.iter().filter(|file| is_among(permitted, file));
    let outermost =
        permitted.iter().filter(|it| !it.parent().is_some_and(|it| is_among(permitted, it)));
    for path in used.chain(outermost) {
        snapshot.copy(path)?;
    }
    // What it may not read should be refused, rather than seem to be missing.
    own.surroundings.iter().try_for_each(|path| snapshot.link(path))?;
    Ok(snapshot)
}

impl Used {
    fn new(original: &Path, copy: Option<PathBuf>) -> Result<Self> {
        let stamp = stamp(original);
        let hashed = copy.as_deref().or(is_script(original).then_some(original));
        let sha256 = hashed.map(files::sha256).transpose()?;
        Ok(Self { original: original.to_owned(), copy, stamp, sha256 })
    }

    pub(super) fn sha256(&self) -> Result<String> {
        self.sha256.clone().map_or_else(|| files::sha256(&self.original), Ok)
    }

    /// Whether the original now has other contents.
    pub(crate) fn has_changed(&self) -> bool {
        let is_same = |then: &String| files::sha256(&self.original).is_ok_and(|now| now == *then);
        stamp(&self.original) != self.stamp && !self.sha256.as_ref().is_some_and(is_same)
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
