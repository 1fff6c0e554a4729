//! Lookup tables that describe a board's geometry, computed at compile time.

use crate::ring::Ring;
use crate::shape::{AXES, BoardShape};

/// The rays from one cell: for each direction, a bitboard of the cells in a straight line from that
/// cell to the edge.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Rays {
    /// The rays that run towards higher cell numbers, one for each axis.
    pub(crate) forwards: [u64; 4],
    /// The rays that run towards lower cell numbers, one for each axis.
    pub(crate) backwards: [u64; 4],
}

/// The lookup tables for one board. Each `u64` is a bitboard with a bit for each cell, in reading
/// order.
pub(crate) struct Geometry {
    pub(crate) shape: BoardShape,
    pub(crate) cells: u64,
    pub(crate) corners: u64,
    /// The cells along the board's edge, including the corners.
    pub(crate) edges: u64,
    pub(crate) neighbours: [u64; 64],
    pub(crate) rays: [Rays; 64],
    pub(crate) names: [[u8; 2]; 64],
    pub(crate) ring: Ring,
}

impl Geometry {
    /// Move generation first finds runs of up to two opponent discs, and then extends them two
    /// discs at a time. This is the number of extensions needed to cover the longest run that a
    /// move can flip.
    #[inline]
    pub(crate) const fn doublings(&self) -> i32 {
        (self.shape.width() - 3) / 2
    }

    pub(crate) const fn new(shape: BoardShape) -> Self {
        let mut board = Self {
            shape,
            cells: 0,
            corners: 0,
            edges: 0,
            neighbours: [0; 64],
            rays: [Rays { forwards: [0; 4], backwards: [0; 4] }; 64],
            names: [*b"??"; 64],
            ring: Ring::new(shape),
        };
        let mut index = 0;
        while let Some(coordinates) = shape.coordinates(index) {
            board.add_cell(index, coordinates);
            index += 1;
        }
        board
    }

    const fn add_cell(&mut self, index: usize, coordinates: (i32, i32)) {
        let shape = self.shape;
        let mut axis = 0;
        while axis < shape.axes() {
            let (forwards, backwards) = (AXES[axis], (-AXES[axis].0, -AXES[axis].1));
            self.rays[index].forwards[axis] = shape.ray(coordinates, forwards, shape.width());
            self.rays[index].backwards[axis] = shape.ray(coordinates, backwards, shape.width());
            self.neighbours[index] |= shape.ray(coordinates, forwards, 1);
            self.neighbours[index] |= shape.ray(coordinates, backwards, 1);
            axis += 1;
        }

        let neighbours = self.neighbours[index].count_ones() as usize;
        self.cells |= 1 << index;
        self.corners |= ((neighbours == 3) as u64) << index;
        self.edges |= ((neighbours < 2 * shape.axes()) as u64) << index;

        let (row, column) = (coordinates.0 as u8, coordinates.1 as u8);
        self.names[index] = match shape {
            BoardShape::Square(_) => [b'a' + column, b'1' + row],
            BoardShape::Hexagon => [b'1' + row, b'1' + column],
        };
    }
}
