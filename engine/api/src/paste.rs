//! The route `parse`, which reads a game or a position from text that the user has pasted.

use reversi_arena::error::Result;
use reversi_arena::game_file;
use serde::Deserialize;

use crate::line::LineDetails;
use crate::line_request::LineRequest;

/// A request to parse pasted text.
#[derive(Deserialize)]
pub struct ParseRequest {
    text: String,
    /// The game that the page is showing. If the text is only a list of moves, they are tried from
    /// this game's starting position first.
    #[serde(flatten)]
    shown: LineRequest,
}

/// Parses the first game or position in the pasted text.
pub fn parse(ParseRequest { text, shown }: &ParseRequest) -> Result<LineDetails> {
    let mut line = game_file::read_pasted(text, Some(shown.start()?))?.swap_remove(0);
    line.pass_if_forced();
    Ok(line.into())
}
