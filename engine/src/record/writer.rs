//! Appending to a record, so that whatever ends a run loses no finished game.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::line::Line;
use super::{Header, Reader, Seen};
use crate::played::Played;
use crate::results::Tally;
use crate::schedule::Fixture;
use crate::text::{self, LINE_LIMIT};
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
        stop: &AtomicBool,
    ) -> Result<Self> {
        let failed = |error: io::Error| Error::writing(path, &error);
        let mut writer = Self::lock(path)?;
        match existing {
            _ if writer.length().map_err(failed)? == 0 => {}
            Existing::Refuse => {
                let advice = "--resume continues it, and --force overwrites it";
                return Err(Error::input(format!("{} already exists: {advice}", path.display())));
            }
            Existing::Resume if !writer.is_start_of(tally.header()).map_err(failed)? => {
                return writer.resume(tally, seen, stop);
            }
            Existing::Resume | Existing::Replace => writer.file.set_len(0).map_err(failed)?,
        }
        writer.write_line(tally.header()).map_err(failed)?;
        Ok(writer)
    }

    fn lock(path: &Path) -> Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| Error::writing(path, &error))?;
        // Some cluster file systems have no locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::input(format!("another run is writing {}", path.display())));
        }
        Ok(Self { path: path.to_owned(), file, buffer: Vec::new() })
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Whether the file has only a part of this header, as when a run died while writing it.
    fn is_start_of(&self, header: &Header) -> io::Result<bool> {
        let (header, length) = (serde_json::to_vec(header)?, self.length()?);
        Ok(length <= header.len() as u64 && header.starts_with(&self.bytes(0, length)?))
    }

    fn resume(mut self, tally: &mut Tally, seen: &mut Seen, stop: &AtomicBool) -> Result<Self> {
        let refusal =
            |why: String| Error::input(format!("cannot resume {}: {why}", self.path.display()));
        let mut reader = Reader::open(&self.path)?;
        if reader.header.plan != tally.header().plan && reader.header.kind == tally.header().kind {
            // A run goes on as it began.
            let mut header = tally.header().clone();
            header.plan = reader.header.plan;
            *tally = Tally::new(header);
        }
        if let Some(why) = tally.header().difference(&reader.header) {
            return Err(refusal(why));
        }
        if tally.header().shard != reader.header.shard {
            return Err(refusal(format!(
                "its shard is {}",
                reader.header.shard.as_deref().unwrap_or("the whole")
            )));
        }
        reader.count(tally, seen, stop)?;
        if self.bytes(0, 4).is_ok_and(|start| start.contains(&0)) {
            // It was saved again as UTF-16, to which UTF-8 cannot be added.
            text::write_whole(&self.path, text::read_text(&self.path, usize::MAX >> 1)?)?;
            self = Self::lock(&self.path)?;
        }
        self.mend(reader.ends_torn).map_err(|error| Error::writing(&self.path, &error))?;
        Ok(self)
    }

    /// Drops a torn last line, or ends a whole one that lacks its line end.
    fn mend(&mut self, torn: bool) -> io::Result<()> {
        let length = self.length()?;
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
