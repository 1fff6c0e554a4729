//! The learned evaluation function, which estimates a position's final disc difference. Outside
//! this crate, only the trainer uses this module.
//!
//! The evaluation is a neural network with one hidden layer. A position's patterns select rows of
//! weights, which are added up into one total for each hidden unit. The value is a weighted sum of
//! the squares of those totals. Squaring multiplies the patterns' weights in pairs, so one
//! pattern's value can depend on the others. All arithmetic is on integers.

mod layout;
mod network;
mod orientation;
mod patterns;
mod reader;

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use reversi_rules::Game;
use reversi_rules::generator::{Generator, InstructionSet};

pub use layout::{Features, Layout};
pub use network::{CacheLine, Row, SCALE};
pub use orientation::{BLOCK, Orientation, WIDTH};

use crate::node::Node;
use patterns::Families;
use reader::Reader;

/// The number of evaluation units in one disc.
pub const DISC: i32 = 128;

/// The game stage of a position with this many empty cells.
#[must_use]
pub const fn stage(empty: usize) -> usize {
    empty / 2
}

/// The number of stages, which is enough for the largest board.
pub const STAGES: usize = stage(64) + 1;

/// The number of bytes in a game's weights.
#[must_use]
pub const fn weights_length(game: Game) -> usize {
    (Families::of(game).rows() + 2 * STAGES) * WIDTH
}

/// The evaluation network for one board.
///
/// Its weights are a list of rows: first the rows of the board's [`Layout`], then a row of output
/// weights for each [`stage`], and last a row of [spreads](crate::probcut) for each stage.
pub struct Evaluation {
    pub(crate) game: Game,
    level: Level,
    reader: &'static Reader,
    rows: Cow<'static, [CacheLine]>,
}

impl Evaluation {
    /// An evaluation that borrows its rows, as the built-in one does.
    pub(crate) fn borrowing(game: Game, rows: &'static [CacheLine]) -> Self {
        Self { game, level: simd_level(), reader: Reader::of(game), rows: rows.into() }
    }

    /// An evaluation with the given weights instead of the built-in ones, for use in training.
    #[must_use]
    pub fn new(game: Game, weights: &[u8]) -> Self {
        let rows = weights.as_chunks().0.iter().copied().map(CacheLine).collect();
        Self { game, level: simd_level(), reader: Reader::of(game), rows }
    }

    /// The row of spreads for a node's stage.
    #[inline(always)]
    pub(crate) fn spreads<G: Generator>(&self, node: Node) -> &Row {
        let first = const { Families::of(G::GAME).rows() + STAGES };
        &self.rows[first + stage(node.empty::<G>().count_ones() as usize)].0
    }

    /// The value of a node just after a pass, or of one whose side to move must pass. `score` is the
    /// node's value if the game ends there.
    #[inline(always)]
    pub(crate) fn value_at_pass<G: Generator>(
        &self,
        node: Node,
        [placements, replies]: [u64; 2],
        passed: bool,
        score: i32,
    ) -> i32 {
        let can_end = G::GAME.allows_free_pass();
        match (placements, replies) {
            (0, _) if replies == 0 || passed => score,
            (0, _) if can_end => score.min(-self.value::<G>(node.passed(), [replies, 0])),
            (0, _) => -self.value::<G>(node.passed(), [replies, 0]),
            _ if can_end => score.max(self.value::<G>(node, [placements, replies])),
            _ => self.value::<G>(node, [placements, replies]),
        }
    }

    /// The network's value of a node. `placements` holds the legal placements of the mover and of
    /// the opponent.
    #[inline(always)]
    pub(crate) fn value<G: Generator>(&self, node: Node, placements: [u64; 2]) -> i32 {
        let stage = stage(node.empty::<G>().count_ones() as usize);
        let sum = match G::GAME {
            Game::Six => self.run::<{ Game::Six as usize }>(node, placements, stage),
            Game::Hex => self.run::<{ Game::Hex as usize }>(node, placements, stage),
            _ => self.run::<{ Game::Eight as usize }>(node, placements, stage),
        };
        let most = DISC * (G::CELLS.count_ones() as i32 - 1);
        (sum / (SCALE.pow(3) / DISC)).clamp(-most, most)
    }

    #[inline]
    fn run<const GAME: usize>(&self, node: Node, placements: [u64; 2], stage: usize) -> i32 {
        dispatch!(self.level, simd => {
            let reading = self.reader.read::<GAME>(simd, [node.mover, node.opponent], placements);
            let output = &self.rows[const { Families::of(Game::ALL[GAME]).rows() } + stage].0;
            // `black_box` makes the compiler store the numbers as whole vectors. Otherwise it
            // extracts each lane separately, which is slower.
            network::run(simd, &self.rows, std::hint::black_box(&reading), output)
        })
    }
}

/// The SIMD level for the network's arithmetic, which follows the move generator's instruction set.
#[must_use]
pub fn simd_level() -> Level {
    let best = Level::new();
    match InstructionSet::in_use().register_bits() {
        ..256 if cfg!(target_arch = "x86_64") => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        256 => best.as_avx2().map_or(best, Level::Avx2),
        _ => best,
    }
}
