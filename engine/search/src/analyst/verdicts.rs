//! The [`Analyst`] method that gives the best answer that a node budget allows.

use reversi_rules::{Game, Goal, Move, Position};

use super::Analyst;
use crate::certainty::Certainty;
use crate::evaluation::DISC;
use crate::searcher::SearchMode;

/// If the solver is likely to finish a pass, the midgame search stops this many plies before the
/// end of the game.
const HANDOVER: u32 = 10;
/// Otherwise it stops this many plies before the end, where solving is quicker than evaluating.
const LAST_HANDOVER: u32 = 5;
/// The solver's passes, each with the fewest empty cells for which it saves more than it costs.
const PASSES: [(Certainty, usize); 3] =
    [(Certainty::Probable, 18), (Certainty::AlmostCertain, 20), (Certainty::Exact, 0)];

/// What is known of a position's score and best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The final disc difference for the side to move.
    pub score: i32,
    /// The best move, or `None` if the game is over.
    pub best: Option<Move>,
    /// How far the score and the move can be trusted.
    pub certainty: Certainty,
    /// How many plies the search looked ahead. For the solver, that is the number of empty cells.
    pub depth: u32,
}

impl Analyst {
    /// Searches ever deeper, and then solves with ever more certainty, until the score is exact or
    /// the node budget is used up. Returns the last answer.
    ///
    /// If the fewest discs win, there is no answer short of the exact one, and so perhaps `None`.
    pub fn judge(&mut self, position: &Position) -> Option<Verdict> {
        self.judge_moves(position, &mut position.moves().collect::<Vec<_>>())
    }

    /// As [`Analyst::judge`], and moves the best move to the front of `moves`, which must hold all
    /// legal moves.
    #[doc(hidden)]
    pub fn judge_moves(&mut self, position: &Position, moves: &mut [Move]) -> Option<Verdict> {
        let empty = position.empty().len() as u32;
        if position.is_over() || !self.goal.is_most() {
            let score = self.score_in_pass(position, 0, Certainty::Exact, moves)?;
            let best = moves.first().copied();
            return Some(Verdict { score, best, certainty: Certainty::Exact, depth: empty });
        }
        let is_near_end = Self::may_reach_end(position, self.allowed);
        let deepest = empty.saturating_sub(if is_near_end { HANDOVER } else { LAST_HANDOVER });
        let mut previous = None;
        let (mut depth, last) =
            self.iterate(position, moves, deepest, SearchMode::Display, |it| {
                previous = Some(it.previous);
                true
            })?;
        // The side that moves last looks better, so the mean of two depths is nearer the truth.
        let value = last.midpoint(previous.unwrap_or(last));
        let (mut score, mut certainty) =
            (nearest_score(position.game(), value), Certainty::Estimate);
        for pass in passes(position, self.goal) {
            let Some(found) = self.score_in_pass(position, score, pass, moves) else { break };
            (score, certainty, depth) = (found, pass, empty);
        }
        Some(Verdict { score, best: Some(moves[0]), certainty, depth })
    }
}

/// The solver's passes that are worth making for a position. Each pass orders the moves of the next.
/// A selective pass needs the evaluation, which was learned from games for the most discs.
pub(super) fn passes(position: &Position, goal: Goal) -> impl Iterator<Item = Certainty> + use<> {
    let empty = if goal.is_most() { position.empty().len() } else { 0 };
    PASSES.into_iter().filter(move |&(_, from)| empty >= from).map(|(pass, _)| pass)
}

/// The possible score that is nearest to a value in evaluation units.
pub(super) fn nearest_score(game: Game, value: i32) -> i32 {
    let step = crate::node::score_step(game);
    (value + value.signum() * step * DISC / 2) / (step * DISC) * step
}
