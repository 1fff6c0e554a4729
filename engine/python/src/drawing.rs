//! Draws a position as an SVG picture, for a notebook.

use std::fmt;

use reversi_rules::{Cell, Game, Position};

/// The distance between the centres of two neighbouring cells, in pixels.
const PITCH: f64 = 36.0;
/// The height of the line of text under the board, in pixels.
const CAPTION_HEIGHT: f64 = 22.0;
const BOARD_COLOUR: &str = "#2f7d4f";
/// The colour of an empty cell, and of one on which the side to move may place a disc.
const CELL_COLOURS: [&str; 2] = ["#286b44", "#8fd3a5"];
/// The colour of an empty cell's name, on each of `CELL_COLOURS`.
const NAME_COLOURS: [&str; 2] = ["#b5dcc2", "#10301d"];
const DISC_COLOURS: [&str; 2] = ["#111111", "#f5f5f5"];

/// The board with its discs, and a `caption` that needs no escaping. An empty cell shows its name,
/// and is lighter if a disc may be placed there.
pub fn svg(position: &Position, caption: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let game = position.game();
        let width = PITCH * (game.width() + 1) as f64;
        let bottom = PITCH + game.cells().iter().map(|it| centre(game, it).1).fold(0.0, f64::max);
        let height = bottom + CAPTION_HEIGHT / 2.0;
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:.0}" role="img" aria-label="{position}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
        )?;
        write!(f, r#"<rect width="100%" height="100%" rx="8" fill="{BOARD_COLOUR}"/>"#)?;
        game.cells().iter().try_for_each(|cell| draw_cell(position, cell, f))?;
        write!(f, r#"<text x="50%" y="{bottom:.0}" fill="white">{caption}</text></svg>"#)
    })
}

fn draw_cell(position: &Position, cell: Cell, f: &mut fmt::Formatter) -> fmt::Result {
    let (game, disc) = (position.game(), position.disc_at(cell));
    let ((x, y), shade) = (centre(game, cell), usize::from(position.placements().contains(cell)));
    let (fill, radius) = (disc.map_or(CELL_COLOURS[shade], |it| DISC_COLOURS[it]), 0.45 * PITCH);
    write!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#)?;
    if disc.is_none() {
        let (name, fill) = (game.name_of(cell), NAME_COLOURS[shade]);
        write!(f, r#"<text x="{x:.1}" y="{y:.1}" dy="4" fill="{fill}">{name}</text>"#)?;
    }
    Ok(())
}

/// The position of a cell's centre. On hex, each row lies half a cell to the left of the row above.
fn centre(game: Game, cell: Cell) -> (f64, f64) {
    let (row, column) = game.row_and_column(cell);
    let (mut x, mut y) = (column as f64, row as f64);
    if game == Game::Hex {
        x += ((game.width() / 2) as f64 - y) / 2.0;
        y *= 0.75_f64.sqrt();
    }
    (PITCH * (x + 1.0), PITCH * (y + 1.0))
}
