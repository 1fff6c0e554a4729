//! The move generator for CPUs with AVX2. Each 64-bit lane of a vector handles one of the board's
//! axes, so one vector covers all forward directions and another all backward directions.

#![expect(clippy::unused_self, reason = "`self` proves that the CPU has the instructions")]
#![allow(clippy::wildcard_imports, reason = "intrinsics are recognisable by their names")]

use std::arch::x86_64::*;

use super::Generator;
use crate::Game;
use crate::geometry::Geometry;

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[derive(Clone, Copy)]
pub(super) struct Avx2<const GAME: usize>(());

impl<const GAME: usize> Avx2<GAME> {
    const BOARD: &'static Geometry = Geometry::of(Self::GAME);
    const IS_HEX: bool = matches!(Self::GAME, Game::Hex);

    /// # Safety
    ///
    /// [`is_supported`] must have returned true. Every `unsafe` block in this type's methods relies
    /// only on that condition.
    pub(super) const unsafe fn new() -> Self {
        Self(())
    }

    /// Converts a bitboard from reading order to the ring numbering, like `Ring::pack`. On hex the
    /// cells form two sequences that each keep their order, so two `pdep` instructions suffice.
    #[inline(always)]
    pub(super) fn pack(self, bits: u64) -> u64 {
        let [first, second] = Self::BOARD.ring.laps;
        if Self::IS_HEX {
            // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
            unsafe { _pdep_u64(bits, first) | _pdep_u64(bits >> first.count_ones(), second) }
        } else {
            bits
        }
    }

    #[inline(always)]
    pub(super) fn unpack(self, bits: u64) -> u64 {
        let [first, second] = Self::BOARD.ring.laps;
        if Self::IS_HEX {
            // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
            unsafe { _pext_u64(bits, first) | _pext_u64(bits, second) << first.count_ones() }
        } else {
            bits
        }
    }

    /// Shifts each lane's bitboard by `steps` cells along that lane's axis, forwards or backwards.
    #[inline(always)]
    fn shift(self, bits: __m256i, steps: u64, forwards: bool) -> __m256i {
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe {
            let near = _mm256_mul_epu32(load(Self::BOARD.ring.steps), splat(steps));
            let far = _mm256_sub_epi64(splat(61), near);
            match (Self::IS_HEX, forwards) {
                (false, true) => _mm256_sllv_epi64(bits, near),
                (false, false) => _mm256_srlv_epi64(bits, near),
                (true, true) => {
                    _mm256_or_si256(_mm256_sllv_epi64(bits, near), _mm256_srlv_epi64(bits, far))
                }
                (true, false) => {
                    _mm256_or_si256(_mm256_srlv_epi64(bits, near), _mm256_sllv_epi64(bits, far))
                }
            }
        }
    }

    /// Finds the unbroken runs of `over` cells that start next to a `from` cell, and returns the
    /// cell just past the end of each run. Each lane searches one direction of its axis.
    #[inline(always)]
    fn run_ends(self, from: __m256i, over: __m256i, forwards: bool) -> __m256i {
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe {
            let mut runs = _mm256_and_si256(over, self.shift(from, 1, forwards));
            runs = _mm256_or_si256(runs, _mm256_and_si256(over, self.shift(runs, 1, forwards)));
            let doubles = _mm256_and_si256(over, self.shift(over, 1, forwards));
            for _ in 0..Self::BOARD.doublings() {
                runs =
                    _mm256_or_si256(runs, _mm256_and_si256(doubles, self.shift(runs, 2, forwards)));
            }
            self.shift(runs, 1, forwards)
        }
    }

    #[inline(always)]
    fn neighbours(self, bits: __m256i) -> __m256i {
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe { _mm256_or_si256(self.shift(bits, 1, true), self.shift(bits, 1, false)) }
    }
}

impl<const GAME: usize> Generator for Avx2<GAME> {
    const GAME: Game = Game::ALL[GAME];

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn placements(self, mover: u64, opponent: u64) -> u64 {
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        let ends = unsafe {
            let from = splat(self.pack(mover));
            let over = _mm256_and_si256(splat(self.pack(opponent)), load(Self::BOARD.ring.inner));
            union(_mm256_or_si256(
                self.run_ends(from, over, true),
                self.run_ends(from, over, false),
            ))
        };
        self.unpack(ends) & Self::CELLS & !(mover | opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, cell: usize) -> u64 {
        let rays = &Self::BOARD.rays[cell & 63];
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe {
            let (mover, opponent, zero) = (splat(mover), splat(opponent), _mm256_setzero_si256());

            // On a forward ray, the nearest cell without an opponent's disc is the lowest bit of
            // `others`. The discs before that cell flip if the mover owns it.
            let ray = load(rays.forwards);
            let others = _mm256_andnot_si256(opponent, ray);
            let before = _mm256_add_epi64(others, splat(u64::MAX));
            let anchor = _mm256_andnot_si256(before, _mm256_and_si256(others, mover));
            let run = _mm256_andnot_si256(others, _mm256_and_si256(before, ray));
            let forwards = _mm256_andnot_si256(_mm256_cmpeq_epi64(anchor, zero), run);

            // On a backward ray, the nearest cell without an opponent's disc is the highest bit of
            // `beyond`. The mover owns that cell if the mover's bits form a larger number than the
            // empty cells' bits.
            let ray = load(rays.backwards);
            let mut beyond = _mm256_andnot_si256(opponent, ray);
            let anchored = _mm256_cmpgt_epi64(
                _mm256_and_si256(ray, mover),
                _mm256_andnot_si256(mover, beyond),
            );
            for doubling in 0..if Self::IS_HEX { 6 } else { 3 } {
                // On hex a ray's bits are not evenly spaced, so shift by powers of two instead of
                // by steps along the axis.
                let lower = if Self::IS_HEX {
                    _mm256_srlv_epi64(beyond, splat(1 << doubling))
                } else {
                    self.shift(beyond, 1 << doubling, false)
                };
                beyond = _mm256_or_si256(beyond, lower);
            }
            union(_mm256_or_si256(
                forwards,
                _mm256_and_si256(anchored, _mm256_andnot_si256(beyond, ray)),
            ))
        }
    }

    #[inline(always)]
    fn stable(self, own: u64, other: u64) -> u64 {
        let (empty, own) = (self.pack(Self::CELLS & !(own | other)), self.pack(own));
        // SAFETY: `self` exists only if the CPU has AVX2 and BMI2.
        unsafe {
            let (inner, mut open) = (load(Self::BOARD.ring.inner), splat(empty));
            for _ in 0..Self::BOARD.shape.width() - 2 {
                open = _mm256_and_si256(_mm256_or_si256(open, self.neighbours(open)), inner);
            }
            let mut stable = own & !union(open);
            loop {
                let grown = own & !union(_mm256_andnot_si256(self.neighbours(splat(stable)), open));
                if grown == stable {
                    return self.unpack(stable);
                }
                stable = grown;
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn load([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The bitwise OR of the four lanes.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union(lanes: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}
