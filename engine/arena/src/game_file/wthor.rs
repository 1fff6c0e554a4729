//! The French Othello Federation's `.wtb` files: a header of 16 bytes, and 68 for each game.

use std::fmt::Write;

use reversi_rules::Game;

use super::draft::{Draft, Found};
use super::score::Score;
use crate::error::{Error, Result};
use crate::line::Line;

const HEADER: usize = 16;
const GAME: usize = 68;

/// It begins with the century, year, month and day on which it was made.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [19 | 20, 0..100, 1..=12, 1..=31, ..]) && bytes.len() >= HEADER
}

pub(super) fn games(bytes: &[u8]) -> Result<impl Iterator<Item = Found>> {
    let (header, body) = bytes.split_at(HEADER);
    let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let (year, width, is_puzzles) = (number(&header[10..]), header[12], header[13] != 0);
    if !matches!(width, 0 | 8) || is_puzzles {
        return Err(Error::input("this WTHOR file has no games on 8x8"));
    }
    let (games, _) = body.as_chunks::<GAME>();
    if games.len() < count {
        return Err(Error::input(format!(
            "it is cut short, after {} of {count} games",
            games.len()
        )));
    }
    if games.len() > count {
        return Err(Error::input(format!(
            "it is longer than its {count} games: WTHOR files cannot be joined"
        )));
    }
    Ok(games.iter().map(move |game| Found { line: None, draft: Ok(draft(game, year)) }))
}

/// The names are in other files, so a player goes by a number.
fn draft(game: &[u8; GAME], year: u16) -> Draft {
    let mut moves = String::new();
    // A move is ten times its row, plus its column.
    for cell in game[8..].iter().take_while(|&&cell| cell != 0) {
        let _ = write!(moves, "{}{} ", char::from(b'a' - 1 + cell % 10), cell / 10);
    }
    let black = i32::from(game[6]);
    Draft {
        names: [2, 4].map(|at| Some(format!("player {}", number(&game[at..])))),
        event: Some(format!("tournament {}", number(game))),
        date: Some(year.to_string()),
        line: Some(Line::at(Game::Eight.start(0))),
        moves,
        score: Some(Score::Discs([black, 64 - black])),
        ..Draft::default()
    }
}

fn number(bytes: &[u8]) -> u16 {
    u16::from_le_bytes([bytes[0], bytes[1]])
}
