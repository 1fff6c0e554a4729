//! The ring numbering: an order of a bitboard's bits in which moving every disc one step along an
//! axis is a single shift or rotation.
//!
//! On a square board, the ring numbering is simply reading order. The hexagon's rows differ in
//! length, so its cells are renumbered as (13·row + column) mod 61. A step along an axis then
//! rotates the 61 bits by 1, 13 or 14.

#![expect(clippy::inline_always, reason = "inlining turns the tables into constants")]

use crate::shape::{AXES, BoardShape};

const HEX_CELLS: u32 = 61;
const HEX_ROW: i32 = 13;

/// The tables for one board's ring numbering, in which a step along an axis is a single shift.
pub(crate) struct Ring {
    shape: BoardShape,
    /// For each axis, the number of bit positions by which one step along the axis shifts a cell.
    pub(crate) steps: [u64; 4],
    /// For each axis, the cells that have a neighbour on both sides. Only discs on these cells can
    /// be flipped along the axis, and a step to or from such a cell never wraps around the board.
    pub(crate) inner: [u64; 4],
    /// For each row of the hexagon: a bitboard of the row's cells in reading order, and the
    /// rotation that moves those bits to their positions in the ring numbering.
    rows: [(u64, u32); 9],
    /// Taken in reading order, the hexagon's cells go round the 61-bit ring twice. These masks hold
    /// the ring positions that are filled on the first lap and on the second lap.
    pub(crate) laps: [u64; 2],
}

impl Ring {
    pub(crate) const fn new(shape: BoardShape) -> Self {
        let (stride, size) = match shape {
            BoardShape::Square(width) => (width, 64),
            BoardShape::Hexagon => (HEX_ROW, HEX_CELLS as i32),
        };
        let mut ring =
            Self { shape, steps: [0; 4], inner: [0; 4], rows: [(0, 0); 9], laps: [0; 2] };
        let mut index = 0;
        while let Some((row, column)) = shape.coordinates(index) {
            let slot = (stride * row + column) % size;
            ring.rows[row as usize].0 |= 1 << index;
            ring.rows[row as usize].1 = (slot - index as i32).rem_euclid(size) as u32;
            ring.laps[((stride * row + column) / size) as usize] |= 1 << slot;
            let mut axis = 0;
            while axis < shape.axes() {
                let (down, right) = AXES[axis];
                let between = shape.index(row + down, column + right).is_some()
                    && shape.index(row - down, column - right).is_some();
                ring.steps[axis] = (stride * down + right) as u64;
                ring.inner[axis] |= (between as u64) << slot;
                axis += 1;
            }
            index += 1;
        }
        ring
    }

    /// Shifts every bit `distance` positions higher, rotating on hex. The caller must mask off any
    /// bits that leave the board.
    #[inline(always)]
    pub(crate) fn forwards(&self, bits: u64, distance: u32) -> u64 {
        match self.shape {
            BoardShape::Square(_) => bits << distance,
            BoardShape::Hexagon => bits << distance | bits >> (HEX_CELLS - distance),
        }
    }

    /// Shifts every bit `distance` positions lower, rotating on hex. The caller must mask off any
    /// bits that leave the board.
    #[inline(always)]
    pub(crate) fn backwards(&self, bits: u64, distance: u32) -> u64 {
        match self.shape {
            BoardShape::Square(_) => bits >> distance,
            BoardShape::Hexagon => self.forwards(bits, HEX_CELLS - distance),
        }
    }

    /// Converts a bitboard from reading order to the ring numbering.
    #[inline(always)]
    pub(crate) fn pack(&self, bits: u64) -> u64 {
        match self.shape {
            BoardShape::Square(_) => bits,
            BoardShape::Hexagon => {
                let rotate = |&(row, distance): &(u64, u32)| self.forwards(bits & row, distance);
                self.rows.iter().map(rotate).fold(0, |all, row| all | row) & ((1 << HEX_CELLS) - 1)
            }
        }
    }

    /// Puts the bits of a packed bitboard back in reading order. This is the inverse of `pack`.
    #[inline(always)]
    pub(crate) fn unpack(&self, bits: u64) -> u64 {
        match self.shape {
            BoardShape::Square(_) => bits,
            BoardShape::Hexagon => {
                let bits = bits & ((1 << HEX_CELLS) - 1);
                let rotate = |&(row, distance): &(u64, u32)| self.backwards(bits, distance) & row;
                self.rows.iter().map(rotate).fold(0, |all, row| all | row)
            }
        }
    }
}
