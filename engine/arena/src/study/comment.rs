//! Annotates a game's moves: how many discs each move gave away, and which moves were mistakes. The
//! annotations use the same rounded values that the user sees, so the two always agree.

use std::cmp::{Ordering, Reverse};

use reversi_rules::{Game, Side};
use reversi_search::Certainty;
use serde::Serialize;

use super::habits::gives_up;
use super::line_analysis::LineAnalysis;
use super::position_analysis::{MoveEval, PositionAnalysis};
use crate::text;

/// A move that gives away at least this many discs is marked as a mistake.
pub(super) const MISTAKE: i32 = 6;
/// A move that gives away at least this many discs is marked as a blunder.
const BLUNDER: i32 = 12;
/// The most moves that a side's summary lists as its worst.
const MAX_NAMED: usize = 3;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Mark {
    /// A mistake, written `?`.
    Mistake,
    /// A blunder (a serious mistake), written `??`.
    Blunder,
}

/// The annotation of one move: how the move compares with the best move in its position.
#[derive(Clone, Copy, Debug)]
pub struct Comment {
    game: Game,
    /// The move's index in the line of play, counting passes.
    pub at: usize,
    /// The move's number, counted from 1. Forced passes are neither counted nor annotated.
    pub number: usize,
    /// The side that made the move.
    pub side: Side,
    /// The move that was played, and its value.
    pub played: MoveEval,
    /// The best move and its value. Equal to `played` if no move was better, or if the move belongs
    /// to an imposed opening.
    pub best: MoveEval,
    /// Whether the number of discs that the move gave away is proven, rather than estimated.
    pub exact: bool,
    /// Whether the move is proven to turn a win into a draw or a loss, or a draw into a loss.
    changes_result: bool,
    /// Whether the move is a voluntary pass that lets the opponent pass too and win.
    gives_up: bool,
}

impl Comment {
    /// How many discs worse the played move is than the best move.
    pub fn loss(&self) -> i32 {
        self.best.discs - self.played.discs
    }

    /// Whether the move is a mistake or a blunder. `None` if it is neither.
    pub fn mark(&self) -> Option<Mark> {
        match self.loss() {
            _ if self.gives_up && self.best.discs >= 0 && self.loss() > 0 => Some(Mark::Blunder),
            BLUNDER.. => Some(Mark::Blunder),
            MISTAKE.. => Some(Mark::Mistake),
            _ => self.changes_result.then_some(Mark::Mistake),
        }
    }

    /// The move's number and cell, as in "move 44, h3".
    pub fn title(&self) -> String {
        format!("move {}, {}", self.number, self.game.name_of(self.played.chosen))
    }

    /// Explains a mistake or a blunder, as in "gives away 6 discs: c1 was best". `None` for any
    /// other move.
    pub fn remark(&self) -> Option<String> {
        self.mark()?;
        let result = |it: MoveEval| ["a loss", "a draw", "a win"][(it.discs.signum() + 1) as usize];
        let change = if self.changes_result && self.best.is_exact() {
            format!(", and turns {} into {}", result(self.best), result(self.played))
        } else {
            String::new()
        };
        let (discs, best) = (discs(self.loss(), self.exact), self.game.name_of(self.best.chosen));
        Some(format!(
            "gives away {discs}{change}: {best} {} best",
            if self.exact { "was" } else { "seems" }
        ))
    }
}

fn discs(count: i32, is_exact: bool) -> String {
    format!("{}{}", if is_exact { "" } else { "about " }, text::count(count as u64, "disc"))
}

/// A summary of one side's mistakes in a game.
#[derive(Debug)]
pub struct SideSummary {
    /// The discs that the side's moves gave away, in total.
    pub lost: i32,
    /// Whether `lost` is proven, rather than estimated.
    pub exact: bool,
    /// The side's few worst mistakes and blunders, worst first.
    pub worst: Vec<Comment>,
}

impl SideSummary {
    /// Summarises the annotations of the moves of `side`.
    pub fn of(comments: &[Comment], side: Side) -> Self {
        let own = || comments.iter().filter(move |it| it.side == side);
        let mut worst: Vec<_> = own().filter(|it| it.mark().is_some()).copied().collect();
        worst.sort_by_key(|it| Reverse(it.loss()));
        worst.truncate(MAX_NAMED);
        Self { lost: own().map(Comment::loss).sum(), exact: own().all(|it| it.exact), worst }
    }

    /// The side's total loss in words, as in "gave away about 12 discs".
    pub fn remark(&self) -> String {
        format!("gave away {}", discs(self.lost, self.exact))
    }
}

impl LineAnalysis {
    /// Annotates each move of the line, except forced passes and passes that replace illegal moves.
    /// A move of an imposed opening is never blamed for a loss of discs.
    pub fn comments(&self) -> Vec<Comment> {
        let plies = self.line.plies().zip(&self.analyses).enumerate();
        let chosen = plies.filter(|(_, ((position, _), _))| !position.placements().is_empty());
        let comments =
            (1..).zip(chosen).filter_map(|(number, (at, ((position, chosen), analysis)))| {
                let (played, is_imposed) = (analysis.of(chosen)?, at < self.opening);
                let best = Some(analysis.values[0])
                    .filter(|it| !is_imposed && it.discs > played.discs)
                    .unwrap_or(played);
                Some(Comment {
                    game: position.game(),
                    at,
                    number,
                    side: position.side(),
                    played,
                    best,
                    exact: is_imposed || analysis.is_exact() || analysis.values.len() == 1,
                    changes_result: !is_imposed && changes_result(analysis, played),
                    gives_up: gives_up(&position, chosen),
                })
            });
        comments.collect()
    }

    /// For each position of the line, Black's expected final disc margin, and how far that can be
    /// trusted.
    pub fn leads(&self) -> Vec<(i32, Certainty)> {
        let leads = self.positions.iter().zip(&self.analyses).map(|(position, analysis)| {
            let empty = if position.game().allows_free_pass() { 0 } else { position.empty().len() };
            let last = position.margin() + position.margin().signum() * empty as i32;
            let lead = analysis.values.first().map_or(last, |best| best.discs);
            (if position.side() == Side::Black { lead } else { -lead }, analysis.certainty())
        });
        leads.collect()
    }

    /// The move that decided a finished game, and a sentence about it. The deciding move is the
    /// last move that changed the expected result, provided that the game then ended with that
    /// result.
    pub fn decision(&self, comments: &[Comment]) -> Option<(Comment, String)> {
        let end = Some(self.line.end()).filter(|end| end.is_over())?;
        let comment =
            comments.iter().rfind(|it| it.best.discs.signum() > it.played.discs.signum())?;
        let result = if comment.side == end.side() { end.margin() } else { -end.margin() };
        let deed = match comment.played.discs.cmp(&0) {
            _ if comment.played.discs.signum() != result.signum() => return None,
            Ordering::Less => "lost the game",
            _ => "turned a win into a draw",
        };
        let doubt = if comment.changes_result { "" } else { " probably" };
        Some((*comment, format!("{}{doubt} {deed} at {}.", comment.side, comment.title())))
    }
}

/// Whether another move is proven to give a better result (win, draw or loss) than `played`.
fn changes_result(analysis: &PositionAnalysis, played: MoveEval) -> bool {
    played.is_exact()
        && analysis
            .values
            .iter()
            .any(|it| it.is_exact() && it.discs.signum() > played.discs.signum())
}
