//! Analyses every position along a line of play, step by step, and chooses which position to search
//! next. The position that the user is looking at has priority.

use std::sync::atomic::AtomicBool;

use reversi_rules::Position;
use reversi_search::{Analyst, Certainty};

use super::position_analysis::PositionAnalysis;
use crate::error::Result;
use crate::line::Line;

/// The node budgets of the successive searches of one position. The last two budgets are used only
/// by the solver.
const BUDGETS: [u64; 5] = [200_000, 2_000_000, 16_000_000, 128_000_000, 2_048_000_000];
/// How many of the searches in `BUDGETS` every position gets.
const SEARCHES_OF_ANY: usize = 2;
/// How many of the searches in `BUDGETS` the displayed position and the position before it get.
const SEARCHES_OF_SHOWN: usize = 3;
/// The search with the lowest budget times weight runs first. These are the weights of the
/// displayed position, of the position before it, and of every other position.
const WEIGHTS: [u64; 3] = [1, 4, 32];
/// Solving every move of a position takes about this many times the smallest budget that might
/// solve the position itself.
const FOR_ALL_MOVES: u64 = 64;

/// A line of play, with the analysis so far of each of its positions.
#[derive(Debug)]
pub struct LineAnalysis {
    pub(super) line: Line,
    /// How many of the line's first moves, including passes, are an opening that the players did
    /// not choose.
    pub(super) opening: usize,
    pub(super) positions: Vec<Position>,
    pub(super) analyses: Vec<PositionAnalysis>,
}

impl LineAnalysis {
    /// Starts an analysis of `line`. `known` holds earlier analyses of the line's first positions.
    /// An earlier analysis is dropped if its moves are not the legal moves of its position.
    pub fn new(line: Line, opening: usize, known: Vec<PositionAnalysis>) -> Self {
        let (positions, mut known) = (line.positions().collect::<Vec<_>>(), known.into_iter());
        let analyses = positions.iter().map(|position| {
            let fits = |it: &PositionAnalysis| {
                it.values.len() == position.moves().count()
                    && position.moves().all(|chosen| it.of(chosen).is_some())
            };
            known.next().filter(fits).unwrap_or_default()
        });
        Self { analyses: analyses.collect(), line, opening, positions }
    }

    /// The analysis of each position of the line, in order.
    pub fn analyses(&self) -> &[PositionAnalysis] {
        &self.analyses
    }

    /// Searches every position that has not been searched yet, each with a budget of `nodes`.
    pub fn survey(&mut self, nodes: u64, stop: &AtomicBool) -> Result<()> {
        for (analysis, position) in self.analyses.iter_mut().zip(&self.positions) {
            if analysis.nodes == 0 {
                analysis.deepen(position, nodes, stop)?;
            }
        }
        self.propagate_back();
        Ok(())
    }

    /// Does one step of the analysis, for a user who is looking at the position after `shown`
    /// moves.
    pub fn think(&mut self, shown: usize, stop: &AtomicBool) -> Result<()> {
        if self.analyses.iter().any(|analysis| analysis.nodes == 0) {
            self.survey(BUDGETS[0], stop)?;
        } else if let Some((at, nodes)) = self.next_search(shown) {
            self.analyses[at].deepen(&self.positions[at], nodes, stop)?;
            self.propagate_back();
        }
        // A principal variation of one move has not been extended with replies yet.
        if self.analyses[shown].line.len() == 1 {
            self.analyses[shown].find_line(&self.positions[shown]);
        }
        Ok(())
    }

    /// Whether [`think`](Self::think) has nothing left to do.
    pub fn is_done(&self, shown: usize) -> bool {
        self.next_search(shown).is_none()
    }

    /// The index of the position to search next, and the node budget for that search. `None` if no
    /// position needs another search.
    fn next_search(&self, shown: usize) -> Option<(usize, u64)> {
        let searches = self.analyses.iter().zip(&self.positions).enumerate().rev();
        let searches =
            searches.filter(|(_, (it, _))| !it.is_exact()).filter_map(|(at, (it, position))| {
                let step = BUDGETS.iter().position(|&nodes| nodes > it.nodes)?;
                // The comment on the last move needs the analysis of the position before that move.
                let (most, weight) = match shown.checked_sub(at) {
                    Some(0) => (SEARCHES_OF_SHOWN, WEIGHTS[0]),
                    Some(1) => (SEARCHES_OF_SHOWN, WEIGHTS[1]),
                    _ => (SEARCHES_OF_ANY, WEIGHTS[2]),
                };
                // A position gets two extra searches if the larger one is likely to solve it.
                let may_solve = Analyst::may_solve(position, BUDGETS[most + 1] / FOR_ALL_MOVES);
                // The displayed position gets one if that is likely to make its values probable.
                let may_improve = at == shown
                    && it.certainty() < Certainty::AlmostCertain
                    && Analyst::may_reach_end(position, BUDGETS[most]);
                let extra = if may_solve { 2 } else { usize::from(may_improve) };
                let is_due = step < most + extra;
                is_due.then_some((BUDGETS[step] * weight, at, BUDGETS[step]))
            });
        searches.min_by_key(|&(cost, ..)| cost).map(|(_, at, nodes)| (at, nodes))
    }

    /// Propagates values backwards from the end of the line: each played move takes its value from
    /// the analysis of the next position, where that analysis is better.
    fn propagate_back(&mut self) {
        let moves: Vec<_> = self.line.moves().collect();
        for (at, played) in moves.into_iter().enumerate().rev() {
            let (earlier, later) = self.analyses.split_at_mut(at + 1);
            earlier[at].learn_from(played, &later[0]);
        }
    }
}
