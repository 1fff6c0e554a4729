//! Keeps the end of what a bot has printed.

use std::collections::VecDeque;
use std::mem;

/// The most bytes that [`OutputTail::take`] returns, apart from the mark for a cut.
const TAKEN_BYTES: usize = 2000;

/// The last `LIMIT` bytes of a bot's output. `LIMIT` must be at least 2,000.
#[derive(Debug, Default)]
pub struct OutputTail<const LIMIT: usize> {
    bytes: VecDeque<u8>,
    /// How many bytes have been added since the last call of [`Self::take`].
    untaken: usize,
}

impl<const LIMIT: usize> OutputTail<LIMIT> {
    /// Appends output, and drops the oldest bytes that no longer fit.
    pub fn add(&mut self, bytes: &[u8]) {
        self.untaken = self.untaken.saturating_add(bytes.len());
        self.bytes.extend(&bytes[bytes.len().saturating_sub(LIMIT)..]);
        self.bytes.drain(..self.bytes.len().saturating_sub(LIMIT));
    }

    /// All the output that is kept.
    pub fn text(&self) -> String {
        self.last(LIMIT)
    }

    /// The output since the last call. If there is too much, its start is replaced by "…".
    pub fn take(&mut self) -> String {
        match mem::take(&mut self.untaken) {
            count @ ..=TAKEN_BYTES => self.last(count),
            _ => format!("…{}", self.last(TAKEN_BYTES)),
        }
    }

    /// The last `count` bytes as text, without a character whose first byte has been cut off.
    fn last(&self, count: usize) -> String {
        let bytes = self.bytes.range(self.bytes.len().saturating_sub(count)..).copied();
        let continues_character = |byte: &u8| byte & 0xc0 == 0x80;
        String::from_utf8_lossy(&bytes.skip_while(continues_character).collect::<Vec<_>>()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_taken_once_and_stays_in_the_tail() {
        let mut output = OutputTail::<4000>::default();
        output.add(b"one\n");
        assert_eq!(output.take(), "one\n");
        output.add(b"two\n");
        assert_eq!([output.take(), output.take(), output.text()], ["two\n", "", "one\ntwo\n"]);
    }

    #[test]
    fn long_output_is_cut_between_characters_and_marked() {
        let mut output = OutputTail::<2000>::default();
        output.add("€".repeat(1000).as_bytes());
        assert_eq!(output.take(), format!("…{}", "€".repeat(666)));
    }
}
