//! The [`Analyst`] methods that rank moves by a depth-limited search, which need not reach the end
//! of the game.

use std::cmp::Ordering;

use reversi_rules::{Move, Position};

use super::Analyst;
use crate::evaluation::DISC;
use crate::search::{FULL_WINDOW, INFINITY};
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
    /// Whether `discs` is proven by the solver, rather than estimated.
    pub exact: bool,
}

/// The outcome of one iteration of iterative deepening.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    /// The best move so far.
    pub best: Move,
    /// The nodes of this iteration and all earlier ones.
    pub nodes: u64,
}

impl Analyst {
    /// Values every legal move with a budget of about `nodes` nodes, and returns the best move
    /// first.
    pub fn moves(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let tries_proof = Self::may_solve(position, nodes);
        let mut all = self.estimates(position, if tries_proof { nodes / 4 } else { nodes });
        if tries_proof {
            self.allow(nodes);
            for it in &mut all {
                let Some(proven) = self.proven(position, *it) else { break };
                *it = proven;
            }
            all.sort_by(best_first);
        }
        // A move that ends the game gets its exact score. The list is not sorted again, so a move
        // that loses at once stays ranked last even if it loses narrowly.
        for it in all.iter_mut().filter(|it| position.play_unchecked(it.chosen).is_over()) {
            *it = self.proven(position, *it).unwrap_or(*it);
        }
        all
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
                Some(Valuation { chosen, discs: f64::from(value) / f64::from(DISC), exact: false })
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

    fn proven(&mut self, position: &Position, guess: Valuation) -> Option<Valuation> {
        let score = -self.mtdf(&position.play_unchecked(guess.chosen), -guess.discs as i32)?;
        Some(Valuation { discs: score.into(), exact: true, ..guess })
    }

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
        mut wants_more: impl FnMut(Iteration) -> bool,
    ) -> Option<(u32, f64)> {
        let searcher = &mut self.searchers[0];
        moves.sort_by_cached_key(|&chosen| {
            searcher.estimate(&position.play_unchecked(chosen), 0, FULL_WINDOW, SearchMode::Play)
        });
        let (progress, mut last) = (self.progress(), None);
        let nodes_before = progress.nodes();
        for depth in 2..=position.empty().len() as u32 {
            let Some(value) = self.search_root(position, moves, depth, SearchMode::Play) else {
                break;
            };
            last = Some((depth, f64::from(value) / f64::from(DISC)));
            if !wants_more(Iteration { best: moves[0], nodes: progress.nodes() - nodes_before }) {
                break;
            }
        }
        last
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

fn best_first(a: &Valuation, b: &Valuation) -> Ordering {
    b.discs.total_cmp(&a.discs)
}
