//! The network's arithmetic: from the rows that a position selects to the position's value.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16, u8x64};
use reversi_rules::Game;

use super::orientation::{BLOCK, Orientation, WIDTH, rotations};
use super::patterns::Families;
use super::reader::Reading;

/// A stored weight is this many times its true value.
pub const SCALE: i32 = 64;
/// A hidden unit's total is clamped to this magnitude, so that its product with a weight fits in an
/// `i16`.
const LARGEST_TOTAL: i16 = 255;

/// A row of weights, one for each hidden unit. Each byte is an `i8`.
pub type Row = [u8; WIDTH];

/// A row that is aligned in memory, so that reading it takes one access and not two.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct CacheLine(pub Row);

/// Adds up the rows that a position selects, squares each unit's total, and sums the squares with
/// the weights `output`. A lead of one disc is [`SCALE`] cubed.
#[inline(always)]
pub(super) fn run<const GAME: usize, S: Simd>(
    simd: S,
    rows: &[CacheLine],
    reading: &Reading<GAME>,
    output: &Row,
) -> i32 {
    let (families, shuffles) =
        const { &(Families::of(Game::ALL[GAME]), shuffles(Game::ALL[GAME])) };
    let rows = &rows[..families.rows()];
    // SAFETY: a reading selects only rows in the tables of the patterns and the counts.
    let row = |index: usize| unsafe { &rows.get_unchecked(index).0 };
    let [own, other, all] = reading.count_rows;
    let (mut low, mut high) = load(simd, row(own))
        .saturating_add(load(simd, row(other)))
        .saturating_add(load(simd, row(all)))
        .widen();
    for (turns, shuffles) in shuffles.iter().enumerate().take(rotations(Game::ALL[GAME])) {
        // Weights are small, so the rows of one rotation and its reflection can be added as bytes.
        let mut sums = [i8x64::splat(simd, 0); 2];
        for family in families.all() {
            let sum = &mut sums[usize::from(family.is_mirrored)];
            *sum = sum.saturating_add(load(simd, row(reading.row(family, turns))));
        }
        let plain = sums[0].swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, &shuffles[0]));
        let mirrored = sums[1].swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, &shuffles[1]));
        let halves = plain.saturating_add(mirrored).widen();
        (low, high) = (low + halves.0, high + halves.1);
    }
    let weights = load(simd, output).widen();
    (weighted_squares(low, weights.0) + weighted_squares(high, weights.1)).reduce_sum()
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> i8x64<S> {
    u8x64::load_array_ref(simd, row).bitcast()
}

#[inline(always)]
fn weighted_squares<S: Simd>(totals: i16x32<S>, weights: i16x32<S>) -> i32x16<S> {
    let totals = totals.clamp(-LARGEST_TOTAL, LARGEST_TOTAL);
    totals.pairwise_dot_product(totals * weights)
}

/// For each rotation and then its reflection, the byte shuffle that moves a row to that orientation.
const fn shuffles(game: Game) -> [[[u8; WIDTH]; 2]; 6] {
    let (mut shuffles, mut index) = ([[[0; WIDTH]; 2]; 6], 0);
    while index < 2 * rotations(game) * WIDTH {
        let (orientation, unit) = (Orientation::nth(index / WIDTH), index % WIDTH);
        let shuffle = &mut shuffles[orientation.turns][orientation.is_mirrored as usize];
        shuffle[orientation.unit(game, unit)] = (unit % BLOCK) as u8;
        index += 1;
    }
    shuffles
}
