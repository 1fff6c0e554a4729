//! The totals of the search depths and node counts that a bot has reported with its moves.

use reversi_strategy::Thinking;
use serde::{Deserialize, Serialize};

/// What a bot has reported of its searches, in one game or in many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    #[serde(default, skip_serializing_if = "Reports::is_empty")]
    depth: Reports,
    #[serde(default, skip_serializing_if = "Reports::is_empty")]
    nodes: Reports,
}

/// The sum of one figure, and the number of moves with which the figure was reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Reports(u64, u64);

impl Effort {
    /// Adds what the bot has reported with one move.
    #[inline]
    pub(crate) fn add(&mut self, thinking: &Thinking) {
        if let Some(depth) = thinking.depth {
            self.depth.merge(Reports(depth.into(), 1));
        }
        if let Some(nodes) = thinking.nodes {
            self.nodes.merge(Reports(nodes, 1));
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.depth.merge(other.depth);
        self.nodes.merge(other.nodes);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.depth.is_empty() && self.nodes.is_empty()
    }

    pub(crate) fn mean_depth(&self) -> Option<f64> {
        self.depth.mean()
    }

    pub(crate) fn mean_nodes(&self) -> Option<f64> {
        self.nodes.mean()
    }
}

impl Reports {
    /// A bot may report any number, so the sums must not overflow.
    #[inline]
    fn merge(&mut self, Self(sum, moves): Self) {
        *self = Self(self.0.saturating_add(sum), self.1.saturating_add(moves));
    }

    fn is_empty(&self) -> bool {
        self.1 == 0
    }

    fn mean(self) -> Option<f64> {
        let Self(sum, moves) = self;
        (moves > 0).then(|| sum as f64 / moves as f64)
    }
}
