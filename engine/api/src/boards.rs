//! The route `boards`, which gives each board's layout, so that the page has none built in.

use reversi_rules::Game;
use serde::Serialize;

/// The answer of the route `boards`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardList {
    /// The board that the page shows first.
    game: String,
    boards: Vec<BoardLayout>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoardLayout {
    game: String,
    width: usize,
    /// Whether a player may pass even when there is a legal placement.
    free_pass: bool,
    cells: Vec<BoardCell>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoardCell {
    name: &'static str,
    row: usize,
    column: usize,
}

/// Lists every board. `first` is the board that the page shows first.
pub fn list(first: Game) -> BoardList {
    BoardList { game: first.to_string(), boards: Game::ALL.iter().copied().map(layout).collect() }
}

fn layout(game: Game) -> BoardLayout {
    let cells = game.cells().iter().map(|cell| {
        let (row, column) = game.row_and_column(cell);
        BoardCell { name: game.name_of(cell), row, column }
    });
    BoardLayout {
        game: game.to_string(),
        width: game.width(),
        free_pass: game.allows_free_pass(),
        cells: cells.collect(),
    }
}
