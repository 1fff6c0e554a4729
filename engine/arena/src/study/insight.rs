//! What is known of one position's moves.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use reversi_rules::{Move, Position};
use reversi_search::Analyst;

use crate::error::Result;
use crate::judge::go_on;

/// The most nodes between two looks at whether to stop: about a second.
const SLICE: u64 = 16_000_000;
/// The moves of a best line that is only estimated.
const ESTIMATED_LINE: usize = 8;

/// What a move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// The move.
    pub chosen: Move,
    /// The mover's final margin. It is whole, so that all that is said of it adds up.
    pub discs: i32,
    /// Whether that is proven.
    pub exact: bool,
}

/// The values of a position's moves.
#[derive(Clone, Debug, Default)]
pub struct Insight {
    /// The search behind them; 0 if there has been none.
    pub nodes: u64,
    /// Best first.
    pub values: Vec<Value>,
    /// The best move, and as many of the replies as are known.
    pub line: Vec<Move>,
}

impl Insight {
    /// Whether nothing is left to find out.
    pub fn is_exact(&self) -> bool {
        self.nodes > 0 && self.values.iter().all(|value| value.exact)
    }

    /// The value of a legal move.
    pub fn of(&self, chosen: Move) -> Option<Value> {
        self.values.iter().copied().find(|value| value.chosen == chosen)
    }

    /// Searches with about this many nodes. What was proven stays.
    pub fn deepen(&mut self, position: &Position, nodes: u64, stop: &AtomicBool) -> Result<()> {
        go_on(stop)?;
        let bytes = nodes.clamp(1 << 20, 64 << 20).next_power_of_two() as usize;
        let mut analyst = Analyst::with_resources(position.game(), bytes, 1);
        if self.nodes < SLICE {
            let found = analyst.moves(position, nodes.min(SLICE)).into_iter().map(|it| {
                let value =
                    Value { chosen: it.chosen, discs: it.discs.round() as i32, exact: it.exact };
                self.of(it.chosen).filter(|known| known.exact).unwrap_or(value)
            });
            self.values = found.collect();
        }
        self.prove(&mut analyst, position, nodes.saturating_sub(1) / SLICE, stop)?;
        self.nodes = nodes;
        self.line.clear();
        self.sort();
        Ok(())
    }

    /// Solves the moves that are still estimates, best first, in so many slices of work.
    fn prove(
        &mut self,
        analyst: &mut Analyst,
        position: &Position,
        slices: u64,
        stop: &AtomicBool,
    ) -> Result<()> {
        if !Analyst::may_solve(position, slices * SLICE) {
            return Ok(());
        }
        for _ in 0..slices {
            go_on(stop)?;
            // The analyst's table keeps most of what an unfinished slice has found.
            analyst.allow(SLICE);
            for value in self.values.iter_mut().filter(|value| !value.exact) {
                let Some(score) = analyst.solve(&position.play_unchecked(value.chosen)) else {
                    break;
                };
                (value.discs, value.exact) = (-score, true);
            }
        }
        Ok(())
    }

    /// Follows the best move with the best replies: to the game's end, if that is soon proven.
    pub fn find_line(&mut self, position: &Position) {
        let Some(best) = self.values.first() else { return };
        let (mut position, nodes) = (position.play_unchecked(best.chosen), self.nodes.min(SLICE));
        let mut analyst = Analyst::with_resources(position.game(), 16 << 20, 1);
        analyst.allow(4 * nodes);
        let proven = best.exact.then(|| analyst.best_line(&position, -best.discs)).flatten();
        self.line = vec![best.chosen];
        self.line.extend(proven.iter().flatten());
        while proven.is_none() && self.line.len() < ESTIMATED_LINE && !position.is_over() {
            let reply = analyst.moves(&position, nodes / 16)[0].chosen;
            self.line.push(reply);
            position = position.play_unchecked(reply);
        }
    }

    /// Takes the value of the move that was played from the position after it, if more is known there.
    pub(super) fn learn_from(&mut self, played: Move, next: &Self) {
        let (Some(reply), exact) = (next.values.first(), next.is_exact()) else { return };
        let is_better_known = exact || next.nodes >= self.nodes;
        if let Some(value) = self.values.iter_mut().find(|it| it.chosen == played && !it.exact)
            && is_better_known
        {
            *value = Value { chosen: played, discs: -reply.discs, exact };
            self.sort();
        }
    }

    /// Of equal moves, a proven one comes first.
    fn sort(&mut self) {
        self.values.sort_by_key(|value| Reverse((value.discs, value.exact)));
        let best = self.values.first().map(|value| value.chosen);
        if self.line.first() != best.as_ref() {
            self.line = Vec::from_iter(best);
        }
    }
}
