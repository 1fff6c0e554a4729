//! The route `study`, which analyses a game with one search for each request.
//!
//! The engine stores nothing between requests. The page sends the results so far with each one.

use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::study::{Comment, LineAnalysis, Mark, MoveEval, PositionAnalysis, SideSummary};
use reversi_rules::{Game, Side};
use reversi_search::Certainty;
use serde::{Deserialize, Serialize};

use crate::analysis::{CertaintyName, MoveValue};
use crate::answers::SideNumber;
use crate::line_request::LineRequest;

/// A request to analyse a game with one more search.
#[derive(Deserialize)]
pub struct StudyRequest {
    #[serde(flatten)]
    line: LineRequest,
    /// How many of the first moves are an opening that the players did not choose.
    #[serde(default)]
    opening: usize,
    /// How many moves lead to the position that the user is looking at. The default is all moves.
    at: Option<usize>,
    /// The `positions` of an earlier answer, up to the last position that is also in this line.
    #[serde(default)]
    known: Vec<StudiedPosition>,
}

/// The answer of the route `study`: the analysis of the game so far.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StudyAnswer {
    positions: Vec<StudiedPosition>,
    /// Black's expected final lead, in each position of the line.
    leads: Vec<DiscLead>,
    comments: Vec<MoveComment>,
    sides: [SideComment; 2],
    /// The move that decided the game, if the game is over and one move did.
    decision: Option<DecisiveMove>,
    /// Whether the analysis is complete, so that the page can stop asking.
    done: bool,
}

/// The search's results for one position.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct StudiedPosition {
    nodes: u64,
    /// The legal moves, best first.
    values: Vec<MoveValue<i8>>,
    /// The principal variation: the best play for both sides from this position.
    line: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DiscLead {
    discs: i32,
    exact: bool,
    certainty: CertaintyName,
}

/// A played move, compared with the best move. [`Comment`] explains the fields.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct MoveComment {
    at: usize,
    number: usize,
    side: SideNumber,
    r#move: &'static str,
    best: &'static str,
    loss: i32,
    exact: bool,
    mark: Option<Mark>,
    remark: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SideComment {
    /// How many discs the side lost by its mistakes, in words.
    remark: String,
    /// The indices of the side's worst moves among the line's moves, worst first.
    worst: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DecisiveMove {
    /// The move's index among the line's moves.
    at: usize,
    text: String,
}

impl StudiedPosition {
    fn new(game: Game, analysis: &PositionAnalysis) -> Self {
        let value =
            |it: &MoveEval| MoveValue::new(game.name_of(it.chosen), it.discs as i8, it.certainty);
        Self {
            nodes: analysis.nodes,
            values: analysis.values.iter().map(value).collect(),
            line: analysis.line.iter().map(|&chosen| game.name_of(chosen).into()).collect(),
        }
    }

    fn to_insight(&self, game: Game) -> PositionAnalysis {
        let value = |it: &MoveValue<i8>| {
            let chosen = game.parse_move(&it.r#move).ok()?;
            Some(MoveEval { chosen, discs: it.discs.into(), certainty: it.certainty() })
        };
        PositionAnalysis {
            nodes: self.nodes,
            values: self.values.iter().filter_map(value).collect(),
            line: self.line.iter().map_while(|name| game.parse_move(name).ok()).collect(),
        }
    }
}

/// Runs one more search, and returns the whole analysis with the new result in it.
pub fn step(request: &StudyRequest, stop: &AtomicBool) -> Result<StudyAnswer> {
    let line = request.line.validate_for_analysis()?;
    let (game, length) = (line.game(), line.moves().len());
    let shown = request.at.unwrap_or(length).min(length);
    let known = request.known.iter().map(|it| it.to_insight(game)).collect();
    let mut analysis = LineAnalysis::new(line, request.opening, known);
    analysis.think(shown, stop)?;

    let comments = analysis.comments();
    let comment = |it: &Comment| MoveComment {
        at: it.at,
        number: it.number,
        side: it.side.into(),
        r#move: game.name_of(it.played.chosen),
        best: game.name_of(it.best.chosen),
        loss: it.loss(),
        exact: it.exact,
        mark: it.mark(),
        remark: it.remark(),
    };
    let sides = Side::ALL.map(|side| {
        let summary = SideSummary::of(&comments, side);
        let worst = summary.worst.iter().map(|it| it.at).collect();
        SideComment { remark: summary.remark(), worst }
    });
    let leads = analysis.leads().into_iter().map(|(discs, certainty)| DiscLead {
        discs,
        exact: certainty == Certainty::Exact,
        certainty: certainty.into(),
    });
    Ok(StudyAnswer {
        positions: analysis.analyses().iter().map(|it| StudiedPosition::new(game, it)).collect(),
        leads: leads.collect(),
        comments: comments.iter().map(comment).collect(),
        sides,
        decision: analysis.decision(&comments).map(|(it, text)| DecisiveMove { at: it.at, text }),
        done: analysis.is_done(shown),
    })
}
