//! The move generator that works on any CPU, using only 64-bit integer operations.

use super::Generator;
use crate::Game;
use crate::geometry::Geometry;

#[derive(Clone, Copy)]
pub(super) struct Portable<const GAME: usize>;

impl<const GAME: usize> Generator for Portable<GAME> {
    const GAME: Game = Game::ALL[GAME];

    #[inline]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn placements(self, mover: u64, opponent: u64) -> u64 {
        placements(const { Geometry::of(Self::GAME) }, mover, opponent)
    }

    #[inline]
    fn flips(self, mover: u64, opponent: u64, cell: usize) -> u64 {
        flips(const { Geometry::of(Self::GAME) }, mover, opponent, cell & 63)
    }

    #[inline]
    fn stable(self, own: u64, other: u64) -> u64 {
        stable(const { Geometry::of(Self::GAME) }, own, other)
    }
}

#[inline(always)]
fn placements(board: &Geometry, mover: u64, opponent: u64) -> u64 {
    let ring = &board.ring;
    let (from, over) = (ring.pack(mover), ring.pack(opponent));
    let mut ends = 0;
    for axis in 0..board.shape.axes() {
        let (step, over) = (ring.steps[axis] as u32, over & ring.inner[axis]);
        let forwards = |bits, steps| ring.forwards(bits, steps * step);
        let backwards = |bits, steps| ring.backwards(bits, steps * step);
        ends |= forwards(runs(board, from, over, forwards), 1);
        ends |= backwards(runs(board, from, over, backwards), 1);
    }
    ring.unpack(ends) & board.cells & !(mover | opponent)
}

/// The unbroken runs of `over` cells that start one step from a `from` cell, in the direction in
/// which `shift` moves.
#[inline(always)]
fn runs(board: &Geometry, from: u64, over: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
    let mut runs = over & shift(from, 1);
    runs |= over & shift(runs, 1);
    let doubles = over & shift(over, 1);
    for _ in 0..board.doublings() {
        runs |= doubles & shift(runs, 2);
    }
    runs
}

#[inline(always)]
fn flips(board: &Geometry, mover: u64, opponent: u64, cell: usize) -> u64 {
    let rays = &board.rays[cell];
    let mut flips = 0;
    // A ray flips discs only if its nearest cell without an opponent's disc holds one of the
    // mover's discs. That disc is the `anchor`.
    for axis in 0..board.shape.axes() {
        let ray = rays.forwards[axis];
        let others = ray & !opponent;
        let anchor = others & others.wrapping_neg() & mover;
        flips |= ray & anchor.saturating_sub(1);

        let ray = rays.backwards[axis];
        let others = ray & !opponent;
        let anchor = (1 << (others | 1).ilog2()) & others & mover;
        flips |= ray & (anchor.wrapping_neg() << 1);
    }
    flips
}

/// Finds stable discs of `own`. A disc cannot be flipped along an axis if its line is full, or if
/// the disc is next to the edge or to a stable disc of its own colour on that axis. A disc is
/// stable if it cannot be flipped along any axis.
#[inline(always)]
fn stable(board: &Geometry, own: u64, other: u64) -> u64 {
    let ring = &board.ring;
    let empty = ring.pack(board.cells & !(own | other));
    let own = ring.pack(own);
    let neighbours = |bits: u64, axis: usize| {
        ring.forwards(bits, ring.steps[axis] as u32) | ring.backwards(bits, ring.steps[axis] as u32)
    };

    let mut safe = [0; 4];
    for (axis, safe) in safe.iter_mut().enumerate().take(board.shape.axes()) {
        let mut open = empty;
        for _ in 0..board.shape.width() - 2 {
            open |= neighbours(open, axis) & ring.inner[axis];
        }
        *safe = !(open & ring.inner[axis]);
    }

    let mut stable = 0;
    loop {
        let grown = (0..board.shape.axes())
            .fold(own, |discs, axis| discs & (safe[axis] | neighbours(stable, axis)));
        if grown == stable {
            return ring.unpack(stable);
        }
        stable = grown;
    }
}
