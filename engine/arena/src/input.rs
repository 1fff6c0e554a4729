//! The lines of a file, whatever its encoding and line ends.

use std::io::{self, BufRead, BufReader, Read};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::error::{Error, Result};

/// The longest line, and the largest manifest, in bytes.
pub const LINE_LIMIT: usize = 1 << 20;
const NAMELESS: &str = "the file";
const BLOCK: usize = 1 << 16;

/// A text file, read a line at a time. Each is trimmed, and blank ones are skipped.
pub struct Input {
    name: Option<String>,
    reader: BufReader<Box<dyn Read>>,
    number: u64,
    after_carriage_return: bool,
}

impl Input {
    /// The lines of these bytes. Messages call them by `name`, if it would mean something to a user.
    pub fn new(name: Option<String>, bytes: impl Read + 'static) -> Result<Self> {
        let text = reversi_text::decoder(BufReader::with_capacity(BLOCK, bytes));
        let text =
            text.map_err(|error| Error::reading(name.as_deref().unwrap_or(NAMELESS), &error))?;
        let reader = BufReader::with_capacity(BLOCK, Box::new(text) as Box<dyn Read>);
        Ok(Self { name, reader, number: 0, after_carriage_return: false })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(NAMELESS)
    }

    /// Where the last line stands, as in `openings.txt:12`.
    pub fn place(&self) -> String {
        match &self.name {
            Some(name) => format!("{name}:{}", self.number),
            None => format!("line {}", self.number),
        }
    }

    /// The next line, until the file ends.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        while self.read_line(&mut bytes).map_err(|error| Error::reading(self.name(), &error))? {
            if bytes.len() > LINE_LIMIT {
                return Err(
                    Error::input("this line is too long (the limit is 1 MiB)").at(self.place())
                );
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

/// Lines of JSON that were appended one by one, so that the last may be torn. That is left out.
pub struct Appended {
    input: Input,
    /// The next line and its place.
    ahead: Option<(String, String)>,
    place: String,
    is_torn: bool,
}

impl Appended {
    /// Its lines, from where the input stands.
    pub fn new(input: Input) -> Result<Self> {
        let mut lines = Self { place: input.place(), input, ahead: None, is_torn: false };
        lines.next_line().map(|_| lines)
    }

    /// Reads a first line that has the number of its format under `key`, unless it is torn.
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

    /// The next line, until the file ends.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let following = self.input.next_line()?.map(|line| (line, self.input.place()));
        let Some((line, place)) = std::mem::replace(&mut self.ahead, following) else {
            return Ok(None);
        };
        self.place = place;
        self.is_torn = self.ahead.is_none() && serde_json::from_str::<IgnoredAny>(&line).is_err();
        Ok((!self.is_torn).then_some(line))
    }

    /// Where the last line stands.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Whether a torn line has been left out.
    pub fn is_torn(&self) -> bool {
        self.is_torn
    }
}
