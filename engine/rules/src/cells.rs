//! Sets of cells.

use std::cmp::Ordering;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::Cell;

/// A set of cells, with `&`, `|`, `^` and `-`. It iterates in reading order.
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
    /// The set with no cell.
    pub const EMPTY: Self = Self(0);

    /// The set whose bit `i` is the cell with [index](Cell::index) `i`.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The inverse of [`Cells::from_bits`].
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many cells there are.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no cell.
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

    /// The first cell in reading order.
    #[inline]
    #[must_use]
    pub const fn first(self) -> Option<Cell> {
        Cell::new(self.0.trailing_zeros() as usize)
    }

    /// The cells, in reading order.
    #[inline]
    #[must_use]
    pub const fn iter(self) -> CellsIter {
        CellsIter(self)
    }

    /// This set, or `fallback` if it is empty.
    #[inline]
    #[must_use]
    pub const fn or_if_empty(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }

    /// All the cells that share the highest `key`.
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

/// The iterator of [`Cells`].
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

    /// Without a loop, whose length the CPU could not foresee when a cell is picked at random.
    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        const ONES: u64 = u64::MAX / 255;
        let bits = self.0.0;
        let pairs = bits - (bits >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        // Each byte now counts the cells in it and in the bytes below it.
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

/// For each byte, the places of its set bits.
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
