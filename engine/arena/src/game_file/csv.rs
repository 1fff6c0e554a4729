//! A spreadsheet with a column of transcripts.

use reversi_rules::Position;

use super::draft::{Draft, Found, Unread};
use super::score::Score;
use super::{moves, typed};
use crate::line::Line;
use crate::text::csv::{self, Row};

const MOVES_HEADINGS: [&str; 5] = ["moves", "transcript", "game_moves", "opening", "game"];

/// Which column holds what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Columns {
    has_header: bool,
    moves: usize,
    start: Option<usize>,
    names: [Option<usize>; 2],
    score: Option<usize>,
}

impl Columns {
    /// Those of a text that begins like this, unless it is a plain list or has no transcripts.
    pub(super) fn of(head: &str) -> Option<Self> {
        let first_line = head.lines().map(str::trim).find(|line| !line.is_empty())?;
        if typed::entry(first_line, None).is_ok() {
            return None;
        }
        let rows: Vec<_> = csv::rows(head).take(2).collect();
        let first = rows.first()?;
        let (has_header, (start, moves)) = match find_moves(first) {
            Some(found) => (false, found),
            None => (true, find_moves(rows.get(1)?)?),
        };
        let heading = |is_wanted: &dyn Fn(&str) -> bool| {
            first.cells.iter().position(|cell| has_header && is_wanted(&cell.to_lowercase()))
        };
        // A list whose first line has a slip must not pass for a table.
        let others = first.cells.iter().filter(|cell| cell.chars().count() > 2).count();
        let is_table = others > 1
            || (!has_header && moves > 0)
            || heading(&|it| MOVES_HEADINGS.contains(&it)).is_some();
        is_table.then(|| Self {
            has_header,
            moves,
            start,
            names: ["black", "white"].map(|colour| heading(&|it| is_player(it, colour))),
            score: heading(&|it| it == "score" || it == "result"),
        })
    }
}

/// The columns of any start, and of the moves that can be read furthest.
fn find_moves(row: &Row) -> Option<(Option<usize>, usize)> {
    let starts = row.cells.iter().map(|cell| cell.parse::<Position>().ok());
    let (column, start) = starts.enumerate().find_map(|(at, it)| Some((at, it?))).unzip();
    let reach = |cell: &String| match moves::read_from_any_start(cell, start) {
        Ok(reading) => reading.line.moves().len(),
        Err(stumble) => stumble.reach,
    };
    let (moves, furthest) = row.cells.iter().map(reach).enumerate().max_by_key(|&(_, it)| it)?;
    (furthest > 1).then_some((column, moves))
}

/// `Black`, `black_name` or `Player black`, but not `black_score`.
fn is_player(heading: &str, colour: &str) -> bool {
    let rest = heading.replacen(colour, "", 1).replace("player", "").replace("name", "");
    heading.contains(colour) && !rest.contains(char::is_alphanumeric)
}

pub(super) fn games(text: &str, columns: Columns) -> impl Iterator<Item = Found> {
    csv::rows(text).skip(columns.has_header.into()).map(move |row| {
        let cell = |column: Option<usize>| row.cells.get(column?).cloned();
        let start = cell(columns.start).and_then(|it| it.parse().ok());
        let draft = cell(Some(columns.moves)).map(|moves| Draft {
            names: columns.names.map(cell),
            line: start.map(Line::at),
            score: cell(columns.score).and_then(|it| Score::parse(&it)),
            moves,
            ..Draft::default()
        });
        let lack = || Unread::Damaged(format!("the row has no column {}", columns.moves + 1));
        Found { line: Some(row.line), draft: draft.ok_or_else(lack) }
    })
}
