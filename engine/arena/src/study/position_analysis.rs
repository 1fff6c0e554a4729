//! Evaluates every legal move of one position, with searches that can be deepened later.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use reversi_rules::{Move, Position};
use reversi_search::{Analyst, Certainty, Valuation};

use crate::error::Result;
use crate::judge::check_cancelled;

/// The most nodes that are searched between two checks for cancellation: about a second's work.
const SLICE: u64 = 16_000_000;
/// The length, in moves, of a best line of play that is estimated rather than proven.
const ESTIMATED_LINE: usize = 8;

/// A move and its evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveEval {
    /// The move.
    pub chosen: Move,
    /// The expected final disc margin of the side that makes the move. The margin is rounded to a
    /// whole number, so that the differences and totals that users see add up.
    pub discs: i32,
    /// How far `discs` can be trusted.
    pub certainty: Certainty,
}

impl MoveEval {
    pub(super) fn rounded(valuation: Valuation) -> Self {
        let Valuation { chosen, discs, certainty, .. } = valuation;
        Self { chosen, discs: discs.round() as i32, certainty }
    }

    /// Whether `discs` is proven.
    pub fn is_exact(self) -> bool {
        self.certainty == Certainty::Exact
    }
}

/// The evaluations of all legal moves in one position.
#[derive(Clone, Debug, Default)]
pub struct PositionAnalysis {
    /// The node budget of the latest search of the position, or 0 if the position was never
    /// searched.
    pub nodes: u64,
    /// The evaluation of each legal move, best move first.
    pub values: Vec<MoveEval>,
    /// The principal variation: the best move, followed by the best replies as far as they are
    /// known.
    pub line: Vec<Move>,
}

impl PositionAnalysis {
    /// Whether the value of every move is proven, so that more search would change nothing.
    pub fn is_exact(&self) -> bool {
        self.certainty() == Certainty::Exact
    }

    /// The certainty of the least certain move's value.
    pub fn certainty(&self) -> Certainty {
        let least = self.values.iter().map(|value| value.certainty).min();
        if self.nodes == 0 { Certainty::Estimate } else { least.unwrap_or(Certainty::Exact) }
    }

    /// The evaluation of the move `chosen`. `None` if the move is illegal or not yet evaluated.
    pub fn of(&self, chosen: Move) -> Option<MoveEval> {
        self.values.iter().copied().find(|value| value.chosen == chosen)
    }

    /// Evaluates the moves again, with a budget of about `nodes` nodes. No value gets less certain.
    pub fn deepen(&mut self, position: &Position, nodes: u64, stop: &AtomicBool) -> Result<()> {
        check_cancelled(stop)?;
        let bytes = nodes.clamp(1 << 20, 64 << 20).next_power_of_two() as usize;
        let mut analyst = Analyst::with_resources(position.game(), bytes, 1);
        if self.nodes < SLICE {
            let found = analyst.moves(position, nodes.min(SLICE)).into_iter().map(|it| {
                let known = self.of(it.chosen).filter(|known| known.certainty > it.certainty);
                known.unwrap_or(MoveEval::rounded(it))
            });
            self.values = found.collect();
        }
        let slices = nodes.saturating_sub(1) / SLICE;
        if Analyst::may_reach_end(position, slices * SLICE) {
            for _ in 0..slices {
                check_cancelled(stop)?;
                self.refine(&mut analyst, position);
            }
        }
        self.nodes = nodes;
        self.line.clear();
        self.sort();
        Ok(())
    }

    /// Spends up to `SLICE` nodes on making the values more certain, best move first. If the nodes
    /// run out in the middle of a solve, the transposition table keeps most of that work for the
    /// next call.
    fn refine(&mut self, analyst: &mut Analyst, position: &Position) {
        let known = |it: &MoveEval| Valuation::new(it.chosen, it.discs.into(), it.certainty);
        let mut valuations: Vec<_> = self.values.iter().map(known).collect();
        analyst.allow(SLICE);
        analyst.refine(position, &mut valuations);
        self.values = valuations.into_iter().map(MoveEval::rounded).collect();
    }

    /// Extends `line` from the best move with the best replies. The line reaches the end of the
    /// game if the solver can prove it quickly.
    pub fn find_line(&mut self, position: &Position) {
        let Some(best) = self.values.first() else { return };
        let (mut position, nodes) = (position.play_unchecked(best.chosen), self.nodes.min(SLICE));
        let mut analyst = Analyst::with_resources(position.game(), 16 << 20, 1);
        analyst.allow(4 * nodes);
        let proven = best.is_exact().then(|| analyst.best_line(&position, -best.discs)).flatten();
        self.line = vec![best.chosen];
        self.line.extend(proven.iter().flatten());
        while proven.is_none() && self.line.len() < ESTIMATED_LINE && !position.is_over() {
            let reply = analyst.moves(&position, nodes / 16)[0].chosen;
            self.line.push(reply);
            position = position.play_unchecked(reply);
        }
    }

    /// Updates the value of the move `played` from `next`, the analysis of the position after that
    /// move. Does so only if `next` is more certain, or is an estimate from at least as many nodes.
    pub(super) fn learn_from(&mut self, played: Move, next: &Self) {
        let (Some(reply), certainty) = (next.values.first(), next.certainty()) else { return };
        let is_deeper = next.nodes >= self.nodes;
        if let Some(value) = self.values.iter_mut().find(|it| it.chosen == played)
            && (certainty > value.certainty
                || (is_deeper && value.certainty == Certainty::Estimate))
        {
            *value = MoveEval { chosen: played, discs: -reply.discs, certainty };
            self.sort();
        }
    }

    /// Sorts the moves best first, with the more certain of two equal values first. Resets `line`
    /// if the best move has changed.
    fn sort(&mut self) {
        self.values.sort_by_key(|value| Reverse((value.discs, value.certainty)));
        let best = self.values.first().map(|value| value.chosen);
        if self.line.first() != best.as_ref() {
            self.line = Vec::from_iter(best);
        }
    }
}
