//! The files near a bot that its sandbox does not let it read.
//!
//! The kernel refuses such a file, but a bot may catch that error and play on without its data. So
//! the judge also sees each attempt to open a file, and ends the game with a message.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reversi_arena::hint::Hint;

use crate::scratch::Scratch;

/// For each withheld file or folder, by its canonical path: what to say if the bot opens it.
#[derive(Debug, Default)]
pub struct Withheld(pub BTreeMap<PathBuf, Objection>);

/// Why a bot forfeits for opening a file.
#[derive(Clone, Debug)]
pub struct Objection {
    /// What the bot did, and how to allow it.
    pub reason: String,
    /// The hint that goes with the reason.
    pub hint: Option<Hint>,
}

/// A bot's attempt to open a file, which waits until the judge has seen it.
#[derive(Debug)]
pub(crate) struct Opening {
    /// The path as the judge can follow it.
    pub(crate) path: PathBuf,
    /// Whether the bot could not read what the file holds now.
    pub(crate) is_write_only: bool,
}

impl Withheld {
    /// The objection to an attempt to read something that is withheld.
    ///
    /// A bot that only writes under such a name wants a new file in its `scratch` folder, so the
    /// link to the withheld file makes way.
    pub(crate) fn objection(&self, opening: &Opening, scratch: &Scratch) -> Option<&Objection> {
        // In a ladder's copy, a file stands in for a withheld folder.
        let is_beyond_a_file = |it: &io::Result<_>| {
            it.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotADirectory)
        };
        let mut ancestors = opening.path.ancestors().map(Path::canonicalize);
        let real: PathBuf = ancestors.find(|it| !is_beyond_a_file(it))?.ok()?;
        let objection = real.ancestors().find_map(|path| self.0.get(path))?;
        if !opening.is_write_only {
            return Some(objection);
        }
        // If the link stays, the kernel refuses the write.
        let _ = fs::remove_file(scratch.entry_at(&opening.path)?);
        None
    }
}
