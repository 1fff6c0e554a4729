//! [`Edits`]: changes to a source that leave every line its number.

use std::collections::BTreeMap;
use std::ops::Range;

/// The changes to a source, each by the range of bytes that it replaces. No two ranges may overlap.
#[derive(Default)]
pub(crate) struct Edits(BTreeMap<(usize, usize), String>);

impl Edits {
    pub(crate) fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.insert((span.start, span.end), text.into());
    }

    /// Adds `text` after anything that has already been inserted at this place.
    pub(crate) fn insert(&mut self, at: usize, text: &str) {
        self.0.entry((at, at)).or_default().push_str(text);
    }

    /// The changed source. The line ends of a replaced range follow the text that replaces it.
    pub(crate) fn apply(self, source: &str) -> String {
        let (mut changed, mut copied) = (String::with_capacity(source.len()), 0);
        for ((start, end), text) in self.0 {
            let line_ends = "\n".repeat(source[start..end].matches('\n').count());
            changed.extend([&source[copied..start], &text, &line_ends]);
            copied = end;
        }
        changed + &source[copied..]
    }
}
