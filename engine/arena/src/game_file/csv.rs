//! Reads games from a CSV file that has a column of transcripts or positions.

use reversi_rules::{Position, Side};

use super::draft::{self, Draft, FoundGame, Unreadable};
use super::score::StatedScore;
use super::{moves, typed};
use crate::text::csv::{self, CsvRow};

/// The headings that a column of moves may have, in order of preference.
const MOVES_HEADINGS: [&str; 4] = ["moves", "transcript", "game_moves", "opening"];
const START_HEADINGS: [&str; 2] = ["start", "position"];
/// The most rows, such as a title and the headings, that may come before the first game.
const MAX_SKIPPED: usize = 4;

/// The index of the column that holds each field of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Columns {
    /// The number of rows before the first game.
    skipped: usize,
    moves: Option<usize>,
    start: Option<usize>,
    names: [Option<usize>; 2],
    score: Option<usize>,
    winner: Option<usize>,
}

impl Columns {
    /// Detects the columns from the start of a file. Returns `None` if the file is a plain list of
    /// games rather than a table, or has no column of moves or positions.
    pub(super) fn of(head: &str) -> Option<Self> {
        let first_line = head.lines().map(str::trim).find(|line| !line.is_empty())?;
        let is_row = first_line.starts_with("#,")
            || (first_line.contains('\t') && typed::without_name(first_line) != first_line);
        if !is_row && typed::parse_entry(first_line, None).is_ok() {
            return None;
        }
        let rows: Vec<_> = csv::rows(head).take(MAX_SKIPPED + 1).collect();
        let mut headed = (1..).zip(&rows).map(|(skipped, row)| Self::by_headings(skipped, row));
        headed.find(|it| it.moves.or(it.start).is_some()).or_else(|| Self::by_content(&rows))
    }

    fn by_headings(skipped: usize, row: &CsvRow) -> Self {
        let headings: Vec<_> = row.cells.iter().map(|cell| cell.to_lowercase()).collect();
        let find = |names: &[&str]| {
            names.iter().find_map(|name| headings.iter().position(|it| it == name))
        };
        Self {
            skipped,
            moves: find(&MOVES_HEADINGS),
            start: find(&START_HEADINGS),
            names: ["black", "white"]
                .map(|colour| headings.iter().position(|it| is_player(it, colour))),
            score: find(&["score", "result"]),
            winner: find(&["winner"]),
        }
    }

    /// Detects the columns without known headings, from the first row that has a cell of legal
    /// moves.
    fn by_content(rows: &[CsvRow]) -> Option<Self> {
        let (skipped, (start, moves)) =
            rows.iter().enumerate().find_map(|(at, it)| Some((at, find_moves(it)?)))?;
        // A plain list of games with a typo in its first line must not be mistaken for a table.
        let words =
            rows[skipped.saturating_sub(1)].cells.iter().filter(|cell| cell.chars().count() > 2);
        let named = Self::by_headings(skipped, &rows[skipped.saturating_sub(1)]);
        (words.count() > 1 || moves > 0).then_some(Self { moves: Some(moves), start, ..named })
    }
}

/// The row's column that holds a starting position, if any, and its column with the most legal
/// moves.
fn find_moves(row: &CsvRow) -> Option<(Option<usize>, usize)> {
    let starts = row.cells.iter().map(|cell| cell.parse::<Position>().ok());
    let (column, start) = starts.enumerate().find_map(|(at, it)| Some((at, it?))).unzip();
    let moves_read = |cell: &String| match moves::read_from_any_start(cell, start) {
        Ok(reading) => reading.line.moves().len(),
        Err(error) => error.moves_read,
    };
    let (moves, furthest) =
        row.cells.iter().map(moves_read).enumerate().max_by_key(|&(_, it)| it)?;
    (furthest > 1).then_some((column, moves))
}

/// Whether `heading` names the column of the player with this colour. For Black, `black`,
/// `black_name` and `player black` do, but `black_score` does not.
fn is_player(heading: &str, colour: &str) -> bool {
    let rest = heading.replacen(colour, "", 1).replace("player", "").replace("name", "");
    heading.contains(colour) && !rest.contains(char::is_alphanumeric)
}

pub(super) fn games(text: &str, columns: Columns) -> impl Iterator<Item = FoundGame> {
    let has_minus = |column: usize| {
        csv::rows(text).any(|row| row.cells.get(column).is_some_and(|it| it == "-1"))
    };
    let has_signs = columns.winner.is_some_and(has_minus);
    let rows = csv::rows(text).skip(columns.skipped);
    rows.map(move |row| FoundGame { line: Some(row.line), draft: game(&row, columns, has_signs) })
}

/// Parses a cell of the winner column. The numbers 1, 0 and -1 mean Black, a draw and White only if
/// the column has a -1 somewhere (`has_signs`). Otherwise 0 and 1 might stand for the two sides.
fn winner(cell: &str, has_signs: bool) -> Option<StatedScore> {
    match (cell.to_lowercase().as_str(), has_signs) {
        ("black", _) | ("1", true) => Some(StatedScore::Winner(Some(Side::Black))),
        ("white", _) | ("-1", true) => Some(StatedScore::Winner(Some(Side::White))),
        ("draw", _) | ("0", true) => Some(StatedScore::Winner(None)),
        _ => None,
    }
}

fn game(row: &CsvRow, columns: Columns, has_signs: bool) -> Result<Draft, Unreadable> {
    if let Some(column) = columns.moves.filter(|&column| column >= row.cells.len()) {
        return Err(Unreadable::Damaged(format!("the row has no column {}", column + 1)));
    }
    let cell = |column: Option<usize>| row.cells.get(column?).cloned();
    let start = cell(columns.start).filter(|it| !it.is_empty());
    Ok(Draft {
        names: columns.names.map(cell),
        line: start.as_deref().map(draft::start_at).transpose()?,
        score: (cell(columns.score).and_then(|it| StatedScore::parse(&it)))
            .or_else(|| winner(&cell(columns.winner)?, has_signs)),
        moves: cell(columns.moves).unwrap_or_default(),
        ..Draft::default()
    })
}
