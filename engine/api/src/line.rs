//! All that the rules say about each position of a line.

use std::collections::BTreeMap;

use reversi_arena::error::Result;
use reversi_arena::line::Line;
use reversi_rules::{Cells, Move, Position, Side};
use serde::Serialize;

use crate::given::GivenLine;

/// A line as an answer gives it.
#[derive(Serialize)]
pub struct TracedLine {
    game: String,
    start: String,
    moves: Vec<&'static str>,
    transcript: String,
    positions: Vec<Facts>,
}

#[derive(Serialize)]
struct Facts {
    position: String,
    side: usize,
    discs: [usize; 2],
    /// The discs that each placement turns.
    placements: BTreeMap<&'static str, Vec<&'static str>>,
    /// What a pass by choice does, where one is allowed.
    pass: Option<Passing>,
    stable: Vec<&'static str>,
    over: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Passing {
    Continues,
    Ends,
}

impl From<Line> for TracedLine {
    fn from(line: Line) -> Self {
        let (game, start) = (line.game(), line.start().to_string());
        // A transcript stands under its start, unless that is the standard one.
        let above = if line.is_standard() { String::new() } else { format!("{start}\n") };
        Self {
            game: game.to_string(),
            start,
            moves: line.moves().map(|played| game.name_of(played)).collect(),
            transcript: (above + &line.transcript()).trim_end().to_owned(),
            positions: line.positions().map(|position| Facts::of(&position)).collect(),
        }
    }
}

impl Facts {
    fn of(position: &Position) -> Self {
        let (game, placements) = (position.game(), position.placements());
        let names = |cells: Cells| cells.iter().map(|cell| game.name_of(cell)).collect();
        let passed = position.play(Move::Pass).ok().filter(|_| !placements.is_empty());
        Self {
            position: position.to_string(),
            side: position.side().index(),
            discs: Side::ALL.map(|side| position.discs(side).len()),
            placements: (placements.iter())
                .map(|cell| (game.name_of(cell), names(position.flips(cell))))
                .collect(),
            // An opponent who cannot place a disc has to pass back.
            pass: passed.map(|next| {
                if next.placements().is_empty() { Passing::Ends } else { Passing::Continues }
            }),
            stable: names(position.stable(Side::Black) | position.stable(Side::White)),
            over: position.is_over(),
        }
    }
}

/// Checks a line, and says what holds along it.
pub fn trace(given: &GivenLine) -> Result<TracedLine> {
    Ok(given.check()?.into())
}
