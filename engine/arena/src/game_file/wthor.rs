//! Parses WTHOR (`.wtb`), the binary format of the French Othello Federation's game database. A
//! file has a header of 16 bytes, followed by 68 bytes for each game.

use std::fmt::Write;

use reversi_rules::Game;

use super::ReadSibling;
use super::draft::{Draft, FoundGame, Unreadable};
use super::score::StatedScore;
use crate::error::{Error, Result};
use crate::line::Line;

const HEADER: usize = 16;
const GAME: usize = 68;
/// The size in bytes of one name in the table of players, `WTHOR.JOU`.
const PLAYER: usize = 20;
/// The size in bytes of one name in the table of tournaments, `WTHOR.TRN`.
const TOURNAMENT: usize = 26;

/// Whether `bytes` begin with a WTHOR header, whose first four bytes are the century, year, month
/// and day on which the file was made.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [19 | 20, 0..100, 1..=12, 1..=31, ..]) && bytes.len() >= HEADER
}

/// The names of players and tournaments, which WTHOR games refer to by index. A list is empty if
/// its table was not found.
#[derive(Default)]
pub(super) struct NameTables {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl NameTables {
    /// Reads the tables of names from the folder of the file of games. A damaged table adds a
    /// warning.
    pub(super) fn read(read_sibling: &ReadSibling, warnings: &mut Vec<String>) -> Result<Self> {
        let mut table = |extension: &str, width: usize| {
            for name in ["WTHOR", "WTH"].map(|stem| format!("{stem}.{extension}")) {
                let Some(bytes) = read_sibling(&name)? else { continue };
                if is_header(&bytes) && (bytes.len() - HEADER).is_multiple_of(width) {
                    return Ok(names_in(&bytes[HEADER..], width));
                }
                warnings.push(format!("{name} is damaged, so the names in it are not used"));
            }
            Ok::<_, Error>(Vec::new())
        };
        Ok(Self { players: table("JOU", PLAYER)?, tournaments: table("TRN", TOURNAMENT)? })
    }
}

/// Decodes a table of names. Each name takes `width` bytes, and ends at its first zero byte.
fn names_in(table: &[u8], width: usize) -> Vec<String> {
    let names = table.chunks(width).filter_map(|it| it.split(|&byte| byte == 0).next());
    let names: Vec<_> = names.collect();
    let encoding = reversi_text::encoding_of(&names.join(&b'\n'));
    names.iter().map(|name| encoding.decode(name).0.into_owned()).collect()
}

pub(super) fn games(bytes: &[u8], names: NameTables) -> Result<impl Iterator<Item = FoundGame>> {
    let (header, body) = bytes.split_at(HEADER);
    let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let (year, width, is_puzzles) = (number(&header[10..]), header[12], header[13] != 0);
    if !matches!(width, 0 | 8) || is_puzzles {
        return Err(Error::input("this WTHOR file has no games on 8x8"));
    }
    let (games, _) = body.as_chunks::<GAME>();
    if games.len() > count {
        return Err(Error::input(format!(
            "the file has more than the {count} games that its header counts; if WTHOR files were \
             joined, give them separately"
        )));
    }
    let missing = (games.len() < count).then(|| {
        let why = format!("the file is cut short, after {} of {count} games", games.len());
        Err(Unreadable::Damaged(why))
    });
    let drafts = games.iter().map(move |game| Ok(draft(game, year, &names)));
    Ok(drafts.chain(missing).map(|draft| FoundGame { line: None, draft }))
}

fn draft(game: &[u8; GAME], year: u16, names: &NameTables) -> Draft {
    let mut moves = String::new();
    // A move is stored as one byte: ten times its row plus its column, both counted from 1.
    for cell in game[8..].iter().take_while(|&&cell| cell != 0) {
        let _ = write!(moves, "{}{} ", char::from(b'a' - 1 + cell % 10), cell / 10);
    }
    let black = i32::from(game[6]);
    let name = |table: &[String], kind: &str, at: usize| {
        let number = number(&game[at..]);
        let name = table.get(usize::from(number)).filter(|it| !it.trim().is_empty());
        name.cloned().unwrap_or_else(|| format!("{kind} {number}"))
    };
    Draft {
        names: [2, 4].map(|at| Some(name(&names.players, "player", at))),
        event: Some(name(&names.tournaments, "tournament", 0)),
        date: Some(year.to_string()),
        line: Some(Line::at(Game::Eight.start(0))),
        moves,
        score: Some(StatedScore::Discs([black, 64 - black])),
        ..Draft::default()
    }
}

fn number(bytes: &[u8]) -> u16 {
    u16::from_le_bytes([bytes[0], bytes[1]])
}
