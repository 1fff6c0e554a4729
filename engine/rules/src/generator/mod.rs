//! Move generation on bare bitboards, compiled for each board and each kind of CPU.
//!
//! This is internal to the engine: bots use [`Position`](crate::Position). A search is written once
//! over a [`Generator`], and [`run`] picks the right one above its hot loop.

#![expect(clippy::inline_always, reason = "tables must fold, and instructions reach their callers")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod functions;
mod path;
mod portable;

pub(crate) use functions::Functions;
pub use path::{Path, run};

use crate::Game;
use crate::geometry::Geometry;

/// The rules of one game, in one CPU's instructions. Holding a value proves that the CPU has them,
/// and a value takes no space.
///
/// Every generator of a game gives the same answers. They are quick only inside
/// [`Generator::enter`].
pub trait Generator: Copy + Send + 'static {
    /// The game.
    const GAME: Game;

    /// Calls `work`, which should be `#[inline(always)]`, compiled with this CPU's instructions.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// The empty cells where `mover` would turn a disc.
    fn placements(self, mover: u64, opponent: u64) -> u64;

    /// The discs that turn when `mover` takes the empty `cell`.
    fn flips(self, mover: u64, opponent: u64, cell: usize) -> u64;

    /// Discs of `own` that no sequence of moves can turn.
    fn stable(self, own: u64, other: u64) -> u64;

    /// Every cell of the board.
    const CELLS: u64 = Geometry::of(Self::GAME).cells;
    /// The corners.
    const CORNERS: u64 = Geometry::of(Self::GAME).corners;
}

/// Work that can be done with any generator.
pub trait Task {
    /// What it gives.
    type Output;

    /// Does the work.
    fn run<G: Generator>(self, generator: G) -> Self::Output;
}
