//! The host's sources, and how a move is asked of it. The engine in a browser uses this file too.

#![allow(clippy::must_use_candidate, reason = "the module is internal")]

use reversi_strategy::{Cell, Game, Position, Side};

/// The program that imports the others.
pub const BOOT: &str = include_str!("boot.py");

/// The modules that any `host` needs, by name.
pub const MODULES: [[&str; 2]; 13] = [
    ["answers", include_str!("answers.py")],
    ["arguments", include_str!("arguments.py")],
    ["demonstration", include_str!("demonstration.py")],
    ["imports", include_str!("imports.py")],
    ["libraries", include_str!("libraries.py")],
    ["notes", include_str!("notes.py")],
    ["player", include_str!("player.py")],
    ["preparation", include_str!("preparation.py")],
    ["reasons", include_str!("reasons.py")],
    ["reversi_course", include_str!("reversi_course/__init__.py")],
    ["seeding", include_str!("seeding.py")],
    ["seeds", include_str!("seeds.py")],
    ["statements", include_str!("statements.py")],
];

/// The name and the source of the module `host` for a browser, which replaces `host.py`.
pub const BROWSER_HOST: [&str; 2] = ["host", include_str!("browser.py")];

/// The request for a move.
pub fn question(position: &Position) -> String {
    let (cells, letter) = (position.game().cells(), |side: Side| ['B', 'W'][side.index()]);
    let cells: String =
        cells.iter().map(|cell| position.disc_at(cell).map_or('.', letter)).collect();
    format!("move {} {cells}", letter(position.side()))
}

/// The cell that an answer names, if it is one.
pub fn cell_of(answer: &str, game: Game) -> Option<Cell> {
    let (row, column) = answer.split_once(' ')?;
    game.cell_at(row.parse().ok()?, column.parse().ok()?)
}

/// The environment variable for a module's source. Windows allows no command line that long.
pub fn variable(module: &str) -> String {
    format!("REVERSI_MODULE_{}", module.to_uppercase())
}
