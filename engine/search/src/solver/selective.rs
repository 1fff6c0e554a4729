//! The solver's selective passes, which skip nodes whose result a shallow search can foresee.

use reversi_rules::generator::Generator;

use crate::certainty::Certainty;
use crate::evaluation::DISC;
use crate::node::{Node, score_step};
use crate::probcut::{Forecast, SOLVER, shallow_depth_for_solver};
use crate::searcher::Searcher;
use crate::table::TableEntry;

/// The margin of the first pass, in percent of the [spread](crate::probcut).
const PROBABLE_PERCENT: i32 = 130;
/// The margin of the second pass.
const ALMOST_CERTAIN_PERCENT: i32 = 280;

impl<G: Generator> Searcher<G> {
    /// The bound in a table entry, if it decides the search and is as certain as this pass needs.
    #[inline(always)]
    pub(super) fn trusted_cutoff(&mut self, known: Option<TableEntry>, beta: i32) -> Option<i32> {
        let known = known.filter(|it| it.certainty >= self.certainty as u8)?;
        let bound = known.cutoff(beta - 1, beta)?;
        self.guesses += u64::from(known.certainty != Certainty::Exact as u8);
        Some(bound)
    }

    /// The bound that `ProbCut` gives. The inner `None` means that the node must be searched.
    #[inline(always)]
    #[expect(clippy::option_option, reason = "the outer `None` means that the search is cancelled")]
    pub(super) fn probable_cutoff(
        &mut self,
        node: Node,
        passed: bool,
        beta: i32,
    ) -> Option<Option<i32>> {
        let percent = match self.certainty {
            Certainty::Exact => return Some(None),
            Certainty::AlmostCertain => ALMOST_CERTAIN_PERCENT,
            Certainty::Probable | Certainty::Estimate => PROBABLE_PERCENT,
        };
        // These are the nearest possible scores on each side of the window.
        let step = score_step(G::GAME);
        let above = beta + beta.rem_euclid(step);
        let below = above - step;
        let shallow = shallow_depth_for_solver(node.empty::<G>().count_ones());
        let (middle, margin) = (DISC * (above + below) / 2, self.margin(node, SOLVER, percent));
        let bound = match self.forecast(node, passed, shallow, middle, margin)? {
            Forecast::Above => above,
            Forecast::Below => below,
            Forecast::Unsure => return Some(None),
        };
        self.guesses += 1;
        Some(Some(bound))
    }
}
