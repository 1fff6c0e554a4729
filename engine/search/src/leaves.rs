//! The last ply of the midgame search, where most of its time goes.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::{Node, cells};
use crate::search::INFINITY;
use crate::searcher::Searcher;

/// The number of entries in a [`ValueCache`], as a power of two.
const CACHE_BITS: u32 = 12;
/// Each new gain moves a running mean by this power of one half of the way.
const GAIN_SHIFT: u32 = 4;
/// A lower gain counts as this one, so that a single disaster does not bury a cell.
const WORST_GAIN: i32 = -30 * DISC;
/// A placement is skipped if its usual gain falls short by this many pruning margins.
const FUTILE_MARGINS: i32 = 5;

/// The values of recently evaluated nodes. A search evaluates many nodes again: to order them, to
/// prune them, and in its next iteration.
pub(crate) struct ValueCache(Box<[u64; 1 << CACHE_BITS]>);

impl ValueCache {
    pub(crate) fn new() -> Self {
        Self(vec![0; 1 << CACHE_BITS].try_into().expect("the length is right"))
    }

    /// A node's slot, and the check bits that the slot holds above the node's 16-bit value.
    #[inline(always)]
    fn slot(&mut self, node: Node) -> (&mut u64, u64) {
        let [first, second] = node.hashes(false);
        let hash = first ^ second;
        (&mut self.0[hash as usize % (1 << CACHE_BITS)], hash >> 16)
    }
}

/// For each side and cell, a running mean of what a placement there has lately added to the value.
/// This is a form of the history heuristic.
pub(crate) struct Gains([[i16; 64]; 2]);

impl Gains {
    pub(crate) const fn new() -> Self {
        Self([[0; 64]; 2])
    }

    /// The gains of the side to move, which is told by the parity of the number of discs.
    #[inline(always)]
    pub(crate) fn of(&mut self, node: Node) -> &mut [i16; 64] {
        &mut self.0[(node.mover | node.opponent).count_ones() as usize % 2]
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, node: Node, cell: usize, gain: i32) {
        let mean = &mut self.of(node)[cell % 64];
        *mean += ((gain - i32::from(*mean)) >> GAIN_SHIFT) as i16;
    }

    /// The one of `placements` with the highest gain, and that gain.
    #[inline(always)]
    fn best(&mut self, node: Node, placements: u64) -> (usize, i32) {
        let (gains, mut best) = (self.of(node), i32::MIN);
        for cell in cells(placements) {
            best = best.max(i32::from(gains[cell % 64]) << 6 | cell as i32);
        }
        (best as usize % 64, best >> 6)
    }
}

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
