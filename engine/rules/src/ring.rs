//! A numbering of the cells in which one step along an axis is one shift.
//!
//! On a square board that is reading order. The hexagon's rows differ in length, so its cells
//! are renumbered as (13·row + column) mod 61: a step is then a rotation of 61 bits by 1, 13 or 14.

#![expect(clippy::inline_always, reason = "the generators need these to fold")]

use crate::outline::{AXES, Outline};

const HEX_CELLS: u32 = 61;
const HEX_ROW: i32 = 13;

pub(crate) struct Ring {
    outline: Outline,
    /// How far a step along each axis moves a bit.
    pub(crate) steps: [u64; 4],
    /// For each axis, the cells with a neighbour on both sides. Only those can turn along it, and
    /// a step to or from one of them never wraps around the board.
    pub(crate) inner: [u64; 4],
    /// For each row of the hexagon, its cells in reading order and how far they rotate.
    rows: [(u64, u32); 9],
    /// In reading order, the hexagon's cells go round the ring twice. These are each lap's slots.
    pub(crate) laps: [u64; 2],
}

impl Ring {
    pub(crate) const fn new(outline: Outline) -> Self {
        let (stride, size) = match outline {
            Outline::Square(width) => (width, 64),
            Outline::Hexagon => (HEX_ROW, HEX_CELLS as i32),
        };
        let mut ring =
            Self { outline, steps: [0; 4], inner: [0; 4], rows: [(0, 0); 9], laps: [0; 2] };
        let mut index = 0;
        while let Some((row, column)) = outline.place(index) {
            let slot = (stride * row + column) % size;
            ring.rows[row as usize].0 |= 1 << index;
            ring.rows[row as usize].1 = (slot - index as i32).rem_euclid(size) as u32;
            ring.laps[((stride * row + column) / size) as usize] |= 1 << slot;
            let mut axis = 0;
            while axis < outline.axes() {
                let (down, right) = AXES[axis];
                let between = outline.index(row + down, column + right).is_some()
                    && outline.index(row - down, column - right).is_some();
                ring.steps[axis] = (stride * down + right) as u64;
                ring.inner[axis] |= (between as u64) << slot;
                axis += 1;
            }
            index += 1;
        }
        ring
    }

    /// Moves every bit up by `distance`. The caller masks what leaves the board.
    #[inline(always)]
    pub(crate) fn forwards(&self, bits: u64, distance: u32) -> u64 {
        match self.outline {
            Outline::Square(_) => bits << distance,
            Outline::Hexagon => bits << distance | bits >> (HEX_CELLS - distance),
        }
    }

    /// Moves every bit down by `distance`. The caller masks what leaves the board.
    #[inline(always)]
    pub(crate) fn backwards(&self, bits: u64, distance: u32) -> u64 {
        match self.outline {
            Outline::Square(_) => bits >> distance,
            Outline::Hexagon => self.forwards(bits, HEX_CELLS - distance),
        }
    }

    /// From reading order to this numbering.
    #[inline(always)]
    pub(crate) fn pack(&self, bits: u64) -> u64 {
        match self.outline {
            Outline::Square(_) => bits,
            Outline::Hexagon => {
                let rotate = |&(row, distance): &(u64, u32)| self.forwards(bits & row, distance);
                self.rows.iter().map(rotate).fold(0, |all, row| all | row) & ((1 << HEX_CELLS) - 1)
            }
        }
    }

    /// From this numbering to reading order.
    #[inline(always)]
    pub(crate) fn unpack(&self, bits: u64) -> u64 {
        match self.outline {
            Outline::Square(_) => bits,
            Outline::Hexagon => {
                let bits = bits & ((1 << HEX_CELLS) - 1);
                let rotate = |&(row, distance): &(u64, u32)| self.backwards(bits, distance) & row;
                self.rows.iter().map(rotate).fold(0, |all, row| all | row)
            }
        }
    }
}
