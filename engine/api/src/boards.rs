//! What the boards look like, so that the page need not know.

use reversi_rules::Game;
use serde_json::{Value, json};

/// Every board, and the one that the page opens on.
pub fn list(first: Game) -> Value {
    let boards: Vec<_> = Game::ALL.iter().copied().map(board).collect();
    json!({ "game": first.to_string(), "boards": boards })
}

fn board(game: Game) -> Value {
    let cells = game.cells().iter().map(|cell| {
        let (row, column) = game.row_and_column(cell);
        json!({ "name": game.name_of(cell), "row": row, "column": column })
    });
    json!({
        "game": game.to_string(),
        "width": game.width(),
        "free_pass": game.allows_free_pass(),
        "cells": cells.collect::<Vec<_>>(),
    })
}
