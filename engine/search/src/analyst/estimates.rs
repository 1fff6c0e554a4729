//! The [`Analyst`] methods that rank moves by a depth-limited search, which need not reach the end
//! of the game.

use reversi_rules::{Move, Position};

use super::Analyst;
use crate::evaluation::DISC;
use crate::search::{FULL_WINDOW, INFINITY};
use crate::searcher::SearchMode;

/// The outcome of one iteration of iterative deepening.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    /// The best move so far.
    pub best: Move,
    /// The nodes of this iteration and all earlier ones.
    pub nodes: u64,
    /// The value of the iteration before this one.
    pub(super) previous: i32,
}

impl Analyst {
    /// Searches by iterative deepening until the node budget runs low, and moves the best of the
    /// legal `moves` to the front. Among moves of equal value, the earlier one stays ahead.
    pub fn rank(&mut self, position: &Position, moves: &mut [Move]) {
        self.deepen(position, moves);
    }

    /// Like [`Analyst::rank`], but also returns the depth of the last completed iteration and the
    /// best move's value in discs.
    #[doc(hidden)]
    pub fn deepen(&mut self, position: &Position, moves: &mut [Move]) -> Option<(u32, f64)> {
        let latest_start = self.allowed / 5 * 3;
        self.deepen_while(position, moves, |iteration| iteration.nodes <= latest_start)
    }

    /// Like [`Analyst::deepen`], but `wants_more` decides after each iteration whether to start
    /// another.
    #[doc(hidden)]
    pub fn deepen_while(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        wants_more: impl FnMut(Iteration) -> bool,
    ) -> Option<(u32, f64)> {
        let deepest = position.empty().len() as u32;
        let (depth, value) =
            self.iterate(position, moves, deepest, SearchMode::Play, wants_more)?;
        Some((depth, in_discs(value)))
    }

    /// Runs iterations of up to `deepest` plies, and returns the last one's depth and value. The
    /// first iteration always finishes, because evaluating a leaf does not check the budget.
    pub(super) fn iterate(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        deepest: u32,
        mode: SearchMode,
        mut wants_more: impl FnMut(Iteration) -> bool,
    ) -> Option<(u32, i32)> {
        let (progress, searcher) = (self.progress(), &mut self.searchers[0]);
        let nodes_before = progress.nodes();
        let mut reply =
            |chosen| searcher.estimate(&position.play_unchecked(chosen), 0, FULL_WINDOW, mode);
        moves.sort_by_cached_key(|&chosen| reply(chosen));
        let mut last = (1, -reply(*moves.first()?)?);
        for depth in 2..=deepest {
            let Some(value) = self.search_root(position, moves, depth, mode) else { break };
            let (nodes, previous) = (progress.nodes() - nodes_before, last.1);
            last = (depth, value);
            if !wants_more(Iteration { best: moves[0], nodes, previous }) {
                break;
            }
        }
        Some(last)
    }

    /// Searches to a fixed `depth` (at least 1) with no forward pruning. Moves the best of `moves`
    /// to the front, preferring the earliest on a tie, and returns its value in discs.
    #[doc(hidden)]
    pub fn rank_at_depth(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
    ) -> Option<f32> {
        Some(self.search_root(position, moves, depth, SearchMode::Training)? as f32 / DISC as f32)
    }

    /// The position's value in discs, by a search of `depth` plies that prunes little.
    #[doc(hidden)]
    pub fn value_at_depth(&mut self, position: &Position, depth: u32) -> Option<f64> {
        let value =
            self.searchers[0].estimate(position, depth, FULL_WINDOW, SearchMode::Solving)?;
        Some(in_discs(value))
    }

    /// Runs one iteration of principal variation search at the root. Moves the best of `moves` to
    /// the front, and returns its value.
    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
        mode: SearchMode,
    ) -> Option<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let next = position.play_unchecked(moves[index]);
            let mut value = |alpha: i32, beta: i32| {
                Some(-self.searchers[0].estimate(&next, depth - 1, (-beta, -alpha), mode)?)
            };
            if index == 0 || value(best, best + 1)? > best {
                let value = value(best, INFINITY)?;
                if value > best {
                    best = value;
                    moves[..=index].rotate_right(1);
                }
            }
        }
        Some(best)
    }
}

/// A value in evaluation units, as a number of discs.
pub(super) fn in_discs(value: i32) -> f64 {
    f64::from(value) / f64::from(DISC)
}
