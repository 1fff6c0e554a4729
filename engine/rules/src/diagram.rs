//! A board drawn in text, with `*` on each legal placement.

use std::fmt::{self, Write};

use crate::{Game, Position, Side};

pub(crate) fn draw(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if position.game() == Game::Hex { hexagon(position, f) } else { square(position, f) }
}

fn square(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (game, legal) = (position.game(), position.placements());
    f.write_char(' ')?;
    for letter in ('a'..).take(game.width()) {
        write!(f, " {letter}")?;
    }
    for cell in game.cells() {
        if let (row, 0) = game.row_and_column(cell) {
            write!(f, "\n{}", row + 1)?;
        }
        let vacant = if legal.contains(cell) { '*' } else { '.' };
        write!(f, " {}", position.disc_at(cell).map_or(vacant, Side::letter))?;
    }
    Ok(())
}

/// An empty cell shows its number, and the discs bear the course's names, X and Y.
fn hexagon(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (game, legal) = (position.game(), position.placements());
    for row in 0..game.width() {
        let mut line = "  ".repeat(row.abs_diff(game.width() / 2));
        for cell in (0..game.width()).filter_map(|column| game.cell_at(row, column)) {
            match position.disc_at(cell) {
                Some(Side::Black) => line.push_str("(X) "),
                Some(Side::White) => line.push_str("(Y) "),
                None if legal.contains(cell) => write!(line, "{}* ", game.name_of(cell))?,
                None => write!(line, "{}  ", game.name_of(cell))?,
            }
        }
        write!(f, "{}{}", if row == 0 { "" } else { "\n" }, line.trim_end())?;
    }
    Ok(())
}
