//! The route `boards`, which gives each board's layout, so that the page has none built in.

use reversi_arena::judge::IllegalRule;
use reversi_arena::text;
use reversi_rules::{Game, Goal};
use serde::{Deserialize, Serialize};

/// The rules that the page starts with, as `serve` or `site` was given them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PageRules {
    /// Whether the most discs win, or the fewest.
    #[serde(default, with = "text::as_text", skip_serializing_if = "Goal::is_most")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub goal: Goal,
    /// The penalty for an illegal move. With `None`, each board's own rule applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub illegal: Option<IllegalRule>,
}

/// The answer of the route `boards`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardList {
    /// The board that the page shows first.
    game: String,
    #[serde(flatten)]
    rules: PageRules,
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
pub fn list(first: Game, rules: PageRules) -> BoardList {
    BoardList {
        game: first.to_string(),
        rules,
        boards: Game::ALL.iter().copied().map(layout).collect(),
    }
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
