//! The move generator for CPUs with AVX-512. One vector holds all eight directions when finding
//! legal moves, and flips use the vector instruction that counts leading zeros.

#![expect(clippy::unused_self, reason = "`self` proves that the CPU has the instructions")]
#![allow(clippy::wildcard_imports, reason = "intrinsics are recognisable by their names")]

use std::arch::x86_64::*;

use super::Generator;
use super::avx2::{self, Avx2, load, splat, union};
use crate::Game;
use crate::geometry::Geometry;

pub(super) fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        // This feature is not used, but identifies newer CPUs. The first CPUs with AVX-512 lack it,
        // and they lower their clock speed when they run 512-bit instructions.
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[derive(Clone, Copy)]
pub(super) struct Avx512<const GAME: usize>(Avx2<GAME>);

impl<const GAME: usize> Avx512<GAME> {
    const BOARD: &'static Geometry = Geometry::of(Self::GAME);

    /// # Safety
    ///
    /// [`is_supported`] must have returned true. Every `unsafe` block in this type's methods relies
    /// only on that condition.
    pub(super) const unsafe fn new() -> Self {
        // SAFETY: this module's `is_supported` also checks for the features that `Avx2` needs.
        Self(unsafe { Avx2::new() })
    }

    /// Shifts each lane's bitboard by `steps` cells in that lane's direction. The first four lanes
    /// shift forwards along the four axes, and the last four shift backwards.
    #[inline(always)]
    fn shift(self, bits: __m512i, steps: u64) -> __m512i {
        let is_hex = matches!(Self::GAME, Game::Hex);
        // SAFETY: `self` exists only if the CPU has AVX-512.
        unsafe {
            let size = if is_hex { 61 } else { 64 };
            let forwards = _mm256_mul_epu32(load(Self::BOARD.ring.steps), splat(steps));
            let left = _mm512_inserti64x4::<1>(
                _mm512_castsi256_si512(forwards),
                _mm256_sub_epi64(splat(size), forwards),
            );
            if is_hex {
                let right = _mm512_sub_epi64(_mm512_set1_epi64(size as i64), left);
                _mm512_or_si512(_mm512_sllv_epi64(bits, left), _mm512_srlv_epi64(bits, right))
            } else {
                _mm512_rolv_epi64(bits, left)
            }
        }
    }
}

impl<const GAME: usize> Generator for Avx512<GAME> {
    const GAME: Game = Game::ALL[GAME];

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vpopcntdq")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if the CPU has AVX-512.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn placements(self, mover: u64, opponent: u64) -> u64 {
        // SAFETY: `self` exists only if the CPU has AVX-512.
        let ends = unsafe {
            let inner = _mm512_broadcast_i64x4(load(Self::BOARD.ring.inner));
            let from = _mm512_set1_epi64(self.0.pack(mover) as i64);
            let over = _mm512_and_si512(_mm512_set1_epi64(self.0.pack(opponent) as i64), inner);
            let mut runs = _mm512_and_si512(over, self.shift(from, 1));
            runs = _mm512_or_si512(runs, _mm512_and_si512(over, self.shift(runs, 1)));
            let doubles = _mm512_and_si512(over, self.shift(over, 1));
            for _ in 0..Self::BOARD.doublings() {
                runs = _mm512_or_si512(runs, _mm512_and_si512(doubles, self.shift(runs, 2)));
            }
            _mm512_reduce_or_epi64(self.shift(runs, 1)) as u64
        };
        self.0.unpack(ends) & Self::CELLS & !(mover | opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, cell: usize) -> u64 {
        let rays = &Self::BOARD.rays[cell & 63];
        // SAFETY: `self` exists only if the CPU has AVX-512.
        unsafe {
            let (mover, opponent) = (splat(mover), splat(opponent));

            // On a forward ray, the nearest cell without an opponent's disc is the lowest bit of
            // `others`. The discs before that cell flip if the mover owns it.
            let ray = load(rays.forwards);
            let others = _mm256_andnot_si256(opponent, ray);
            let before = _mm256_add_epi64(others, splat(u64::MAX));
            let anchored = _mm256_test_epi64_mask(_mm256_andnot_si256(before, others), mover);
            let forwards =
                _mm256_maskz_andnot_epi64(anchored, others, _mm256_and_si256(before, ray));

            // On a backward ray, the nearest cell without an opponent's disc is the highest such
            // bit, which is found by counting leading zeros.
            let ray = load(rays.backwards);
            let zeros = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
            let anchor = _mm256_and_si256(_mm256_srlv_epi64(splat(1 << 63), zeros), mover);
            let above = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
            union(_mm256_or_si256(
                forwards,
                _mm256_and_si256(above, _mm256_and_si256(ray, opponent)),
            ))
        }
    }

    #[inline(always)]
    fn stable(self, own: u64, other: u64) -> u64 {
        self.0.stable(own, other)
    }
}
