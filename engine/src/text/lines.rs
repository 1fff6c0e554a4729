//! Reading files within a limit, whatever their byte-order mark and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Error, Result};

/// The longest line, and the largest manifest, in bytes.
pub(crate) const LINE_LIMIT: usize = 1 << 20;

fn decoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// A whole file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, &error))?;
    if bytes.len() > limit {
        return Err(Error::input(format!("{} is larger than {} MiB", path.display(), limit >> 20)));
    }
    Ok(bytes)
}

/// A whole text file, with `\n` for each line end. A stray byte of a legacy encoding, as in a
/// comment, becomes U+FFFD.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(&*read_bytes(path, limit)?)
        .read_to_end(&mut bytes)
        .map_err(|e| Error::reading(path, &e))?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines of a file that are not blank, trimmed, one at a time.
pub(crate) struct Lines {
    path: PathBuf,
    reader: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    number: u64,
    after_carriage_return: bool,
}

impl Lines {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| Error::reading(path, &error))?;
        let reader = BufReader::with_capacity(1 << 16, decoded(file));
        Ok(Self { path: path.to_owned(), reader, number: 0, after_carriage_return: false })
    }

    /// The file and the number of the last line, as in `openings.txt:12`.
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.number)
    }

    pub(crate) fn next_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        while self.read_line(&mut bytes).map_err(|error| Error::reading(&self.path, &error))? {
            if bytes.len() > LINE_LIMIT {
                return Err(Error::input("the line is longer than 1 MiB").at(self.place()));
            }
            // Files that were joined have byte-order marks in the middle too.
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }

    /// The next line that has more than a comment, without that comment.
    pub(crate) fn next_entry(&mut self) -> Result<Option<String>> {
        while let Some(line) = self.next_line()? {
            let entry = line.split(['#', '%', ';']).next().unwrap_or_default();
            let entry = entry.split("//").next().unwrap_or_default().trim();
            if !entry.is_empty() {
                return Ok(Some(entry.to_owned()));
            }
        }
        Ok(None)
    }

    /// Reads to the end of the line, or to just past the limit. Returns `false` at the file's end.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        if std::mem::take(&mut self.after_carriage_return)
            && self.reader.fill_buf()?.starts_with(b"\n")
        {
            self.reader.consume(1);
        }
        self.number += 1;
        while line.len() <= LINE_LIMIT {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok(!line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(true)
    }
}
