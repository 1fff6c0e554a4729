//! Reads a game in the Smart Game Format (SGF), in which Othello is game type 2.

use reversi_rules::{Cell, Cells, Game, Position, Side};

use super::draft::{self, Draft, Unreadable};
use super::properties::{Properties, side_of};
use super::score::StatedScore;
use crate::line::Line;

pub(super) fn game(game: &Properties) -> Result<Draft, Unreadable> {
    if let Some(other) = game.get("GM").filter(|&it| it != "2") {
        return Err(Unreadable::Skipped(format!("not Othello, but SGF game type {other}")));
    }
    let board = draft::square(game.get("SZ").unwrap_or("8"))?;
    let start = start(game, board)?;
    let moves = game.moves(start.side(), |value| match value.trim() {
        "" | "tt" => "pass",
        other => cell(board, other).map_or(other, |cell| board.name_of(cell)),
    });

    // The result is written as in `B+4`, `W+Resign` or `Draw`.
    let result = game.get("RE").unwrap_or_default();
    let (winner, how) = result.split_once('+').unwrap_or_default();
    let winner = side_of(winner).map(Some).or(["0", "Draw"].contains(&result).then_some(None));
    Ok(Draft {
        names: ["PB", "PW"].map(|name| game.text(name)),
        event: game.text("EV"),
        date: game.text("DT"),
        line: Some(Line::at(start)),
        moves,
        score: StatedScore::parse(result).or(winner.map(StatedScore::Winner)),
        forfeit: draft::forfeit(how),
        ..Draft::default()
    })
}

/// The starting position: the board's standard start, changed by the setup properties `AB` (add
/// black), `AW` (add white) and `AE` (make empty).
fn start(game: &Properties, board: Game) -> Result<Position, Unreadable> {
    let mut discs = Side::ALL.map(|side| board.start(0).discs(side));
    let is_before_play = |(name, _): &(&str, &str)| side_of(name).is_none();
    let sets_up = |(name, _): &(&str, &str)| ["AB", "AW", "AE"].contains(name);
    if game.iter().skip_while(is_before_play).any(|it| sets_up(&it)) {
        return Err(Unreadable::Skipped("edited after its first move (AB, AW or AE)".into()));
    }
    for (name, value) in game.iter().filter(sets_up) {
        let cells = rectangle(board, value).ok_or_else(|| {
            Unreadable::Damaged(format!(
                "the {name} property names a cell that is not on the {board} board"
            ))
        })?;
        discs = discs.map(|others| others - cells);
        if let Some(side) = side_of(&name[1..]) {
            discs[side] = discs[side] | cells;
        }
    }
    let first_mover = || game.iter().find_map(|(name, _)| side_of(name));
    let mover = first_mover().or_else(|| side_of(game.get("PL")?)).unwrap_or(Side::Black);
    Ok(Position::new(board, discs[0], discs[1], mover).expect("no cell has both colours"))
}

/// Parses a cell. Some programs write `f5`, and others write the same cell as `fe`.
fn cell(board: Game, name: &str) -> Option<Cell> {
    match *name.trim().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            board.cell_at((row - b'a').into(), (column - b'a').into())
        }
        _ => board.parse_move(name.trim()).ok()?.cell(),
    }
}

/// Parses a single cell, or a rectangle of cells given by two corners, as in `aa:cb`.
fn rectangle(board: Game, value: &str) -> Option<Cells> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (top, left) = board.row_and_column(cell(board, first)?);
    let (bottom, right) = board.row_and_column(cell(board, last)?);
    let row = |row| (left..=right).filter_map(move |column| board.cell_at(row, column));
    Some((top..=bottom).flat_map(row).collect())
}
