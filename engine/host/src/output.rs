//! What a worker prints.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::sync::Arc;

/// How much of the end is kept, in bytes.
const KEPT: usize = 4096;

/// Receives all that a bot prints, as it comes.
#[derive(Clone)]
pub struct Echo(pub Arc<dyn Fn(&str) + Send + Sync>);

impl fmt::Debug for Echo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Echo")
    }
}

/// The reading end of a worker's standard output and error.
#[derive(Debug)]
pub(crate) struct Output {
    /// `None` once every writer has closed it.
    pipe: Option<PipeReader>,
    tail: VecDeque<u8>,
    echo: Option<Echo>,
    /// Each temporary folder of the bot's, and what is shown in its place.
    aliases: Vec<(String, &'static str)>,
}

impl Output {
    pub(crate) fn new(pipe: PipeReader, echo: Option<Echo>) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), tail: VecDeque::new(), echo, aliases: Vec::new() })
    }

    /// Has a temporary folder shown as `alias`, since its name differs from run to run.
    pub(crate) fn alias(&mut self, folder: &Path, alias: &'static str) {
        self.aliases.push((folder.display().to_string(), alias));
    }

    /// A text of the bot's, without the names of its temporary folders.
    pub(crate) fn with_aliases(&self, text: &str) -> String {
        self.aliases.iter().fold(text.into(), |text, (folder, alias)| text.replace(folder, alias))
    }

    pub(crate) fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads one pipeful at most, so that a bot that never stops printing is still timed.
    pub(crate) fn drain(&mut self) {
        let Some(pipe) = &mut self.pipe else { return };
        let mut bytes = Vec::new();
        // An empty pipe is an error, and `bytes` then holds all that came before it.
        if let Ok(0) = pipe.take(1 << 16).read_to_end(&mut bytes) {
            self.pipe = None;
        }
        if let Some(echo) = &self.echo {
            echo.0(&self.with_aliases(&String::from_utf8_lossy(&bytes)));
        }
        self.tail.extend(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    pub(crate) fn tail(&mut self) -> String {
        self.drain();
        let bytes = self.tail.iter().copied().collect::<Vec<_>>();
        self.with_aliases(&String::from_utf8_lossy(&bytes))
    }

    pub(crate) fn clear(&mut self) {
        self.tail.clear();
    }
}
