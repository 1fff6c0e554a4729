//! Captures a worker's stdout and stderr.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use reversi_arena::player::OutputTail;

/// The number of bytes that are kept from the end of a worker's output.
const TAIL_BYTES: usize = 4096;
/// The start of the line that a JVM prints because the engine sets `JAVA_TOOL_OPTIONS`. The line is
/// removed from a bot's output.
const JVM_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// The prefix that marks a line of output as an adapter's note for the user.
const NOTE_PREFIX: &str = "reversi: ";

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
        Self { tail: OutputTail::default(), echo, aliases }
    }

    /// Cleans up text from the bot: normalises line endings, drops the JVM's notice, and replaces
    /// the paths of temporary folders with their aliases.
    pub(crate) fn with_aliases(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        let own = text.split_inclusive('\n').filter(|line| !line.starts_with(JVM_NOTICE)).collect();
        self.aliases.iter().fold(own, |text: String, (folder, alias)| text.replace(folder, alias))
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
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
