//! A trait object for [`Searcher`], which is generic over the board and the instruction set. It
//! lets `Analyst` hold searchers without being generic itself.

use std::sync::Arc;

use reversi_rules::generator::{self, Generator, Task};
use reversi_rules::{Cell, Goal, Position};

use crate::certainty::Certainty;
use crate::node::Node;
use crate::recent::{Gains, ValueCache};
use crate::searcher::{Alarm, BATCH, BATCH_WITH_ALARM, SearchMode, Searcher, SharedSearch};
use crate::table::TranspositionTable;

/// One thread's searcher, for any board and instruction set. A search returns `None` if it uses up
/// its node budget, or if another thread finds the answer first.
pub(crate) trait DynSearcher: Send {
    /// Runs the midgame search to `depth` plies. The value is exact for that depth if it lies
    /// inside `window`, which is (alpha, beta), and is otherwise a bound. There is no estimate if
    /// the fewest discs win, because the evaluation was learned from ordinary games.
    fn estimate(
        &mut self,
        position: &Position,
        depth: u32,
        window: (i32, i32),
        mode: SearchMode,
    ) -> Option<i32>;

    /// Runs the solver with a null window. If `certainty` is exact, the result is at least `beta`
    /// if and only if the position's true score is.
    fn bound(&mut self, position: &Position, beta: i32, certainty: Certainty) -> Option<i32>;

    /// The best placement that the solver's transposition table holds for this position, if any.
    fn best(&self, position: &Position) -> Option<Cell>;

    /// Sets the node budget: how many more nodes may be searched.
    fn allow(&mut self, nodes: u64);

    /// Makes every search stop soon after `alarm` goes off.
    fn set_alarm(&mut self, alarm: Alarm);
}

/// Makes a searcher whose thread-local transposition table takes `bytes` bytes.
pub(crate) fn new(shared: &Arc<SharedSearch>, goal: Goal, bytes: usize) -> Box<dyn DynSearcher> {
    struct NewSearcher(Arc<SharedSearch>, TranspositionTable, Goal);

    impl Task for NewSearcher {
        type Output = Box<dyn DynSearcher>;

        fn run<G: Generator>(self, rules: G) -> Box<dyn DynSearcher> {
            let regions = crate::solver::regions(G::GAME);
            Box::new(Searcher {
                rules,
                goal: self.2,
                shared: self.0,
                local_table: self.1,
                regions,
                nodes: 0,
                published: 0,
                limit: u64::MAX,
                batch: BATCH,
                alarm: None,
                mode: SearchMode::Play,
                certainty: Certainty::Exact,
                guesses: 0,
                values: ValueCache::new(),
                gains: Gains::new(),
            })
        }
    }

    generator::run(
        shared.evaluation.game,
        NewSearcher(shared.clone(), TranspositionTable::new(bytes), goal),
    )
}

impl<G: Generator> DynSearcher for Searcher<G> {
    fn estimate(
        &mut self,
        position: &Position,
        depth: u32,
        (alpha, beta): (i32, i32),
        mode: SearchMode,
    ) -> Option<i32> {
        if !self.goal.is_most() {
            return None;
        }
        let (node, passed) = root(position);
        self.mode = mode;
        let value = if position.is_over() {
            Some(self.terminal_value(node))
        } else {
            self.search(node, passed, depth, alpha, beta)
        };
        self.end_batch();
        value
    }

    fn bound(&mut self, position: &Position, beta: i32, certainty: Certainty) -> Option<i32> {
        let (node, passed) = root(position);
        (self.mode, self.certainty) = (SearchMode::Solving, certainty);
        let bound = if position.is_over() {
            Some(self.final_score(node))
        } else {
            self.solve(node, passed, beta)
        };
        self.end_batch();
        bound
    }

    fn best(&self, position: &Position) -> Option<Cell> {
        let ((node, passed), proofs) = (root(position), &self.shared.solver_table);
        Cell::new(proofs.get(proofs.key(node, passed && G::GAME.allows_free_pass()))?.best.into())
    }

    fn allow(&mut self, nodes: u64) {
        self.local_table.advance_age();
        self.limit = self.nodes.saturating_add(nodes);
    }

    fn set_alarm(&mut self, alarm: Alarm) {
        (self.alarm, self.batch) = (Some(alarm), BATCH_WITH_ALARM);
    }
}

/// Converts a position to a search node, and a flag that says whether the last move was a pass.
fn root(position: &Position) -> (Node, bool) {
    (Node::of(position), position.opponent_passed())
}
