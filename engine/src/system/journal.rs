//! Journals: files to which lines of JSON are appended, so that a crash or a kill loses at most the
//! line that was being written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::input::LINE_LIMIT;
use reversi_arena::record::RecordedGame;
use reversi_host::os;
use serde::Serialize;

use super::{files, output};

/// What to do if the record file already exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Fail, and leave the existing file unchanged.
    Refuse,
    /// Overwrite the existing file.
    Replace,
    /// Keep the games in the existing file, and play only the missing games.
    Resume,
}

/// A journal file that is open for appending, and locked against other runs.
pub struct Journal {
    path: PathBuf,
    file: File,
}

/// The result of opening a journal: a new file, or one that an earlier run began.
pub enum OpenedJournal {
    /// The journal holds only its header so far.
    New(Journal),
    /// An earlier run began the journal. Read its lines, and then call [`Journal::repaired`] before
    /// appending.
    Begun(Journal),
}

impl Journal {
    /// Opens a journal, or creates it with `header` as its first line.
    pub fn open(path: &Path, existing: Existing, header: &impl Serialize) -> Result<OpenedJournal> {
        let failed = |error: io::Error| Error::writing(path.display(), &error);
        let mut journal = Self::lock(path)?;
        match existing {
            _ if journal.length().map_err(failed)? == 0 => {}
            Existing::Refuse => {
                let error = Error::input(format!("{} already exists", path.display()));
                return Err(error.with_hint(Hint::ResumeOrReplace));
            }
            Existing::Resume if !journal.is_start_of(header).map_err(failed)? => {
                return Ok(OpenedJournal::Begun(journal));
            }
            Existing::Resume | Existing::Replace => journal.truncate(0).map_err(failed)?,
        }
        journal.write_line(serde_json::to_string(header)).map_err(failed)?;
        Ok(OpenedJournal::New(journal))
    }

    /// Opens and locks a journal file, without reading or writing anything.
    pub fn lock(path: &Path) -> Result<Self> {
        if !os::files::is_stream(path) {
            output::check_name(path)?;
        }
        let file = os::files::open_exclusive(path)
            .map_err(|error| Error::writing(path.display(), &error))?;
        let file = file.ok_or_else(|| {
            Error::input(format!("another reversi command is writing to {}", path.display()))
        })?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Repairs an existing journal so that lines can be appended. `is_torn` says that its last line
    /// is incomplete. No other handle may have the file open, or Windows could not replace the
    /// file.
    pub fn repaired(mut self, is_torn: bool) -> Result<Self> {
        let path = self.path.clone();
        let failed = |error: io::Error| Error::writing(path.display(), &error);
        if !self.is_utf8().map_err(failed)? {
            // An editor has saved the file in another encoding. Convert it back, since the new
            // lines will be UTF-8.
            drop(self);
            output::write_atomic(&path, files::read_text(&path, usize::MAX >> 1)?)?;
            self = Self::lock(&path)?;
        }
        self.repair_end(is_torn).map_err(failed)?;
        Ok(self)
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<()> {
        self.write_line(serde_json::to_string(line)).map_err(|error| self.failure(&error))
    }

    /// As [`Self::append`], but faster: see [`RecordedGame::to_json`].
    pub fn append_game(&mut self, game: &RecordedGame) -> Result<()> {
        self.write_line(game.to_json()).map_err(|error| self.failure(&error))
    }

    /// Closes the journal, after waiting until all its data is on the disk.
    pub fn close(self) -> Result<()> {
        match self.file.sync_data() {
            Err(_) if os::files::is_stream(&self.path) => Ok(()),
            // Synchronising fails with `InvalidInput` on a pipe or a terminal, which is harmless.
            Err(error) if error.kind() != io::ErrorKind::InvalidInput => Err(self.failure(&error)),
            _ => Ok(()),
        }
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Whether the file holds only a prefix of `header`, as when a run died while writing the
    /// header.
    fn is_start_of(&self, header: &impl Serialize) -> io::Result<bool> {
        let (header, length) = (serde_json::to_vec(header)?, self.length()?);
        Ok(length <= header.len() as u64 && header.starts_with(&self.bytes(0, length)?))
    }

    fn is_utf8(&self) -> io::Result<bool> {
        Ok(reversi_text::is_utf8(&self.bytes(0, self.length()?.min(LINE_LIMIT as u64))?))
    }

    /// Removes the last line if it is `torn`. Otherwise adds the final newline if that is missing.
    fn repair_end(&mut self, torn: bool) -> io::Result<()> {
        let length = self.length()?;
        let offset = length.saturating_sub(2 * LINE_LIMIT as u64);
        let tail = self.bytes(offset, length)?;
        if torn {
            let line_end = memchr::memrchr2(b'\n', b'\r', tail.trim_ascii_end());
            self.truncate(offset + line_end.map_or(0, |end| end as u64 + 1))
        } else if tail.ends_with(b"\n") {
            Ok(())
        } else {
            self.file.write_all(b"\n")
        }
    }

    fn bytes(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (end - start) as usize];
        let mut file = &self.file;
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        file.seek(SeekFrom::End(0)).map(|_| bytes)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    /// Writes each line with a single call, so that a crash can leave only the last line
    /// incomplete.
    fn write_line(&mut self, json: serde_json::Result<String>) -> io::Result<()> {
        self.file.write_all((json? + "\n").as_bytes())
    }

    fn failure(&self, error: &io::Error) -> Error {
        let path = self.path.display();
        Error::system(format!(
            "cannot write {path}: {error}; the results already in the file are safe"
        ))
    }
}

impl Drop for Journal {
    /// Releases the lock. Closing the file is not enough, because a child process that another
    /// thread is starting holds a copy of the descriptor until the child's program begins.
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_descriptor_does_not_keep_a_dropped_journal_locked() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("r.jsonl");
        let journal = Journal::lock(&path).unwrap();
        let _inherited = journal.file.try_clone().unwrap();
        assert!(Journal::lock(&path).is_err());
        drop(journal);
        assert!(Journal::lock(&path).is_ok());
    }
}
