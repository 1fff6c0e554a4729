//! The adapter's Python sources and its request format. The static site's engine uses them too.

#![allow(clippy::must_use_candidate, reason = "the module is internal")]

use reversi_strategy::{Cell, Game, Position, Side, abi};

/// The script that Python is started with. It imports the modules below.
pub const BOOT: &str = include_str!("boot.py");

/// The name and the source of each Python module that is needed both natively and in a browser.
pub const MODULES: [[&str; 2]; 22] = [
    ["answers", include_str!("answers.py")],
    ["arguments", include_str!("arguments.py")],
    ["cells", include_str!("cells.py")],
    ["demonstration", include_str!("demonstration.py")],
    ["imports", include_str!("imports.py")],
    ["libraries", include_str!("libraries.py")],
    ["notes", include_str!("notes.py")],
    ["overdue", include_str!("overdue.py")],
    ["places", include_str!("places.py")],
    ["plan", include_str!("plan.py")],
    ["player", include_str!("player.py")],
    ["preparation", include_str!("preparation.py")],
    ["reasons", include_str!("reasons.py")],
    ["returns", include_str!("returns.py")],
    ["reversi_course", include_str!("reversi_course/__init__.py")],
    ["saved", include_str!("saved.py")],
    ["script", include_str!("script.py")],
    ["seeding", include_str!("seeding.py")],
    ["seeds", include_str!("seeds.py")],
    ["sources", include_str!("sources.py")],
    ["stand_ins", include_str!("stand_ins.py")],
    ["statements", include_str!("statements.py")],
];

/// The name and the source of the module `host` for a browser, which replaces `host.py`.
pub const BROWSER_HOST: [&str; 2] = ["host", include_str!("browser.py")];

/// Formats the request that asks the bot for its move in a position. An empty cell is `*` if the
/// bot may place a disc there, and otherwise `.`.
pub fn question(position: &Position, time: &abi::CTime) -> String {
    let (cells, letter) = (position.game().cells(), |side: Side| ['B', 'W'][side]);
    let placements = position.placements();
    let empty = |cell| if placements.contains(cell) { '*' } else { '.' };
    let cells: String =
        cells.iter().map(|cell| position.disc_at(cell).map_or(empty(cell), letter)).collect();
    let abi::CTime { time_left, increment, game_time_left, clock, .. } = *time;
    let clock = if clock == abi::WALL_CLOCK { "wall" } else { "cpu" };
    format!(
        "move {} {cells} {time_left} {increment} {game_time_left} {clock}",
        letter(position.side())
    )
}

/// Parses an answer of the form `ROW COLUMN`. Returns `None` if the answer is not a cell.
pub fn cell_of(answer: &str, game: Game) -> Option<Cell> {
    let (row, column) = answer.split_once(' ')?;
    game.cell_at(row.parse().ok()?, column.parse().ok()?)
}

/// The name of the environment variable that carries a module's source. The sources are too long
/// for a command line on Windows.
pub fn variable(module: &str) -> String {
    format!("REVERSI_MODULE_{}", module.to_uppercase())
}
