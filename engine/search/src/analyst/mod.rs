//! [`Analyst`], the crate's public interface for searching and solving positions.

mod estimates;
mod proofs;
mod valuations;
mod verdicts;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use reversi_rules::{Game, Goal};

pub use estimates::Iteration;
pub use valuations::Valuation;
pub use verdicts::Verdict;

use crate::claims::Claims;
use crate::data;
use crate::dispatch::{self, DynSearcher};
use crate::evaluation::Evaluation;
use crate::searcher::{Alarm, SharedSearch};
use crate::table::TranspositionTable;

/// Searches and solves positions of one game. Results are cached between calls in transposition
/// tables.
///
/// A score is the final disc difference for the side to move. On square boards the empty cells
/// count for the winner, as they do in published scores. On hex they count for the winner only when
/// moves are [ranked](Analyst::rank), so that losing early is treated as a heavy loss.
///
/// A method returns `None` if it uses up the node budget set by [`Analyst::allow`]. A new analyst
/// has no limit.
pub struct Analyst {
    shared: Arc<SharedSearch>,
    goal: Goal,
    /// One searcher for each thread.
    searchers: Vec<Box<dyn DynSearcher>>,
    /// The node budget that was last passed to [`Analyst::allow`].
    allowed: u64,
}

/// A handle through which any thread can read how many nodes an [`Analyst`] has searched.
#[derive(Clone)]
pub struct Progress(Arc<SharedSearch>);

impl Progress {
    /// The number of nodes searched so far.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }
}

impl Analyst {
    /// Makes a single-threaded analyst with small tables, suitable for searches of a few
    /// milliseconds.
    #[must_use]
    pub fn new(game: Game) -> Self {
        Self::with_resources(game, 1 << 20, 1)
    }

    /// Makes an analyst whose transposition tables take `bytes` bytes in total, and whose solver
    /// uses `threads` threads. With several threads, node counts vary from run to run, but exact
    /// scores do not.
    #[must_use]
    pub fn with_resources(game: Game, bytes: usize, threads: usize) -> Self {
        Self::with_goal(game, Goal::Most, bytes, threads)
    }

    /// As [`Analyst::with_resources`], for games with this `goal`.
    ///
    /// Under [`Goal::Fewest`], every finished game has the opposite of its ordinary score, so a
    /// positive score is still a win. The analyst then only solves positions, and makes no
    /// estimates.
    #[must_use]
    pub fn with_goal(game: Game, goal: Goal, bytes: usize, threads: usize) -> Self {
        Self::build(
            Arc::new(Evaluation::borrowing(game, data::weights(game))),
            goal,
            bytes,
            threads,
        )
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_evaluation(evaluation: Arc<Evaluation>, bytes: usize, threads: usize) -> Self {
        Self::build(evaluation, Goal::Most, bytes, threads)
    }

    fn build(evaluation: Arc<Evaluation>, goal: Goal, bytes: usize, threads: usize) -> Self {
        let threads = threads.max(1);
        // The thread-local tables and the midgame search's table are kept small, so that they stay
        // in the CPU cache. The solver's shared table gets the remaining memory.
        let local_bytes = (bytes / 4 / threads).min(256 << 10);
        let search_bytes = (bytes / 2).min((1 << 20).max(bytes / 64));
        let shared = Arc::new(SharedSearch {
            evaluation,
            search_table: TranspositionTable::new(search_bytes),
            solver_table: TranspositionTable::new(bytes - search_bytes - threads * local_bytes),
            claims: (threads > 1).then(Claims::new),
            done: false.into(),
            nodes: 0.into(),
        });
        Self {
            searchers: (0..threads).map(|_| dispatch::new(&shared, goal, local_bytes)).collect(),
            shared,
            goal,
            allowed: u64::MAX,
        }
    }

    /// The goal by which this analyst scores a finished game.
    #[must_use]
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// Sets the node budget: each thread may search `nodes` more nodes. Any unused budget is
    /// discarded.
    pub fn allow(&mut self, nodes: u64) {
        self.allowed = nodes;
        self.shared.search_table.advance_age();
        self.shared.solver_table.advance_age();
        self.searchers.iter_mut().for_each(|searcher| searcher.allow(nodes));
    }

    /// Makes every later search stop soon after `is_time_up` returns true, as if the node budget
    /// were used up. The function is called every few thousand nodes.
    #[doc(hidden)]
    pub fn stop_when(&mut self, is_time_up: impl Fn() -> bool + Send + Sync + 'static) {
        let alarm: Alarm = Arc::new(is_time_up);
        self.searchers.iter_mut().for_each(|searcher| searcher.set_alarm(alarm.clone()));
    }

    /// Returns a handle to this analyst's node count, which keeps updating during a search.
    #[must_use]
    pub fn progress(&self) -> Progress {
        Progress(self.shared.clone())
    }
}

impl fmt::Debug for Analyst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyst").field("threads", &self.searchers.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Progress").field(&self.nodes()).finish()
    }
}
