//! Withheld files: files that lie near a bot's own files, but that its sandbox does not let it
//! read.
//!
//! The kernel refuses to open a withheld file, but a bot might catch the error and play on without
//! its data. So the judge also inspects each attempt to open a file, and makes the bot forfeit with
//! a message that explains why.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reversi_arena::hint::Hint;

use crate::os::OpenAttempt;
use crate::scratch::Scratch;

/// Maps the canonical path of each withheld file or folder to the message for a bot that tries to
/// read it.
#[derive(Debug, Default)]
pub struct WithheldFiles(pub BTreeMap<PathBuf, ForfeitMessage>);

/// The explanation that is given when a bot forfeits for opening a withheld file.
#[derive(Clone, Debug)]
pub struct ForfeitMessage {
    /// A message that says which file the bot opened.
    pub reason: String,
    /// How the user can allow the file.
    pub hint: Hint,
    /// The file's name, which is the hint's subject.
    pub name: String,
}

impl WithheldFiles {
    /// If the bot is trying to read a withheld file, returns the explanation for its forfeit.
    ///
    /// A bot that only writes to a withheld name is creating a new file in its `scratch` folder.
    /// That is allowed, so the symlink to the withheld file is removed.
    pub(crate) fn find(&self, attempt: &OpenAttempt, scratch: &Scratch) -> Option<&ForfeitMessage> {
        // In a ladder's copy of a bot, a withheld folder is replaced by a placeholder file. A path
        // inside that folder fails with `NotADirectory`, so use its nearest ancestor that resolves.
        let is_beyond_a_file = |it: &io::Result<_>| {
            it.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotADirectory)
        };
        let mut ancestors = attempt.path.ancestors().map(Path::canonicalize);
        let real: PathBuf = ancestors.find(|it| !is_beyond_a_file(it))?.ok()?;
        let message = real.ancestors().find_map(|path| self.0.get(path))?;
        if !attempt.is_write_only {
            return Some(message);
        }
        // An error can be ignored: the symlink then stays, and the kernel refuses the write.
        let _ = fs::remove_file(scratch.entry_at(&attempt.path)?);
        None
    }
}
