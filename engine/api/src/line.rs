//! The routes `line` and `parse`, which give the legal moves, disc counts and stable discs of each
//! position in a game. The page needs these because it has no rules of its own. `line` takes a list
//! of moves, and `parse` takes text that the user has pasted.

use std::collections::BTreeMap;

use reversi_arena::error::Result;
use reversi_arena::line::Line;
use reversi_arena::{game_file, text};
use reversi_rules::{Cells, Goal, Move, Position, Side};
use serde::{Deserialize, Serialize};

use crate::answers::SideNumber;
use crate::line_request::LineRequest;

/// The answer of the routes `line` and `parse`: a game's moves, and the details of each position.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LineDetails {
    game: String,
    #[serde(default, with = "text::as_text", skip_serializing_if = "Goal::is_most")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    goal: Goal,
    start: String,
    moves: Vec<&'static str>,
    transcript: String,
    /// The starting position, and then the position after each move.
    positions: Vec<PositionDetails>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PositionDetails {
    position: String,
    side: SideNumber,
    discs: [usize; 2],
    /// For each cell where a disc may be placed, the discs that it would flip.
    placements: BTreeMap<&'static str, Vec<&'static str>>,
    /// The effect of a voluntary pass, or `None` if the side to move cannot choose to pass.
    pass: Option<PassEffect>,
    /// The discs of either colour that can never be flipped again.
    stable: Vec<&'static str>,
    over: bool,
}

/// Whether the game continues or ends after a pass.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum PassEffect {
    Continues,
    Ends,
}

impl From<Line> for LineDetails {
    fn from(line: Line) -> Self {
        let (game, start) = (line.game(), line.start().to_string());
        // If the starting position is not the standard one, it is the transcript's first line.
        let above = if line.is_standard() { String::new() } else { format!("{start}\n") };
        Self {
            game: game.to_string(),
            goal: line.goal(),
            start,
            moves: line.moves().map(|played| game.name_of(played)).collect(),
            transcript: (above + &line.transcript()).trim_end().to_owned(),
            positions: line.positions().map(|position| PositionDetails::of(&position)).collect(),
        }
    }
}

impl PositionDetails {
    fn of(position: &Position) -> Self {
        let (game, placements) = (position.game(), position.placements());
        let names = |cells: Cells| cells.iter().map(|cell| game.name_of(cell)).collect();
        let passed = position.play(Move::Pass).ok().filter(|_| !placements.is_empty());
        Self {
            position: position.to_string(),
            side: position.side().into(),
            discs: Side::ALL.map(|side| position.discs(side).len()),
            placements: (placements.iter())
                .map(|cell| (game.name_of(cell), names(position.flips(cell))))
                .collect(),
            // An opponent who cannot place a disc must pass too, and two passes end the game.
            pass: passed.map(|next| {
                if next.placements().is_empty() { PassEffect::Ends } else { PassEffect::Continues }
            }),
            stable: names(position.stable(Side::Black) | position.stable(Side::White)),
            over: position.is_over(),
        }
    }
}

/// Validates a line, and returns the details of each of its positions.
pub fn describe(request: &LineRequest) -> Result<LineDetails> {
    Ok(request.validate()?.into())
}

/// A request to parse pasted text.
#[derive(Deserialize)]
pub struct ParseRequest {
    text: String,
    /// The game that the page is showing. If the text is only a list of moves, they are tried from
    /// this game's starting position first.
    #[serde(flatten)]
    shown: LineRequest,
}

/// Parses the first game or position in the pasted text.
pub fn parse(ParseRequest { text, shown }: &ParseRequest) -> Result<LineDetails> {
    let mut line = game_file::read_pasted(text, Some(shown.start()?))?.swap_remove(0);
    line.pass_if_forced();
    Ok(line.with_goal(shown.goal).into())
}
