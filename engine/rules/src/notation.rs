//! Parses and formats games, goals, moves, transcripts and positions.

use std::error::Error;
use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Cells, Game, Goal, Move, Position, Side};

/// The error for text that cannot be parsed as a game, a goal, a move or a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(String);

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseError {}

/// Quotes the first 20 characters of `text` for an error message. Control characters are escaped,
/// so that they cannot affect the terminal.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(20).collect::<String>())
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Six => "6x6",
            Self::Eight => "8x8",
            Self::Hex => "hex",
        })
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let game = Self::ALL.iter().find(|game| game.to_string().eq_ignore_ascii_case(text));
        game.copied().ok_or_else(|| {
            ParseError(format!("{} is not a game: choose 6x6, 8x8 or hex", excerpt(text)))
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Most => "most",
            Self::Fewest => "fewest",
        })
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let goal = Self::ALL.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(text));
        goal.ok_or_else(|| {
            ParseError(format!("{} is not a goal: choose most or fewest", excerpt(text)))
        })
    }
}

impl Game {
    /// The name of a cell or move: `c2` on a square board, `34` on hex, or `pass`.
    #[must_use]
    pub fn name_of(self, chosen: impl Into<Move>) -> &'static str {
        match chosen.into() {
            Move::Place(cell) => {
                str::from_utf8(&self.geometry().names[cell.index()]).unwrap_or("??")
            }
            Move::Pass => "pass",
        }
    }

    /// Parses the name of a move, in upper or lower case. The inverse of [`Game::name_of`].
    ///
    /// # Errors
    ///
    /// If the text is neither `pass` nor a cell of this board.
    pub fn parse_move(self, text: &str) -> Result<Move, ParseError> {
        let digit = |byte: u8| usize::from(byte.wrapping_sub(b'1'));
        let letter = |byte: u8| usize::from(byte.to_ascii_lowercase().wrapping_sub(b'a'));
        let cell = match *text.as_bytes() {
            [row, column] if self == Self::Hex => self.cell_at(digit(row), digit(column)),
            [column, row] => self.cell_at(digit(row), letter(column)),
            _ if text.eq_ignore_ascii_case("pass") => return Ok(Move::Pass),
            _ => None,
        };
        cell.map(Move::Place)
            .ok_or_else(|| ParseError(format!("{} is not a move on {self}", excerpt(text))))
    }
}

impl Position {
    /// Parses a transcript (a list of moves) that starts from this position. Forced passes that the
    /// transcript omits between moves are inserted into the result.
    ///
    /// The transcript may be in upper or lower case, with or without spaces or commas.
    ///
    /// ```
    /// let start = reversi_rules::Game::Eight.start(0);
    /// assert_eq!(start.parse_transcript("f5d6c3")?, start.parse_transcript("F5 D6 C3")?);
    /// # Ok::<(), reversi_rules::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a move cannot be parsed or is illegal. The error names the first such move.
    pub fn parse_transcript(&self, transcript: &str) -> Result<Vec<Move>, ParseError> {
        let (mut position, mut moves) = (*self, Vec::new());
        for (number, word) in (1..).zip(words(transcript)) {
            let chosen = self.game().parse_move(word)?;
            if chosen != Move::Pass
                && position.placements().is_empty()
                && let Ok(passed) = position.play(Move::Pass)
            {
                position = passed;
                moves.push(Move::Pass);
            }
            position = position
                .play(chosen)
                .map_err(|why| ParseError(format!("move {number}, {word}, {why}")))?;
            moves.push(chosen);
        }
        Ok(moves)
    }
}

/// Splits a transcript into the word `pass` and pairs of characters.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let is_pass = rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass"));
        let end = rest.char_indices().nth(if is_pass { 4 } else { 2 });
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(offset, _)| offset));
        (!word.is_empty()).then_some(word)
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let legal: Vec<_> = self.placements().iter().map(|cell| (cell, '*')).collect();
            return write!(f, "{}", self.diagram(&legal));
        }
        for cell in self.game().cells() {
            f.write_char(self.disc_at(cell).map_or('-', Side::letter))?;
        }
        write!(f, " {}", self.side().letter())
    }
}

/// Parses a position: one character for each cell, and then the side to move. `X`, `B` and `*` mean
/// Black; `O`, `W` and `Y` mean White; `-` and `.` mean an empty cell. Case and white space are
/// ignored. The number of cells determines the game.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut marks = Vec::with_capacity(65);
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            marks.push(match symbol.to_ascii_uppercase() {
                'X' | 'B' | '*' => Some(Side::Black),
                'O' | 'W' | 'Y' => Some(Side::White),
                '-' | '.' => None,
                _ => {
                    return Err(ParseError(format!(
                        "{symbol:?} is not a cell: a position has only X (Black), O (White) and -"
                    )));
                }
            });
        }

        let game_of = |cells: usize| Game::ALL.iter().copied().find(|g| g.cells().len() == cells);
        let cells = marks.len().saturating_sub(1);
        let side_stands_apart = text.split_whitespace().last().is_some_and(|word| word.len() == 1);
        let (game, side) = match (game_of(cells), marks.last()) {
            (Some(game), Some(&Some(side))) => (game, side),
            (None, _) if side_stands_apart || game_of(marks.len()).is_none() => {
                return Err(ParseError(format!(
                    "a position has 36, 64 or 61 cells and then the side to move, not {cells} cells"
                )));
            }
            (game, _) => {
                let cells = if game.is_some() { cells } else { marks.len() };
                return Err(ParseError(format!(
                    "a position ends with the side to move: add X or O after these {cells} cells"
                )));
            }
        };
        let discs = |side: Side| -> Cells {
            game.cells().iter().filter(|cell| marks[cell.index()] == Some(side)).collect()
        };
        Ok(Self::for_mover(game, discs(side), discs(!side), side))
    }
}
