//! The learned evaluation: a sum of weights, which estimates the final margin. The trainer is the
//! only user outside this crate.

mod layout;

use std::borrow::Cow;

use reversi_rules::generator::{self, Generator, Task};
use reversi_rules::{Game, Position};

pub use layout::Layout;

use crate::data;
use crate::node::Node;

/// The value of one disc.
pub const DISC: i32 = 128;

/// A board's weights: for each stage, a little-endian `i16` for each index of its [`Layout`].
pub struct Evaluation {
    pub(crate) game: Game,
    layout: &'static Layout,
    weights: Cow<'static, [[u8; 2]]>,
}

impl Evaluation {
    /// The weights that `reversi-train` made.
    pub(crate) fn trained(game: Game) -> Self {
        Self { game, layout: Layout::of(game), weights: data::weights(game).as_chunks().0.into() }
    }

    /// Other weights.
    #[must_use]
    pub fn new(game: Game, weights: Vec<[u8; 2]>) -> Self {
        Self { game, layout: Layout::of(game), weights: weights.into() }
    }

    /// The value of a node for its side to move, which may have no placement, and gets `score` if
    /// the game ends there.
    #[inline(always)]
    pub(crate) fn value<G: Generator>(
        &self,
        rules: G,
        node: Node,
        passed: bool,
        score: i32,
    ) -> i32 {
        let (placements, replies) = (node.placements(rules), node.passed().placements(rules));
        let can_end = G::GAME.allows_free_pass();
        match (placements, replies) {
            (0, _) if replies == 0 || passed => score,
            (0, _) if can_end => score.min(-self.sum(rules, node.passed(), [replies, 0])),
            (0, _) => -self.sum(rules, node.passed(), [replies, 0]),
            _ if passed && can_end => score.max(self.sum(rules, node, [placements, replies])),
            _ => self.sum(rules, node, [placements, replies]),
        }
    }

    #[inline(always)]
    fn sum<G: Generator>(&self, rules: G, node: Node, placements: [u64; 2]) -> i32 {
        compiled!(rules, {
            let stage = self.layout.stage(node.empty::<G>().count_ones() as usize);
            let weights = &self.weights[stage * self.layout.size()..];
            let mut sum = 0;
            self.layout.visit(rules, node, placements, |index| {
                sum += i32::from(i16::from_le_bytes(weights[index]));
            });
            let most = DISC * (G::CELLS.count_ones() as i32 - 1);
            sum.clamp(-most, most)
        })
    }
}

/// Replaces `indices` with those of the weights that a position uses.
pub fn features(position: &Position, indices: &mut Vec<usize>) {
    struct Features<'a>(Node, &'a mut Vec<usize>);

    impl Task for Features<'_> {
        type Output = ();

        fn run<G: Generator>(self, rules: G) {
            let Self(node, indices) = self;
            compiled!(rules, {
                let placements = [node.placements(rules), node.passed().placements(rules)];
                Layout::of(G::GAME).visit(rules, node, placements, |index| indices.push(index));
            });
        }
    }

    indices.clear();
    generator::run(position.game(), Features(Node::of(position), indices));
}
