//! The shape of each board, as tables worked out at compile time.

use crate::Game;
use crate::generator::ring::Ring;

/// A step in (rows, columns) along each axis, forwards in reading order. Hex has the first three.
pub(crate) const AXES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

const SIX: Geometry = Geometry::new(Outline::Square(6));
const EIGHT: Geometry = Geometry::new(Outline::Square(8));
const HEX: Geometry = Geometry::new(Outline::Hexagon);

/// Which places of a square grid are cells.
#[derive(Clone, Copy)]
pub(crate) enum Outline {
    Square(i32),
    /// The places of a 9 by 9 grid whose row and column are at most 4 apart.
    Hexagon,
}

impl Outline {
    #[inline]
    pub(crate) const fn width(self) -> i32 {
        match self {
            Self::Square(width) => width,
            Self::Hexagon => 9,
        }
    }

    #[inline]
    pub(crate) const fn axes(self) -> usize {
        match self {
            Self::Square(_) => 4,
            Self::Hexagon => 3,
        }
    }

    /// The first column of a row, and how many cells it has.
    pub(crate) const fn span(self, row: i32) -> (i32, i32) {
        match self {
            Self::Square(width) => (0, width),
            Self::Hexagon if row <= 4 => (0, 5 + row),
            Self::Hexagon => (row - 4, 13 - row),
        }
    }

    /// The number in reading order of the cell at this place.
    pub(crate) const fn index(self, row: i32, column: i32) -> Option<usize> {
        if row < 0 || row >= self.width() {
            return None;
        }
        let (first, count) = self.span(row);
        if column < first || column >= first + count {
            return None;
        }
        let (mut index, mut above) = (column - first, 0);
        while above < row {
            index += self.span(above).1;
            above += 1;
        }
        Some(index as usize)
    }

    /// The row and column of the cell with this number.
    pub(crate) const fn place(self, index: usize) -> Option<(i32, i32)> {
        let (mut rest, mut row) = (index as i32, 0);
        while row < self.width() {
            let (first, count) = self.span(row);
            if rest < count {
                return Some((row, first + rest));
            }
            rest -= count;
            row += 1;
        }
        None
    }

    /// The cells from a place, which is left out, to the edge: the first `length` at most.
    const fn ray(self, (row, column): (i32, i32), (down, right): (i32, i32), length: i32) -> u64 {
        let (mut cells, mut step) = (0, 1);
        while step <= length {
            if let Some(index) = self.index(row + step * down, column + step * right) {
                cells |= 1 << index;
            }
            step += 1;
        }
        cells
    }
}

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
    #[inline]
    pub(crate) const fn of(game: Game) -> &'static Self {
        [&SIX, &EIGHT, &HEX][game as usize]
    }

    /// How often a run of two discs must grow by two to be the longest that can turn.
    #[inline]
    pub(crate) const fn doublings(&self) -> i32 {
        (self.outline.width() - 3) / 2
    }

    const fn new(outline: Outline) -> Self {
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
