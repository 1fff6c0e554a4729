//! The tables of a board, worked out at compile time.

use crate::outline::{AXES, Outline};
use crate::ring::Ring;

/// The cells in a straight line from one cell, along each axis.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Rays {
    /// Towards higher cell numbers.
    pub(crate) forwards: [u64; 4],
    pub(crate) backwards: [u64; 4],
}

/// Everything that differs from board to board. A set has a bit for each cell, in reading order.
pub(crate) struct Geometry {
    pub(crate) outline: Outline,
    pub(crate) cells: u64,
    pub(crate) corners: u64,
    /// The outermost cells, corners included.
    pub(crate) edges: u64,
    pub(crate) neighbours: [u64; 64],
    pub(crate) rays: [Rays; 64],
    pub(crate) names: [[u8; 2]; 64],
    pub(crate) ring: Ring,
}

impl Geometry {
    /// How often a run of two discs must grow by two to be the longest that can turn.
    #[inline]
    pub(crate) const fn doublings(&self) -> i32 {
        (self.outline.width() - 3) / 2
    }

    pub(crate) const fn new(outline: Outline) -> Self {
        let mut board = Self {
            outline,
            cells: 0,
            corners: 0,
            edges: 0,
            neighbours: [0; 64],
            rays: [Rays { forwards: [0; 4], backwards: [0; 4] }; 64],
            names: [*b"??"; 64],
            ring: Ring::new(outline),
        };
        let mut index = 0;
        while let Some(place) = outline.place(index) {
            board.add_cell(index, place);
            index += 1;
        }
        board
    }

    const fn add_cell(&mut self, index: usize, place: (i32, i32)) {
        let outline = self.outline;
        let mut axis = 0;
        while axis < outline.axes() {
            let (forwards, backwards) = (AXES[axis], (-AXES[axis].0, -AXES[axis].1));
            self.rays[index].forwards[axis] = outline.ray(place, forwards, outline.width());
            self.rays[index].backwards[axis] = outline.ray(place, backwards, outline.width());
            self.neighbours[index] |= outline.ray(place, forwards, 1);
            self.neighbours[index] |= outline.ray(place, backwards, 1);
            axis += 1;
        }

        let neighbours = self.neighbours[index].count_ones() as usize;
        self.cells |= 1 << index;
        self.corners |= ((neighbours == 3) as u64) << index;
        self.edges |= ((neighbours < 2 * outline.axes()) as u64) << index;

        let (row, column) = (place.0 as u8, place.1 as u8);
        self.names[index] = match outline {
            Outline::Square(_) => [b'a' + column, b'1' + row],
            Outline::Hexagon => [b'1' + row, b'1' + column],
        };
    }
}
