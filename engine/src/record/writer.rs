//! Appending to a record, so that whatever ends a run loses no finished game.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::line::Line;
use super::{Header, Reader, Seen};
use crate::played::Played;
use crate::results::Tally;
use crate::schedule::Fixture;
use crate::text::LINE_LIMIT;
use crate::{Error, Result};

/// What to do if the record is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave it alone, and fail.
    Refuse,
    /// Overwrite it.
    Replace,
    /// Count its games, and play only the missing ones.
    Resume,
}

/// An open record, locked against other runs.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    buffer: Vec<u8>,
}

impl Writer {
    /// Opens the record of `tally`'s tournament, and counts the games that it keeps.
    pub(crate) fn open(
        path: &Path,
        existing: Existing,
        tally: &mut Tally,
        seen: &mut Seen,
    ) -> Result<Self> {
        let failed = |error: io::Error| Error::writing(path, &error);
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        // Some cluster file systems have no locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::input(format!("another run is writing {}", path.display())));
        }
        let length = file.metadata().map_err(failed)?.len();
        let mut writer = Self { path: path.to_owned(), file, buffer: Vec::new() };
        match existing {
            _ if length == 0 => {}
            Existing::Refuse => {
                let advice = "--resume continues it, and --force overwrites it";
                return Err(Error::input(format!("{} already exists: {advice}", path.display())));
            }
            Existing::Resume if !writer.is_start_of(tally.header(), length).map_err(failed)? => {
                return writer.resume(tally, seen, length).map(|()| writer);
            }
            Existing::Resume | Existing::Replace => writer.file.set_len(0).map_err(failed)?,
        }
        writer.write_line(tally.header()).map_err(failed)?;
        Ok(writer)
    }

    /// Whether the file has only a part of this header, as when a run died while writing it.
    fn is_start_of(&self, header: &Header, length: u64) -> io::Result<bool> {
        let header = serde_json::to_vec(header)?;
        Ok(length <= header.len() as u64 && header.starts_with(&self.bytes(0, length)?))
    }

    fn resume(&mut self, tally: &mut Tally, seen: &mut Seen, length: u64) -> Result<()> {
        let refusal =
            |why: String| Error::input(format!("cannot resume {}: {why}", self.path.display()));
        let mut reader = Reader::open(&self.path)?;
        if let Some(why) = tally.header().difference(&reader.header) {
            return Err(refusal(why));
        }
        if tally.header().shard != reader.header.shard {
            return Err(refusal(format!(
                "its shard is {}",
                reader.header.shard.as_deref().unwrap_or("the whole")
            )));
        }
        if self.bytes(0, 4).is_ok_and(|start| start.contains(&0)) {
            return Err(refusal("it was saved as UTF-16; save it as UTF-8".into()));
        }
        reader.count(tally, seen)?;
        self.mend(reader.torn.is_some(), length).map_err(|error| Error::writing(&self.path, &error))
    }

    /// Drops a torn last line, or ends a whole one that lacks its line end.
    fn mend(&mut self, torn: bool, length: u64) -> io::Result<()> {
        let offset = length.saturating_sub(2 * LINE_LIMIT as u64);
        let tail = self.bytes(offset, length)?;
        if torn {
            let line_end = memchr::memrchr2(b'\n', b'\r', tail.trim_ascii_end());
            self.file.set_len(offset + line_end.map_or(0, |end| end as u64 + 1))
        } else if tail.ends_with(b"\n") {
            Ok(())
        } else {
            self.file.write_all(b"\n")
        }
    }

    fn bytes(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (end - start) as usize];
        self.file.read_exact_at(&mut bytes, start).map(|()| bytes)
    }

    pub(crate) fn append(
        &mut self,
        header: &Header,
        fixture: Fixture,
        played: &Played,
    ) -> Result<()> {
        self.write_line(&Line::new(header, fixture, played)).map_err(|error| self.failure(&error))
    }

    /// One write for each line, so that only the last can ever be torn.
    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.buffer.clear();
        serde_json::to_writer(&mut self.buffer, line)?;
        self.buffer.push(b'\n');
        self.file.write_all(&self.buffer)
    }

    pub(crate) fn close(self) -> Result<()> {
        match self.file.sync_data() {
            // A pipe or a terminal has nothing to synchronise.
            Err(error) if error.kind() != io::ErrorKind::InvalidInput => Err(self.failure(&error)),
            _ => Ok(()),
        }
    }

    fn failure(&self, error: &io::Error) -> Error {
        let path = self.path.display();
        Error::system(format!(
            "cannot write {path}: {error}; the games in it are safe, and --resume continues it"
        ))
    }
}
