//! One thread's search, compiled for one board and one kind of CPU, behind an interface that is not.

use std::sync::Arc;

use reversi_rules::generator::{self, Generator, Task};
use reversi_rules::{Cell, Position};

use crate::node::Node;
use crate::table::Table;
use crate::thinker::{Aim, Shared, Thinker};

/// Each method returns `None` if the nodes run out, or another thread has the answer.
pub(crate) trait Think: Send {
    /// The estimated value, exact for this depth if it lies between `alpha` and `beta`.
    fn estimate(
        &mut self,
        position: &Position,
        depth: u32,
        window: (i32, i32),
        aim: Aim,
    ) -> Option<i32>;

    /// A bound on the score that shows whether it is at least `beta`.
    fn bound(&mut self, position: &Position, beta: i32) -> Option<i32>;

    /// The placement that last proved best.
    fn best(&self, position: &Position) -> Option<Cell>;

    /// Sets how many more nodes may be searched.
    fn allow(&mut self, nodes: u64);
}

/// A thinker whose own table has this many bytes.
pub(crate) fn new(shared: &Arc<Shared>, bytes: usize) -> Box<dyn Think> {
    struct New(Arc<Shared>, Table);

    impl Task for New {
        type Output = Box<dyn Think>;

        fn run<G: Generator>(self, rules: G) -> Box<dyn Think> {
            let regions = crate::solver::regions(G::GAME);
            Box::new(Thinker {
                rules,
                shared: self.0,
                nearby: self.1,
                regions,
                nodes: 0,
                reported: 0,
                limit: u64::MAX,
                aim: Aim::Play,
            })
        }
    }

    generator::run(shared.evaluation.game, New(shared.clone(), Table::new(bytes)))
}

impl<G: Generator> Think for Thinker<G> {
    fn estimate(
        &mut self,
        position: &Position,
        depth: u32,
        (alpha, beta): (i32, i32),
        aim: Aim,
    ) -> Option<i32> {
        let (node, passed) = root(position);
        self.aim = aim;
        let value = if position.is_over() {
            Some(self.ending(node))
        } else {
            self.search(node, passed, depth, alpha, beta)
        };
        self.report();
        value
    }

    fn bound(&mut self, position: &Position, beta: i32) -> Option<i32> {
        let (node, passed) = root(position);
        self.aim = Aim::Order;
        let bound = if position.is_over() {
            Some(node.score::<G>())
        } else {
            self.solve(node, passed, beta)
        };
        self.report();
        bound
    }

    fn best(&self, position: &Position) -> Option<Cell> {
        let ((node, passed), proofs) = (root(position), &self.shared.proofs);
        Cell::new(proofs.get(proofs.key(node, passed && G::GAME.allows_free_pass()))?.best.into())
    }

    fn allow(&mut self, nodes: u64) {
        self.nearby.grow_older();
        self.limit = self.nodes.saturating_add(nodes);
    }
}

/// The node, and whether a pass would end the game.
fn root(position: &Position) -> (Node, bool) {
    (Node::of(position), position.opponent_passed())
}
