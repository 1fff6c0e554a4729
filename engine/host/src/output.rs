//! Captures a worker's stdout and stderr.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use reversi_arena::player::{OutputTail, Place};

/// The number of bytes that are kept from the end of a worker's output.
const TAIL_BYTES: usize = 4096;
/// The start of the line that a JVM prints because the engine sets `JAVA_TOOL_OPTIONS`. The line is
/// removed from a bot's output.
const JVM_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// The prefix that marks a line of output as an adapter's note for the user.
const NOTE_PREFIX: &str = "reversi: ";
/// The prefix of a line in which an adapter says where a slow bot is. The Python adapter's
/// `host.py` and the JavaScript adapter's `plugin.rs` write such lines. Users never see them.
const PLACE_PREFIX: &[u8] = b"\x1ereversi is at ";

/// A callback that receives a bot's output as the bot prints it.
#[derive(Clone)]
pub struct Echo(pub Arc<dyn Fn(&str) + Send + Sync>);

impl fmt::Debug for Echo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Echo")
    }
}

/// The last few kilobytes of a worker's stdout and stderr.
#[derive(Debug)]
pub(crate) struct CapturedOutput {
    tail: OutputTail<TAIL_BYTES>,
    /// The last place that the adapter has reported.
    pub(crate) place: Option<Place>,
    echo: Option<Echo>,
    /// The path of each of the bot's temporary folders, with the text that replaces the path in
    /// output.
    aliases: Vec<(String, &'static str)>,
}

impl CapturedOutput {
    /// The paths of the bot's copied files and of its `scratch` folder differ from run to run, so
    /// each gets an alias that replaces the path in all output.
    pub(crate) fn new(
        echo: Option<Echo>,
        copy_root: Option<&Path>,
        scratch: Option<&Path>,
    ) -> Self {
        let mut aliases = Vec::new();
        aliases.extend(copy_root.map(|root| (root.display().to_string(), "")));
        aliases.extend(scratch.map(|folder| (folder.display().to_string(), ".")));
        Self { tail: OutputTail::default(), place: None, echo, aliases }
    }

    /// Cleans up text from the bot: normalises line endings, drops the JVM's notice, and replaces
    /// the paths of temporary folders with their aliases.
    pub(crate) fn with_aliases(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        let own = text.split_inclusive('\n').filter(|line| !line.starts_with(JVM_NOTICE)).collect();
        self.aliases.iter().fold(own, |text: String, (folder, alias)| text.replace(folder, alias))
    }

    /// Adds bytes that were read from the worker. An adapter writes each report of a place in one
    /// call, so a report arrives whole.
    pub(crate) fn add(&mut self, mut bytes: &[u8]) {
        while let Some((before, report, after)) = split_at_report(bytes) {
            self.add_printed(before);
            self.place = Place::at_start_of(&String::from_utf8_lossy(report));
            bytes = after;
        }
        self.add_printed(bytes);
    }

    fn add_printed(&mut self, bytes: &[u8]) {
        if let Some(echo) = self.echo.as_ref().filter(|_| !bytes.is_empty()) {
            echo.0(&self.with_aliases(&String::from_utf8_lossy(bytes)));
        }
        self.tail.add(bytes);
    }

    pub(crate) fn tail(&self) -> String {
        self.with_aliases(&self.tail.text())
    }

    /// The output since the last call of this method or of [`Self::clear`].
    pub(crate) fn take(&mut self) -> String {
        let text = self.tail.take();
        self.with_aliases(&text)
    }

    /// The notes for the user that an adapter has printed.
    pub(crate) fn notes(&self) -> Vec<String> {
        let tail = self.tail();
        tail.lines().filter_map(|line| line.strip_prefix(NOTE_PREFIX)).map(str::to_owned).collect()
    }

    pub(crate) fn clear(&mut self) {
        self.tail = OutputTail::default();
    }
}

/// Finds the first report of a place. Returns the output before the report, the report's text, and
/// the output after the report.
fn split_at_report(bytes: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    // A search for one byte is quick, so a bot that prints a lot does not wait for the judge.
    if !bytes.contains(&PLACE_PREFIX[0]) {
        return None;
    }
    let start = bytes.windows(PLACE_PREFIX.len()).position(|it| it == PLACE_PREFIX)?;
    let rest = &bytes[start + PLACE_PREFIX.len()..];
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..start], rest[..end].trim_ascii_end(), &rest[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_of_a_place_are_left_out_of_the_output_and_the_last_one_counts() {
        let mut output = CapturedOutput::new(None, None, None);
        output.add(b"one\x1ereversi is at a.py, line 3\n two\n\x1ereversi is at a.py, line 2\r\n");
        output.add(b"reversi is at a.py, line 7\n");
        assert_eq!(output.tail(), "one two\nreversi is at a.py, line 7\n");
        assert_eq!(output.place.unwrap().line_in("a.py"), Some(2));
    }
}
