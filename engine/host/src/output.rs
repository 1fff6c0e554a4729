//! What a worker prints.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// How much of the end is kept, in bytes.
const KEPT: usize = 4096;
/// What a JVM says of the options that it gets from us.
const JVM_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// What an adapter prints before a note for the user, on a line of its own.
const NOTE_PREFIX: &str = "reversi: ";

/// Receives all that a bot prints, as it comes.
#[derive(Clone)]
pub struct Echo(pub Arc<dyn Fn(&str) + Send + Sync>);

impl fmt::Debug for Echo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Echo")
    }
}

/// The end of a worker's standard output and error.
#[derive(Debug)]
pub(crate) struct Output {
    tail: VecDeque<u8>,
    echo: Option<Echo>,
    /// Each temporary folder of the bot's, and what is shown in its place.
    aliases: Vec<(String, &'static str)>,
}

impl Output {
    pub(crate) fn new(echo: Option<Echo>) -> Self {
        Self { tail: VecDeque::new(), echo, aliases: Vec::new() }
    }

    /// Has a temporary folder shown as `alias`, since its name differs from run to run.
    pub(crate) fn alias(&mut self, folder: &Path, alias: &'static str) {
        self.aliases.push((folder.display().to_string(), alias));
    }

    /// A text of the bot's, without the names of its temporary folders.
    pub(crate) fn with_aliases(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        let own = text.split_inclusive('\n').filter(|line| !line.starts_with(JVM_NOTICE)).collect();
        self.aliases.iter().fold(own, |text: String, (folder, alias)| text.replace(folder, alias))
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        if let Some(echo) = self.echo.as_ref().filter(|_| !bytes.is_empty()) {
            echo.0(&self.with_aliases(&String::from_utf8_lossy(bytes)));
        }
        self.tail.extend(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    pub(crate) fn tail(&self) -> String {
        let bytes = self.tail.iter().copied().collect::<Vec<_>>();
        self.with_aliases(&String::from_utf8_lossy(&bytes))
    }

    /// The notes that an adapter has printed.
    pub(crate) fn notes(&self) -> Vec<String> {
        let tail = self.tail();
        tail.lines().filter_map(|line| line.strip_prefix(NOTE_PREFIX)).map(str::to_owned).collect()
    }

    pub(crate) fn clear(&mut self) {
        self.tail.clear();
    }
}
