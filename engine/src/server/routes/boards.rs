//! What the boards look like, so that the page need not know.

use axum::Json;
use axum::extract::State;
use reversi_rules::Game;
use serde_json::{Value, json};

use crate::server::site::SharedSite;

pub(super) async fn list(State(site): SharedSite) -> Json<Value> {
    let boards: Vec<_> = Game::ALL.iter().copied().map(board).collect();
    let game = site.settings.game.unwrap_or_default();
    Json(json!({ "game": game.to_string(), "boards": boards }))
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
