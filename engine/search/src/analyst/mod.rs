//! The questions that can be asked about a position.

mod estimates;
mod proofs;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use reversi_rules::Game;

pub use estimates::Valuation;

use crate::claims::Claims;
use crate::evaluation::Evaluation;
use crate::table::Table;
use crate::think::{self, Think};
use crate::thinker::Shared;

/// Searches the positions of one game, and remembers what it has found.
///
/// A score is the final margin for the side to move. On square boards the empty cells count for
/// the winner, as in published scores. On hex they do so only when moves are
/// [ranked](Analyst::rank), so that a game lost early weighs as a rout. A method returns `None` when the nodes that were
/// [allowed](Analyst::allow) run out; at first there is no limit.
pub struct Analyst {
    shared: Arc<Shared>,
    /// One for each thread.
    thinkers: Vec<Box<dyn Think>>,
    /// The nodes that were last allowed.
    allowed: u64,
}

/// A view of an analyst's work, from any thread.
#[derive(Clone)]
pub struct Progress(Arc<Shared>);

impl Progress {
    /// The nodes searched so far.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }
}

impl Analyst {
    /// An analyst for searches of some milliseconds, on the caller's thread.
    #[must_use]
    pub fn new(game: Game) -> Self {
        Self::with_resources(game, 1 << 20, 1)
    }

    /// An analyst with tables of this many bytes, which solves on this many threads. With more
    /// than one, the count of nodes varies from run to run, but no score does.
    #[must_use]
    pub fn with_resources(game: Game, bytes: usize, threads: usize) -> Self {
        Self::with_evaluation(Arc::new(Evaluation::trained(game)), bytes, threads)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_evaluation(evaluation: Arc<Evaluation>, bytes: usize, threads: usize) -> Self {
        let threads = threads.max(1);
        // The two smaller tables are meant to stay in the CPU's cache.
        let for_each_thread = (bytes / 4 / threads).min(128 << 10);
        let for_estimates = (bytes / 2).min((1 << 20).max(bytes / 64));
        let shared = Arc::new(Shared {
            evaluation,
            estimates: Table::new(for_estimates),
            proofs: Table::new(bytes - for_estimates - threads * for_each_thread),
            claims: (threads > 1).then(Claims::new),
            done: false.into(),
            nodes: 0.into(),
        });
        Self {
            thinkers: (0..threads).map(|_| think::new(&shared, for_each_thread)).collect(),
            shared,
            allowed: u64::MAX,
        }
    }

    /// Allows this many more nodes on each thread, in place of what was left.
    pub fn allow(&mut self, nodes: u64) {
        self.allowed = nodes;
        self.shared.estimates.grow_older();
        self.shared.proofs.grow_older();
        self.thinkers.iter_mut().for_each(|thinker| thinker.allow(nodes));
    }

    /// A count of the nodes searched, which follows the work.
    #[must_use]
    pub fn progress(&self) -> Progress {
        Progress(self.shared.clone())
    }
}

impl fmt::Debug for Analyst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyst").field("threads", &self.thinkers.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Progress").field(&self.nodes()).finish()
    }
}
