//! Draws a position as a text diagram.

use std::fmt::{self, Write};

use crate::{Cell, Game, Position, Side};

impl Position {
    /// Draws the board as text. Each empty cell that is listed in `marks` shows the character given
    /// for it. Formatting a position with `{:#}` draws this diagram with the legal placements
    /// marked.
    #[must_use]
    pub fn diagram(&self, marks: &[(Cell, char)]) -> impl fmt::Display {
        let mark = |cell| marks.iter().find(|&&(marked, _)| marked == cell).map(|&(_, mark)| mark);
        fmt::from_fn(move |f| {
            if self.game() == Game::Hex { hexagon(self, mark, f) } else { square(self, mark, f) }
        })
    }
}

fn square(
    position: &Position,
    mark: impl Fn(Cell) -> Option<char>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let game = position.game();
    f.write_char(' ')?;
    for letter in ('a'..).take(game.width()) {
        write!(f, " {letter}")?;
    }
    for cell in game.cells() {
        if let (row, 0) = game.row_and_column(cell) {
            write!(f, "\n{}", row + 1)?;
        }
        write!(f, " {}", position.disc_at(cell).map(Side::letter).or(mark(cell)).unwrap_or('.'))?;
    }
    Ok(())
}

/// Draws the hex board. An empty cell shows its number. Black's discs are drawn as X and White's as
/// Y, which are the names that the Hexareversi course gives the players.
fn hexagon(
    position: &Position,
    mark: impl Fn(Cell) -> Option<char>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let game = position.game();
    for row in 0..game.width() {
        let mut line = "  ".repeat(row.abs_diff(game.width() / 2));
        for cell in (0..game.width()).filter_map(|column| game.cell_at(row, column)) {
            match position.disc_at(cell) {
                Some(Side::Black) => line.push_str("(X) "),
                Some(Side::White) => line.push_str("(Y) "),
                None => write!(line, "{}{} ", game.name_of(cell), mark(cell).unwrap_or(' '))?,
            }
        }
        write!(f, "{}{}", if row == 0 { "" } else { "\n" }, line.trim_end())?;
    }
    Ok(())
}
