//! Reads a position's patterns and counts, to find the rows of weights that the position selects.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use reversi_rules::{Cell, Game};

use super::orientation::rotations;
use super::patterns::{
    COUNT_ROWS, COUNTS, DISC_IMAGES, Families, Family, PLACEMENT_IMAGES, Pattern, Reads,
};
use crate::symmetry::Symmetry;

/// The number of images whose numbers are computed together, in one SIMD vector.
const LANES: usize = 16;

/// An amount to add to the number of each of `IMAGES` images.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Digits<const IMAGES: usize>([u16; IMAGES]);

/// For each of a bitboard's eight bytes and each value of that byte, what those cells add to the
/// images' numbers.
struct DigitTable<const IMAGES: usize>(Box<[Digits<IMAGES>]>);

impl<const IMAGES: usize> DigitTable<IMAGES> {
    /// The table for the images of a game's patterns that read `reads`.
    fn new(game: Game, reads: Reads) -> Self {
        let mut of_cells = [[0; IMAGES]; 64];
        let families = Families::of(game);
        for family in families.all().iter().filter(|it| it.pattern.reads == reads) {
            let cells = cells_of(game, family.pattern);
            for turns in 0..rotations(game) {
                let symmetry = Symmetry::of(game, turns, family.is_mirrored);
                for (place, &cell) in (0..).zip(&cells) {
                    of_cells[symmetry.cell(cell)][(family.first_image + turns) % DISC_IMAGES] =
                        family.pattern.base().pow(place) as u16;
                }
            }
        }
        let mut table = vec![Digits([0; IMAGES]); 8 * 256];
        for index in (0..table.len()).filter(|index| index % 256 != 0) {
            // A byte adds what it would add without its lowest cell, and that cell's digits.
            let (rest, lowest) = (table[index & (index - 1)], index.trailing_zeros() as usize);
            let cell = &of_cells[index / 256 * 8 + lowest];
            table[index].0 = std::array::from_fn(|image| rest.0[image] + cell[image]);
        }
        Self(table.into())
    }

    /// Writes each image's number. A cell of `ones` adds 1 to its digit, and a cell of `twos` 2.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, game: Game, [ones, twos]: [u64; 2], numbers: &mut [u16]) {
        let table = &self.0[..8 * 256];
        for (vector, numbers) in numbers.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut sums = [u16x16::splat(simd, 0); 2];
            for byte in 0..cell_count(game).div_ceil(8) {
                for (sum, cells) in sums.iter_mut().zip([ones, twos]) {
                    let digits = &table[256 * byte + usize::from((cells >> (8 * byte)) as u8)].0;
                    *sum += u16x16::load_array_ref(simd, &digits.as_chunks().0[vector]);
                }
            }
            (sums[0] + sums[1] + sums[1]).store_array(numbers);
        }
    }
}

const fn cell_count(game: Game) -> usize {
    [36, 64, 61][game as usize]
}

/// The indices of a pattern's cells, from the lowest digit of its number to the highest.
pub(super) fn cells_of(game: Game, pattern: Pattern) -> Vec<usize> {
    let cell = |name| game.parse_move(name).ok()?.cell().map(Cell::index);
    pattern.cells.split(' ').map(|name| cell(name).expect("a pattern names only cells")).collect()
}

/// The lookup tables that turn one board's bitboards into the numbers of its images.
pub(super) struct Reader {
    game: Game,
    discs: DigitTable<DISC_IMAGES>,
    placements: DigitTable<PLACEMENT_IMAGES>,
}

/// The numbers that a position gives to the images, and the rows that its counts select.
pub(super) struct Reading<const GAME: usize> {
    numbers: [u16; DISC_IMAGES + PLACEMENT_IMAGES],
    pub(super) count_rows: [usize; COUNTS],
}

impl Reader {
    /// The reader for a game, which is built on first use.
    pub(super) fn of(game: Game) -> &'static Self {
        static ALL: [OnceLock<Reader>; 3] = [const { OnceLock::new() }; 3];
        ALL[game as usize].get_or_init(|| Self {
            game,
            discs: DigitTable::new(game, Reads::Discs),
            placements: DigitTable::new(game, Reads::Placements),
        })
    }

    /// Reads the position with these discs and legal placements. The mover's come first.
    #[inline(always)]
    pub(super) fn read<const GAME: usize>(
        &self,
        simd: impl Simd,
        discs: [u64; 2],
        placements: [u64; 2],
    ) -> Reading<GAME> {
        let (game, mut numbers) = (Game::ALL[GAME], [0; _]);
        assert!(self.game == game && discs[0] & discs[1] == 0);
        self.discs.read(simd, game, discs, &mut numbers[..DISC_IMAGES]);
        self.placements.read(simd, game, placements, &mut numbers[DISC_IMAGES..]);
        let sets = [placements[0], placements[1], discs[0] | discs[1]];
        let first = const { Families::of(Game::ALL[GAME]).first_count_row };
        let row = |count: usize| first + COUNT_ROWS * count + sets[count].count_ones() as usize;
        Reading { numbers, count_rows: [row(0), row(1), row(2)] }
    }
}

impl<const GAME: usize> Reading<GAME> {
    /// The row that a family's image selects, after `turns` rotations.
    #[inline(always)]
    pub(super) fn row(&self, family: &Family, turns: usize) -> usize {
        family.first_row
            + usize::from(self.numbers[(family.first_image + turns) % self.numbers.len()])
    }
}
