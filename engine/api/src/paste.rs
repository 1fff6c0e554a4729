//! Reading what a user pasted: a position, a transcript, or a position and then a transcript.

use reversi_arena::error::{Error, Result};
use reversi_arena::line::Line;
use reversi_rules::{Game, ParseError, Position};
use serde::Deserialize;

use crate::given::{GivenLine, past_forced_pass};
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
    let (position, transcript) = split(text);
    let read = |start: Position| -> Result<Line, ParseError> {
        Ok(past_forced_pass(Line::after(start, start.parse_transcript(transcript)?)))
    };
    let line = if position.trim().is_empty() {
        let squares = Game::ALL.iter().filter(|game| game.start_count() == 1);
        let mut others = squares.map(|game| read(game.start(0)));
        read(shown.start()?).or_else(|why| others.find_map(Result::ok).ok_or(why))
    } else {
        position.parse().and_then(read)
    };
    Ok(line.map_err(Error::input)?.into())
}

/// Splits before the first move. That is a pass or has a digit, and a position has neither.
fn split(text: &str) -> (&str, &str) {
    let is_move = |rest: &[u8]| match rest {
        [b'p' | b'P' | b'0'..=b'9', ..] => true,
        [column, b'0'..=b'9', ..] => matches!(column.to_ascii_lowercase(), b'a'..=b'h'),
        _ => false,
    };
    let first_move = (0..text.len()).find(|&offset| is_move(&text.as_bytes()[offset..]));
    text.split_at(first_move.unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_ends_where_the_first_move_begins() {
        for parts in
            [("", "f5d6"), ("--XO B", ""), ("--XO B ", "B2"), ("-X O\n", "pass 34"), ("é", "34")]
        {
            assert_eq!(split(&[parts.0, parts.1].concat()), parts);
        }
    }
}
