//! What a thread remembers of its latest evaluations.

use crate::node::{Node, cells};

/// The number of entries in a [`ValueCache`], as a power of two.
const CACHE_BITS: u32 = 12;
/// Each new gain moves a running mean by this power of one half of the way.
const GAIN_SHIFT: u32 = 4;

/// The values of recently evaluated nodes. A search evaluates many nodes again: to order them, to
/// prune them, and in its next iteration.
pub(crate) struct ValueCache(Box<[u64; 1 << CACHE_BITS]>);

impl ValueCache {
    pub(crate) fn new() -> Self {
        Self(vec![0; 1 << CACHE_BITS].try_into().expect("the length is right"))
    }

    /// A node's slot, and the check bits that the slot holds above the node's 16-bit value.
    #[inline(always)]
    pub(crate) fn slot(&mut self, node: Node) -> (&mut u64, u64) {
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
    pub(crate) fn best(&mut self, node: Node, placements: u64) -> (usize, i32) {
        let (gains, mut best) = (self.of(node), i32::MIN);
        for cell in cells(placements) {
            best = best.max(i32::from(gains[cell % 64]) << 6 | cell as i32);
        }
        (best as usize % 64, best >> 6)
    }
}
