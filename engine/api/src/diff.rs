//! The route `diff`, which compares two versions of a script line by line.

use reversi_arena::error::{Error, Result};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, ChangeTag, TextDiff};

/// The number of unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 2;
/// The most lines of a version. Two unrelated texts take a time that is quadratic in their lines.
const MAX_LINES: usize = 20_000;

/// A request to compare two texts.
#[derive(Deserialize)]
pub struct DiffRequest {
    old: String,
    new: String,
}

/// The answer of the route `diff`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DiffAnswer {
    /// The runs of changed lines, each with the unchanged lines around it.
    hunks: Vec<Vec<DiffLine>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DiffLine {
    change: LineChange,
    /// The line's number in the new text, counted from 1. `None` for a removed line.
    number: Option<usize>,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum LineChange {
    Same,
    Removed,
    Added,
}

impl DiffRequest {
    /// Compares the texts. A difference in line endings alone is no change.
    pub fn compare(&self) -> Result<DiffAnswer> {
        let [old, new] = [&self.old, &self.new].map(|text| text.lines().collect::<Vec<_>>());
        if old.len().max(new.len()) > MAX_LINES {
            return Err(Error::input("versions of more than 20,000 lines cannot be compared"));
        }
        let diff = TextDiff::configure().algorithm(Algorithm::Patience).diff_slices(&old, &new);
        let line = |it: similar::Change<&str>| DiffLine {
            change: match it.tag() {
                ChangeTag::Equal => LineChange::Same,
                ChangeTag::Delete => LineChange::Removed,
                ChangeTag::Insert => LineChange::Added,
            },
            number: it.new_index().map(|index| index + 1),
            text: it.value().to_owned(),
        };
        let hunks = diff
            .grouped_ops(CONTEXT)
            .into_iter()
            .map(|group| group.iter().flat_map(|op| diff.iter_changes(op)).map(line).collect());
        Ok(DiffAnswer { hunks: hunks.collect() })
    }
}
