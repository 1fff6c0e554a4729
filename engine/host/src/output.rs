//! What a worker prints.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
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
}

impl Output {
    pub(crate) fn new(pipe: PipeReader, echo: Option<Echo>) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), tail: VecDeque::new(), echo })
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
            echo.0(&String::from_utf8_lossy(&bytes));
        }
        self.tail.extend(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    pub(crate) fn tail(&mut self) -> String {
        self.drain();
        String::from_utf8_lossy(self.tail.make_contiguous()).into_owned()
    }

    pub(crate) fn clear(&mut self) {
        self.tail.clear();
    }
}
