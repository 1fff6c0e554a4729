//! The state of one thread's search, which `search` and `solver` work on.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use reversi_rules::generator::Generator;

use crate::claims::Claims;
use crate::evaluation::Evaluation;
use crate::table::Table;

/// What the threads of one analysis share.
pub(crate) struct Shared {
    pub(crate) evaluation: Arc<Evaluation>,
    /// The search's bounds, by depth.
    pub(crate) estimates: Table,
    /// The solver's, which are certain.
    pub(crate) proofs: Table,
    /// The nodes that some thread is solving, if there are several threads.
    pub(crate) claims: Option<Claims>,
    /// Set when one thread has the answer.
    pub(crate) done: AtomicBool,
    /// The nodes of all threads, a little behind.
    pub(crate) nodes: AtomicU64,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A good move. It skips what a shallower search finds hopeless. The empty cells count for the
    /// winner even on hex, where giving up by a disc or two would look better than playing on.
    Play,
    /// The score, to show. It skips as much as for `Play`.
    Show,
    /// The order of the solver's moves, where a mistake costs more than any search. It skips less.
    Order,
    /// The score over every line, to learn from.
    Learn,
}

pub(crate) struct Thinker<G> {
    pub(crate) rules: G,
    pub(crate) shared: Arc<Shared>,
    /// The solver's bounds for nodes that are cheaper to solve again than to fetch from main memory.
    pub(crate) nearby: Table,
    /// For each cell, those of its corner of the board.
    pub(crate) regions: &'static [u64; 64],
    pub(crate) nodes: u64,
    pub(crate) reported: u64,
    pub(crate) limit: u64,
    pub(crate) aim: Aim,
}

impl<G: Generator> Thinker<G> {
    /// `None` if it is time to stop.
    #[inline(always)]
    pub(crate) fn go_on(&mut self) -> Option<()> {
        if self.nodes - self.reported > 1 << 18 {
            self.report();
        }
        (self.nodes < self.limit && !self.shared.done.load(Relaxed)).then_some(())
    }

    pub(crate) fn report(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
    }
}
