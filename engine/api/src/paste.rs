//! Reading what a user pasted.

use reversi_arena::error::Result;
use reversi_arena::game_file;
use serde::Deserialize;

use crate::given::GivenLine;
use crate::line::TracedLine;

/// A text to be read.
#[derive(Deserialize)]
pub struct Pasted {
    text: String,
    /// The line on show, whose start is the likeliest one for a transcript.
    #[serde(flatten)]
    shown: GivenLine,
}

/// The line that a text stands for.
pub fn parse(Pasted { text, shown }: &Pasted) -> Result<TracedLine> {
    let mut line = game_file::read_pasted(text, Some(shown.start()?))?.swap_remove(0);
    line.pass_if_forced();
    Ok(line.into())
}
