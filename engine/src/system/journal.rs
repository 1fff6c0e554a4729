//! Appending lines of JSON to a file, so that whatever ends a run loses no whole line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::input::LINE_LIMIT;
use reversi_host::os;
use serde::Serialize;

use super::{files, output};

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

/// Such a file, open and locked against other runs.
pub struct Journal {
    path: PathBuf,
    file: File,
    buffer: Vec<u8>,
}

/// A journal that has its header.
pub enum Opened {
    /// It has nothing else.
    New(Journal),
    /// An earlier run began it. It is to be read, and then [mended](Journal::mended).
    Begun(Journal),
}

impl Journal {
    /// Opens a journal. A new one begins with this header.
    pub fn open(path: &Path, existing: Existing, header: &impl Serialize) -> Result<Opened> {
        let failed = |error: io::Error| Error::writing(path.display(), &error);
        let mut journal = Self::lock(path)?;
        match existing {
            _ if journal.length().map_err(failed)? == 0 => {}
            Existing::Refuse => {
                let error = Error::input(format!("{} already exists", path.display()));
                return Err(error.with_hint(Hint::ResumeOrReplace));
            }
            Existing::Resume if !journal.is_start_of(header).map_err(failed)? => {
                return Ok(Opened::Begun(journal));
            }
            Existing::Resume | Existing::Replace => journal.truncate(0).map_err(failed)?,
        }
        journal.write_line(header).map_err(failed)?;
        Ok(Opened::New(journal))
    }

    /// Opens a journal as it is.
    pub fn lock(path: &Path) -> Result<Self> {
        if !os::files::is_stream(path) {
            output::check_name(path)?;
        }
        let file =
            os::files::open_alone(path).map_err(|error| Error::writing(path.display(), &error))?;
        let file =
            file.ok_or_else(|| Error::input(format!("another run is writing {}", path.display())))?;
        Ok(Self { path: path.to_owned(), file, buffer: Vec::new() })
    }

    /// Makes it ready for more lines. Nothing else may have the file open, or Windows could not
    /// replace it.
    pub fn mended(mut self, is_torn: bool) -> Result<Self> {
        let path = self.path.clone();
        let failed = |error: io::Error| Error::writing(path.display(), &error);
        if !self.is_utf8().map_err(failed)? {
            // It was saved again in another encoding, to which UTF-8 cannot be added.
            drop(self);
            output::write_whole(&path, files::read_text(&path, usize::MAX >> 1)?)?;
            self = Self::lock(&path)?;
        }
        self.repair_end(is_torn).map_err(failed)?;
        Ok(self)
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<()> {
        self.write_line(line).map_err(|error| self.failure(&error))
    }

    /// Waits until the disk has all of it.
    pub fn close(self) -> Result<()> {
        match self.file.sync_data() {
            Err(_) if os::files::is_stream(&self.path) => Ok(()),
            // A pipe or a terminal has nothing to synchronise.
            Err(error) if error.kind() != io::ErrorKind::InvalidInput => Err(self.failure(&error)),
            _ => Ok(()),
        }
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Whether the file has only a part of this header, as when a run died while writing it.
    fn is_start_of(&self, header: &impl Serialize) -> io::Result<bool> {
        let (header, length) = (serde_json::to_vec(header)?, self.length()?);
        Ok(length <= header.len() as u64 && header.starts_with(&self.bytes(0, length)?))
    }

    fn is_utf8(&self) -> io::Result<bool> {
        Ok(reversi_text::is_utf8(&self.bytes(0, self.length()?.min(LINE_LIMIT as u64))?))
    }

    /// Drops a torn last line, or ends a whole one that lacks its line end.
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

    /// One write for each line, so that only the last can ever be torn.
    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.buffer.clear();
        serde_json::to_writer(&mut self.buffer, line)?;
        self.buffer.push(b'\n');
        self.file.write_all(&self.buffer)
    }

    fn failure(&self, error: &io::Error) -> Error {
        let path = self.path.display();
        Error::system(format!("cannot write {path}: {error}; what it holds so far is safe"))
    }
}
