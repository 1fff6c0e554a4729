//! Reads text files and journals line by line, in any encoding and with any line endings.

use std::io::{self, BufRead, BufReader, Read};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::error::{Error, Result};

/// The size limit, in bytes, for one line of input and for a whole manifest.
pub const LINE_LIMIT: usize = 1 << 20;
const NAMELESS: &str = "the file";
const BLOCK: usize = 1 << 16;

/// A text file that is read one line at a time. Lines are trimmed, and blank lines are skipped.
pub struct Input {
    name: Option<String>,
    reader: BufReader<Box<dyn Read>>,
    number: u64,
    after_carriage_return: bool,
}

impl Input {
    /// Starts to read `bytes`. `name` is the file's name for error messages, or `None` if the file
    /// has no name that a user would recognise.
    pub fn new(name: Option<String>, bytes: impl Read + 'static) -> Result<Self> {
        let text = reversi_text::decoder(BufReader::with_capacity(BLOCK, bytes));
        let text =
            text.map_err(|error| Error::reading(name.as_deref().unwrap_or(NAMELESS), &error))?;
        let reader = BufReader::with_capacity(BLOCK, Box::new(text) as Box<dyn Read>);
        Ok(Self { name, reader, number: 0, after_carriage_return: false })
    }

    /// The file's name for error messages.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(NAMELESS)
    }

    /// The location of the line that was read last, as in `openings.txt:12`.
    pub fn place(&self) -> String {
        match &self.name {
            Some(name) => format!("{name}:{}", self.number),
            None => format!("line {}", self.number),
        }
    }

    /// The next non-blank line, or `None` at the end of the file.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        while self.read_line(&mut bytes).map_err(|error| Error::reading(self.name(), &error))? {
            if bytes.len() > LINE_LIMIT {
                return Err(
                    Error::input("this line is too long (the limit is 1 MiB)").at(self.place())
                );
            }
            // A file made by concatenating other files can have a byte-order mark on any line.
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }

    /// Reads one line into `line`, but stops soon after `LINE_LIMIT` bytes. Returns `false` at the
    /// end of the file.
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

/// Reads a journal: a file to which lines of JSON are appended one at a time. If the writer was
/// interrupted, the last line may be incomplete (torn). A torn last line is skipped.
pub struct JournalLines {
    input: Input,
    /// The next line and its location, read ahead to find out whether the current line is the last.
    ahead: Option<(String, String)>,
    place: String,
    is_torn: bool,
}

impl JournalLines {
    /// Starts to read a journal at the input's current position.
    pub fn new(input: Input) -> Result<Self> {
        let mut lines = Self { place: input.place(), input, ahead: None, is_torn: false };
        lines.next_line().map(|_| lines)
    }

    /// Reads the journal's header: a first line whose `key` holds the version of the file format,
    /// which must be at most `newest`. Returns `None` if the header is missing or torn.
    pub fn header<T: DeserializeOwned>(&mut self, key: &str, newest: u64) -> Result<Option<T>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        let value: Value = serde_json::from_str(&line).unwrap_or_default();
        let header = match value[key].as_u64() {
            None => {
                Err(format!("this is not a {key} file: its first line lacks \"{key}\": {newest}"))
            }
            Some(format) if format > newest => Err(format!(
                "a newer reversi wrote this {key} file (format {format}; this version reads up to \
                 {newest}): upgrade reversi"
            )),
            Some(_) => serde_json::from_value(value)
                .map_err(|why| format!("the first line is damaged: {why}")),
        };
        header.map_err(|why| Error::input(why).at(&self.place))
    }

    /// The next complete line, or `None` at the end of the journal.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let following = self.input.next_line()?.map(|line| (line, self.input.place()));
        let Some((line, place)) = std::mem::replace(&mut self.ahead, following) else {
            return Ok(None);
        };
        self.place = place;
        self.is_torn = self.ahead.is_none() && serde_json::from_str::<IgnoredAny>(&line).is_err();
        Ok((!self.is_torn).then_some(line))
    }

    /// The location of the line that was returned last, as in `games.jsonl:12`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Whether the journal ended with an incomplete line, which was skipped.
    pub fn is_torn(&self) -> bool {
        self.is_torn
    }
}
