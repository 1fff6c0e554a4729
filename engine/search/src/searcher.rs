//! The state of a search: the part that each thread owns, and the part that all threads share. The
//! algorithms are in the `search` and `solver` modules.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use reversi_rules::Goal;
use reversi_rules::generator::Generator;

use crate::certainty::Certainty;
use crate::claims::Claims;
use crate::evaluation::Evaluation;
use crate::recent::{Gains, ValueCache};
use crate::table::TranspositionTable;

/// How many nodes a thread searches between two updates of the shared node count.
pub(crate) const BATCH: u64 = 1 << 18;
/// The same with an [`Alarm`], which is asked after each batch. Such a batch takes under a
/// millisecond.
pub(crate) const BATCH_WITH_ALARM: u64 = 1 << 11;

/// A function that says whether the time for a search is up.
pub(crate) type Alarm = Arc<dyn Fn() -> bool + Send + Sync>;

/// The state that all search threads of one `Analyst` share.
pub(crate) struct SharedSearch {
    pub(crate) evaluation: Arc<Evaluation>,
    /// The transposition table of the depth-limited midgame search.
    pub(crate) search_table: TranspositionTable,
    /// The transposition table of the solver. Each entry says how certain its bounds are.
    pub(crate) solver_table: TranspositionTable,
    /// The nodes that threads are currently solving. `None` if there is only one thread.
    pub(crate) claims: Option<Claims>,
    /// Set when one thread has found the answer, which tells the other threads to stop.
    pub(crate) done: AtomicBool,
    /// The number of nodes that all threads have searched. Threads add to the count in batches, so
    /// it lags slightly.
    pub(crate) nodes: AtomicU64,
}

/// The purpose of a search, which determines how much it prunes and how it scores a finished game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SearchMode {
    /// Choosing a move to play. Moves that a shallower search finds hopeless are pruned. Empty
    /// cells count for the winner even on hex; otherwise ending the game with a narrow loss would
    /// look better than playing on.
    Play,
    /// Estimating a score to show to the user. Prunes as much as `Play`.
    Display,
    /// Ordering or pruning the solver's moves. Prunes less than `Play`, because a wrong value costs
    /// the solver more than the pruning saves.
    Solving,
    /// Computing a value with no forward pruning, as training needs.
    Training,
}

/// One thread's search state, compiled for one board and one instruction set.
pub(crate) struct Searcher<G> {
    pub(crate) rules: G,
    /// The goal by which the solver scores a finished game.
    pub(crate) goal: Goal,
    pub(crate) shared: Arc<SharedSearch>,
    /// This thread's own small transposition table, which fits in the CPU cache. It holds the
    /// solver's nodes near the end of the game, which are quicker to solve again than to fetch from
    /// main memory.
    pub(crate) local_table: TranspositionTable,
    /// For each cell, a bitboard of its parity region: the cells that have the same nearest corner.
    pub(crate) regions: &'static [u64; 64],
    pub(crate) nodes: u64,
    /// The part of `nodes` that has already been added to the shared node count.
    pub(crate) published: u64,
    /// The value of `nodes` at which the search is cancelled.
    pub(crate) limit: u64,
    pub(crate) batch: u64,
    pub(crate) alarm: Option<Alarm>,
    pub(crate) mode: SearchMode,
    /// The certainty that the solver must reach.
    pub(crate) certainty: Certainty,
    /// The number of times that the solver has relied on something unproven.
    pub(crate) guesses: u64,
    pub(crate) values: ValueCache,
    pub(crate) gains: Gains,
}

impl<G: Generator> Searcher<G> {
    /// Returns `None` if the search must stop, because the node budget is used up, the time is up,
    /// or another thread has found the answer.
    #[inline(always)]
    pub(crate) fn check_cancelled(&mut self) -> Option<()> {
        if self.nodes - self.published > self.batch {
            self.end_batch();
        }
        (self.nodes < self.limit && !self.shared.done.load(Relaxed)).then_some(())
    }

    /// Adds the latest nodes to the shared count, and takes the node budget away if the time is up.
    pub(crate) fn end_batch(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.published, Relaxed);
        self.published = self.nodes;
        if self.alarm.as_ref().is_some_and(|is_up| is_up()) {
            self.limit = 0;
        }
    }
}
