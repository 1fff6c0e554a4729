//! The last ply of the midgame search, where most of its time goes.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::Node;
use crate::search::INFINITY;
use crate::searcher::Searcher;

/// A lower gain counts as this one, so that a single disaster does not bury a cell.
const WORST_GAIN: i32 = -30 * DISC;
/// A placement is skipped if its usual gain falls short by this many pruning margins.
const FUTILE_MARGINS: i32 = 5;

impl<G: Generator> Searcher<G> {
    /// The evaluation's value of a node.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, node: Node, passed: bool) -> i32 {
        let (&mut slot, check) = self.values.slot(node);
        if slot >> 16 == check && !passed {
            return (slot as i16).into();
        }
        compiled!(self.rules, {
            let placements = [node.placements(self.rules), node.passed().placements(self.rules)];
            if passed || placements[0] == 0 {
                let score = self.terminal_value(node);
                return self.shared.evaluation.value_at_pass::<G>(node, placements, passed, score);
            }
            let value = self.shared.evaluation.value::<G>(node, placements);
            *self.values.slot(node).0 = check << 16 | u64::from(value as u16);
            value
        })
    }

    /// Searches a frontier node, one ply above the leaves.
    #[inline(always)]
    pub(crate) fn frontier(&mut self, node: Node, passed: bool, alpha: i32, beta: i32) -> i32 {
        compiled!(self.rules, {
            let (own_value, may_prune) = (self.evaluate(node, passed), self.may_prune(alpha, beta));
            let margin = self.pruning_margin(node, 1);
            if may_prune && own_value - margin >= beta {
                return own_value - margin;
            }
            if may_prune && own_value + margin < beta {
                return own_value + margin;
            }

            let placements = node.placements(self.rules);
            let (mut best, mut rest) = (-INFINITY, placements);
            while rest != 0 {
                let (cell, gain) = self.gains.best(node, rest);
                // Futility pruning: the remaining placements have lately gained far too little.
                let hope = own_value + gain + FUTILE_MARGINS * margin;
                if may_prune && hope < beta && rest != placements {
                    best = best.max(hope);
                    break;
                }
                rest ^= 1 << cell;
                self.nodes += 1;
                let value = -self.evaluate(node.after(self.rules, cell), false);
                self.gains.record(node, cell, (value - own_value).max(WORST_GAIN));
                best = best.max(value);
                if best >= beta {
                    return best;
                }
            }
            if placements == 0 || G::GAME.allows_free_pass() {
                let score = self.terminal_value(node);
                if placements == 0 || score > best {
                    best =
                        best.max(if passed { score } else { -self.evaluate(node.passed(), true) });
                }
            }
            best
        })
    }
}
