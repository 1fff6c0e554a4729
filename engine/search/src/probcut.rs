//! Buro's `ProbCut`: if a shallow search lands far enough above or below a bound, the deep search
//! will probably fall on the same side, and is skipped. Outside this crate, only the trainer uses
//! this module.
//!
//! How far is enough depends on the *spread*: the root mean square of the difference between the
//! two searches. The trainer measures it for each stage and depth, and stores it with the weights.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::Node;
use crate::searcher::Searcher;

/// A row of spreads holds each as a whole number of this fraction of a disc.
pub const SPREAD_STEPS: i32 = 16;
/// A row of spreads is indexed by the depth of the deep search. This index stands for the solver.
pub const SOLVER: u32 = 0;

/// The depth of the shallow search that predicts a search of `depth` plies.
#[must_use]
#[inline(always)]
pub const fn shallow_depth(depth: u32) -> u32 {
    // The side that moves last looks better, so a shallow search ends with the same side as the
    // deep one.
    if depth < 4 { 0 } else { depth / 4 * 2 + depth % 2 }
}

/// The depth of the shallow search that predicts the exact score with `empty` empty cells.
#[must_use]
#[inline(always)]
pub const fn shallow_depth_for_solver(empty: u32) -> u32 {
    empty.saturating_sub(10) / 2
}

/// Which side of a bound a deep search will probably fall on.
#[derive(Clone, Copy)]
pub(crate) enum Forecast {
    Above,
    Below,
    Unsure,
}

impl<G: Generator> Searcher<G> {
    /// `percent` of a node's spread for a search of `depth` plies, in evaluation units.
    #[inline(always)]
    pub(crate) fn margin(&self, node: Node, depth: u32, percent: i32) -> i32 {
        let spread = self.shared.evaluation.spreads::<G>(node)[depth as usize % 64];
        i32::from(spread) * (DISC / SPREAD_STEPS) * percent / 100
    }

    /// Tests whether a search of `shallow` plies lands at least `margin` away from `bound`. That
    /// search is made only if the node's own value is at least half of the way there.
    #[inline(always)]
    pub(crate) fn forecast(
        &mut self,
        node: Node,
        passed: bool,
        shallow: u32,
        bound: i32,
        margin: i32,
    ) -> Option<Forecast> {
        let own_value = self.evaluate(node, passed);
        if (own_value - bound).abs() < margin / 2 {
            return Some(Forecast::Unsure);
        }
        let is_above = own_value >= bound;
        let target = if is_above { bound + margin } else { bound - margin };
        let value = if shallow == 0 {
            own_value
        } else {
            self.expand(node, passed, shallow, target - 1, target)?
        };
        Some(match (is_above, value >= target) {
            (true, true) => Forecast::Above,
            (false, false) => Forecast::Below,
            _ => Forecast::Unsure,
        })
    }
}
