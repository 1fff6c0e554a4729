//! Move generation on raw bitboards, compiled separately for each board and each instruction set.
//!
//! This module is internal to the engine: bots use [`Position`](crate::Position). A search is
//! written once, generic over [`Generator`]. [`run`] selects the implementation before the search
//! starts, so the hot loop has no dynamic dispatch.

#![expect(clippy::inline_always, reason = "inlined code gets constant tables and SIMD features")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod functions;
mod instruction_set;
mod portable;

pub(crate) use functions::Functions;
pub use instruction_set::{InstructionSet, run};

use crate::Game;
use crate::geometry::Geometry;

/// A move generator: the rules of one game, implemented with one instruction set. A generator is a
/// zero-sized value, and holding one proves that the CPU supports its instructions.
///
/// All generators for a game return the same results. Their methods are fast only when called
/// inside [`Generator::enter`].
pub trait Generator: Copy + Send + 'static {
    /// The game whose rules this generator implements.
    const GAME: Game;

    /// Calls `work` in a function that is compiled with this generator's instruction set. Mark
    /// `work` as `#[inline(always)]`, so that its code is compiled with those instructions too.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// The legal placements: the empty cells where `mover` would flip at least one disc.
    fn placements(self, mover: u64, opponent: u64) -> u64;

    /// The discs that flip when `mover` places a disc on `cell`, which must be empty.
    fn flips(self, mover: u64, opponent: u64, cell: usize) -> u64;

    /// Stable discs of `own`, which no sequence of moves can flip. Some may be missed.
    fn stable(self, own: u64, other: u64) -> u64;

    /// A bitboard of all the board's cells.
    const CELLS: u64 = Geometry::of(Self::GAME).cells;
    /// A bitboard of the board's corners.
    const CORNERS: u64 = Geometry::of(Self::GAME).corners;
}

/// A computation that is generic over the move generator. Pass a task to [`run`] to execute it.
pub trait Task {
    /// The task's result.
    type Output;

    /// Runs the task with the given move generator.
    fn run<G: Generator>(self, generator: G) -> Self::Output;
}
