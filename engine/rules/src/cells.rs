//! A set of cells, stored as a 64-bit bitboard.

use std::cmp::Ordering;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::Cell;

/// A set of cells, with the operators `&` (intersection), `|` (union), `^` (symmetric difference)
/// and `-` (difference). Iteration is in reading order.
///
/// ```
/// use reversi_rules::Game;
///
/// let position = Game::Eight.start(0);
/// let legal = position.placements();
/// let wanted = (legal & Game::Eight.corners()).or_if_empty(legal);
/// let names: Vec<_> = wanted.iter().map(|cell| Game::Eight.name_of(cell)).collect();
/// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub(crate) u64);

impl Cells {
    /// The empty set.
    pub const EMPTY: Self = Self(0);

    /// Makes a set from a bitboard, in which bit `i` stands for the cell with [index](Cell::index)
    /// `i`.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as a bitboard, in which bit `i` stands for the cell with [index](Cell::index) `i`.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The number of cells in the set.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no cells.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `cell` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 & cell.bit() != 0
    }

    /// The set's first cell in reading order, or `None` if the set is empty.
    #[inline]
    #[must_use]
    pub const fn first(self) -> Option<Cell> {
        Cell::new(self.0.trailing_zeros() as usize)
    }

    /// Iterates over the set's cells in reading order.
    #[inline]
    #[must_use]
    pub const fn iter(self) -> CellsIter {
        CellsIter(self)
    }

    /// Returns this set if it has any cells, and `fallback` otherwise.
    #[inline]
    #[must_use]
    pub const fn or_if_empty(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }

    /// The subset of cells for which `key` returns the highest value. Ties are all included.
    #[must_use]
    pub fn best_by<K: Ord>(self, mut key: impl FnMut(Cell) -> K) -> Self {
        let (mut best, mut highest) = (Self::EMPTY, None);
        for cell in self {
            let value = Some(key(cell));
            match value.cmp(&highest) {
                Ordering::Greater => (best, highest) = (cell.into(), value),
                Ordering::Equal => best = best | cell.into(),
                Ordering::Less => {}
            }
        }
        best
    }
}

macro_rules! set_operator {
    ($name:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl $name for Cells {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |left, right| left & right);
set_operator!(BitOr, bitor, |left, right| left | right);
set_operator!(BitXor, bitxor, |left, right| left ^ right);
set_operator!(Sub, sub, |left, right| left & !right);

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(cell.bit())
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | cell.bit()))
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    #[inline]
    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Cell::index)).finish()
    }
}

/// An iterator over a set of [`Cells`], in reading order.
#[derive(Clone, Debug)]
pub struct CellsIter(Cells);

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }

    /// Finds the nth set bit by arithmetic and a table. Bots call this to pick a random cell, so a
    /// loop would run a random number of times and cause branch mispredictions.
    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        const ONES: u64 = u64::MAX / 255;
        let bits = self.0.0;
        let pairs = bits - (bits >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        // Each byte of `totals` is a running total: the number of set bits in that byte of `bits`
        // and in all lower bytes.
        let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
        if skipped as u64 >= totals >> 56 {
            self.0 = Cells::EMPTY;
            return None;
        }
        let beyond = (totals + (0x7f - skipped as u64) * ONES) & (0x80 * ONES);
        let shift = beyond.trailing_zeros() & !7;
        let in_byte = skipped - usize::from((totals << 8 >> shift) as u8);
        let index = shift as u8 + NTH_BIT[usize::from((bits >> shift) as u8)][in_byte & 7];
        self.0.0 &= !1 << index;
        Some(Cell(index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for CellsIter {}
impl FusedIterator for CellsIter {}

/// `NTH_BIT[byte][n]` is the position of the nth set bit of `byte`, counting from 0.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1;
    while byte < 256 {
        let (mut rest, mut nth) = (byte as u8, 0);
        while rest != 0 {
            table[byte][nth] = rest.trailing_zeros() as u8;
            (rest, nth) = (rest & (rest - 1), nth + 1);
        }
        byte += 1;
    }
    table
};
