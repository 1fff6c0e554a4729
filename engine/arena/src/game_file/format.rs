//! Detects the format of a file of games from its first bytes. The file's name is not used, because
//! the name may be misleading, and pasted text has none.

use super::csv::Columns;
use super::{pgn, wthor};
use crate::error::{Error, Result};
use crate::ladder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Record,
    Ladder,
    Wthor,
    Pgn,
    Ggf,
    Sgf,
    Csv(Columns),
    Typed,
}

impl Format {
    pub(super) fn of(head: &[u8]) -> Result<Self> {
        if wthor::is_header(head) {
            return Ok(Self::Wthor);
        }
        let text = reversi_text::decode(head);
        if text.contains(['\0', '\x03']) {
            return Err(Error::input(
                "this is not a text file or a WTHOR file; if it is compressed, unpack it first",
            ));
        }
        // A line of GGF may begin with a count of the games on that line.
        let mut content = text
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.starts_with(['#', '%', ';', '/']));
        let first = content.next().unwrap_or_default();
        let has_node =
            first.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ').starts_with('(')
                && text.split('(').skip(1).any(|rest| rest.trim_start().starts_with(';'));
        Ok(if ladder::LadderHeader::begins(&text) {
            Self::Ladder
        } else if text.trim_start().starts_with('{') && text.contains("\":") {
            Self::Record
        } else if text.lines().any(pgn::is_tag) {
            Self::Pgn
        } else if has_node
            && ["GM[Othello]", "]BO[", "]TY[", ";BO[", ";TY["].iter().any(|it| text.contains(it))
        {
            Self::Ggf
        } else if has_node && text.contains('[') {
            Self::Sgf
        } else {
            Columns::of(&text).map_or(Self::Typed, Self::Csv)
        })
    }
}
