//! The learned evaluation function, which estimates a position's final disc difference. Outside
//! this crate, only the trainer uses this module.
//!
//! The evaluation is a neural network with one hidden layer. A position's patterns select rows of
//! weights, which are added up into one total for each hidden unit. The value is a weighted sum of
//! the squares of those totals. Squaring multiplies the patterns' weights in pairs, so one
//! pattern's value can depend on the others. All arithmetic is on integers.

mod layout;

use std::borrow::Cow;

use reversi_rules::generator::{self, Generator, Task};
use reversi_rules::{Game, Position};

pub use layout::Layout;

use crate::data;
use crate::node::Node;

/// The number of evaluation units in one disc.
pub const DISC: i32 = 128;
/// A hidden unit's total is clamped to this magnitude, so that its product with an `i8` weight fits
/// in an `i16`.
pub const LARGEST_TOTAL: i16 = 255;
/// The network's output (a weighted sum of squares) that corresponds to a lead of one disc.
pub const SQUARES_PER_DISC: i32 = 2048 * DISC;

const NARROW: usize = 16;
const WIDE: usize = 32;

/// The number of hidden units, which is the number of weights in a row. A wider network is more
/// accurate, but a larger download.
#[must_use]
pub const fn width(game: Game) -> usize {
    [NARROW, WIDE, NARROW][game as usize]
}

/// The game stage of a position with this many empty cells. Each stage has its own output weights.
#[must_use]
pub const fn stage(empty: usize) -> usize {
    empty / 2
}

/// The evaluation network for one board. The weights are `i8` values: first a row for each index of
/// the board's [`Layout`], then a row of output weights for each [`stage`].
pub struct Evaluation {
    pub(crate) game: Game,
    layout: &'static Layout,
    weights: Cow<'static, [u8]>,
}

impl Evaluation {
    /// The evaluation with the built-in weights, which `reversi-train` generated.
    pub(crate) fn trained(game: Game) -> Self {
        Self { game, layout: Layout::of(game), weights: data::weights(game).into() }
    }

    /// An evaluation with the given weights instead of the built-in ones, for use in training.
    #[must_use]
    pub fn new(game: Game, weights: Vec<u8>) -> Self {
        Self { game, layout: Layout::of(game), weights: weights.into() }
    }

    /// The value of a node for the side to move, including nodes where that side must pass. `score`
    /// is the node's value if the game ends there.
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
            let mut indices = [0; _];
            let rows = self.layout.rows(rules, node, placements, &mut indices);
            let stage = self.layout.size() + stage(node.empty::<G>().count_ones() as usize);
            let sum = if const { width(G::GAME) == WIDE } {
                squares::<WIDE>(&self.weights, rows, stage)
            } else {
                squares::<NARROW>(&self.weights, rows, stage)
            };
            let most = DISC * (G::CELLS.count_ones() as i32 - 1);
            (sum / (SQUARES_PER_DISC / DISC)).clamp(-most, most)
        })
    }
}

/// Runs the network: adds up the weight `rows`, squares each total, and sums the squares with the
/// output weights in row `stage`.
#[inline(always)]
fn squares<const WIDTH: usize>(weights: &[u8], rows: &[u32], stage: usize) -> i32 {
    let (weights, _) = weights.as_chunks::<WIDTH>();
    let mut totals = [0_i16; WIDTH];
    for &row in rows {
        let row = &weights[row as usize];
        for lane in 0..WIDTH {
            totals[lane] += i16::from(row[lane] as i8);
        }
    }
    // `black_box` forces the totals to be stored as a whole array. Without it, the compiler does
    // not keep them in SIMD vectors.
    let (totals, stage, mut sum) = (std::hint::black_box(totals), &weights[stage], 0);
    for lane in 0..WIDTH {
        let total = totals[lane].clamp(-LARGEST_TOTAL, LARGEST_TOTAL);
        sum += i32::from(total * i16::from(stage[lane] as i8)) * i32::from(total);
    }
    sum
}

/// Replaces the contents of `indices` with the indices of the weight rows that a position uses.
pub fn features(position: &Position, indices: &mut Vec<usize>) {
    struct FeaturesTask<'a>(Node, &'a mut Vec<usize>);

    impl Task for FeaturesTask<'_> {
        type Output = ();

        fn run<G: Generator>(self, rules: G) {
            let Self(node, indices) = self;
            compiled!(rules, {
                let placements = [node.placements(rules), node.passed().placements(rules)];
                let mut room = [0; _];
                let rows = Layout::of(G::GAME).rows(rules, node, placements, &mut room);
                indices.extend(rows.iter().map(|&row| row as usize));
            });
        }
    }

    indices.clear();
    generator::run(position.game(), FeaturesTask(Node::of(position), indices));
}
