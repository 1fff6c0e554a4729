//! The [`Analyst`] methods that value every legal move of a position.

use std::cmp::Ordering;

use reversi_rules::{Move, Position};

use super::Analyst;
use super::estimates::in_discs;
use super::verdicts::{nearest_score, passes};
use crate::certainty::Certainty;
use crate::evaluation::DISC;
use crate::search::FULL_WINDOW;
use crate::searcher::SearchMode;

/// A move and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Valuation {
    /// The move that was valued.
    pub chosen: Move,
    /// The final disc difference for the side that makes the move, if both sides then play their
    /// best.
    pub discs: f64,
    /// Whether `discs` is proven by the solver, which is the highest `certainty`.
    pub exact: bool,
    /// How far `discs` can be trusted.
    pub certainty: Certainty,
}

impl Valuation {
    #[doc(hidden)]
    #[must_use]
    pub fn new(chosen: Move, discs: f64, certainty: Certainty) -> Self {
        Self { chosen, discs, exact: certainty == Certainty::Exact, certainty }
    }
}

impl Analyst {
    /// Values every legal move with a budget of about `nodes` nodes, and returns the best move
    /// first.
    pub fn moves(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let tries_solver = Self::may_reach_end(position, nodes);
        let mut all = self.estimates(position, if tries_solver { nodes / 4 } else { nodes });
        if tries_solver {
            self.allow(nodes);
            self.refine(position, &mut all);
            all.sort_by(best_first);
        }
        // A move that ends the game gets its exact score. The list is not sorted again, so a move
        // that loses at once stays ranked last even if it loses narrowly.
        for it in all.chunks_mut(1).filter(|it| position.play_unchecked(it[0].chosen).is_over()) {
            self.refine(position, it);
        }
        all
    }

    /// Makes the values of some moves more certain, until all are exact or the node budget is used
    /// up. All moves get one pass of the solver, in their order, before any gets the next.
    #[doc(hidden)]
    pub fn refine(&mut self, position: &Position, valuations: &mut [Valuation]) -> Option<()> {
        for pass in passes(position, self.goal) {
            for it in valuations.iter_mut().filter(|it| it.certainty < pass) {
                let next = position.play_unchecked(it.chosen);
                let guess = nearest_score(next.game(), (-it.discs * f64::from(DISC)) as i32);
                let certainty = if next.is_over() { Certainty::Exact } else { pass };
                let score = -self.score_in_pass(&next, guess, certainty, &mut [])?;
                *it = Valuation::new(it.chosen, score.into(), certainty);
            }
        }
        Some(())
    }

    /// Values every legal move by iterative deepening, best first. The values come from the deepest
    /// iteration that finishes within `nodes` nodes.
    fn estimates(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let mut all = Vec::new();
        for depth in 0..position.empty().len() as u32 {
            if depth < 2 {
                // The budget is renewed after depth 0. That iteration always finishes, because
                // evaluating a leaf does not check the budget.
                self.allow(nodes);
            }
            let estimate = |chosen| {
                let next = position.play_unchecked(chosen);
                let value =
                    -self.searchers[0].estimate(&next, depth, FULL_WINDOW, SearchMode::Display)?;
                Some(Valuation::new(chosen, in_discs(value), Certainty::Estimate))
            };
            let Some(deeper) = position.moves().map(estimate).collect() else { break };
            all = deeper;
        }
        all.sort_by(best_first);
        // Rank a pass last when the mover is behind. On hex such a pass loses for certain, whereas
        // a worse value for another move is only an estimate.
        all.sort_by_key(|it| it.chosen == Move::Pass && position.margin() < 0);
        all
    }
}

fn best_first(a: &Valuation, b: &Valuation) -> Ordering {
    b.discs.total_cmp(&a.discs)
}
