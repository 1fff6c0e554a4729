//! The endgame solver. Every search uses a null window: it only tests whether the score is at
//! least `beta`, which is faster than finding the score.
//!
//! Each function returns a fail-soft bound, in discs. A result of `beta` or more is a lower bound
//! on the score, and a result below `beta` is an upper bound. Nodes with fewer empty cells use
//! cheaper move ordering. A bound is proven unless the searcher's `certainty` allows `selective`
//! cutoffs.

mod deep;
mod fastest_first;
mod last_cells;
mod selective;

use reversi_rules::generator::Generator;

pub(crate) use last_cells::regions;

use crate::node::Node;
use crate::searcher::Searcher;

/// Nodes with at most this many empty cells are solved by the `last_cells` module.
const LAST_CELLS: u32 = 5;
/// Nodes with at least this many empty cells are solved by the `deep` module, which orders moves
/// with the evaluation.
const DEEP_FROM: u32 = 12;

/// Lower than any possible score.
const WORST: i32 = -65;

impl<G: Generator> Searcher<G> {
    #[inline(always)]
    pub(crate) fn solve(&mut self, node: Node, passed: bool, beta: i32) -> Option<i32> {
        match node.empty::<G>().count_ones() {
            ..=LAST_CELLS => Some(self.solve_last(node, passed, beta)),
            empty if empty < DEEP_FROM => Some(self.solve_fastest_first(node, passed, beta)),
            _ => self.solve_deep(node, passed, beta),
        }
    }

    /// The score for the side to move if the game ends at this node.
    #[inline(always)]
    pub(crate) fn final_score(&self, node: Node) -> i32 {
        self.goal.lead(node.score::<G>())
    }

    /// Stability cutoff: the opponent keeps its stable discs, which puts an upper bound on the
    /// mover's score. Returns that bound if it is below `beta`.
    #[inline(always)]
    fn stability_cutoff(&self, node: Node, beta: i32) -> Option<i32> {
        // If the fewest discs win, the mover's own stable discs give the same bound.
        let node = if self.goal.is_most() { node } else { node.passed() };
        let leaves = |discs: u64| G::CELLS.count_ones() as i32 - 2 * discs.count_ones() as i32;
        // Finding stable discs is slow, so skip it when a cutoff is unlikely. This test assumes
        // that about one opponent disc for each empty cell is unstable.
        let loose = 2 * node.empty::<G>().count_ones() as i32 + 4;
        if leaves(node.opponent) + loose >= beta || node.opponent & G::CORNERS == 0 {
            return None;
        }
        Some(leaves(self.rules.stable(node.opponent, node.mover))).filter(|&ceiling| ceiling < beta)
    }

    /// Decides what passing is worth at a node whose placements have scored `best`, or that the
    /// pass must be searched.
    #[inline(always)]
    fn pass_value(
        &self,
        node: Node,
        placements: u64,
        passed: bool,
        best: i32,
        beta: i32,
    ) -> PassValue {
        if placements != 0 && (best >= beta || !G::GAME.allows_free_pass()) {
            return PassValue::Bound(WORST);
        }
        // A pass on hex is worth at most the current score, because the opponent can end the game
        // by passing too.
        let score = self.final_score(node);
        if passed || (G::GAME.allows_free_pass() && score < beta) {
            PassValue::Bound(score)
        } else {
            PassValue::NeedsSearch
        }
    }
}

enum PassValue {
    /// A bound on the value of passing, known without a search. `WORST` if the pass is illegal or
    /// cannot matter.
    Bound(i32),
    NeedsSearch,
}
