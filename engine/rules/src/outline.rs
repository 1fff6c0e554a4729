//! The shape of a board.

/// A step in (rows, columns) along each axis, forwards in reading order. Hex has the first three.
pub(crate) const AXES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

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
    pub(crate) const fn ray(
        self,
        (row, column): (i32, i32),
        (down, right): (i32, i32),
        length: i32,
    ) -> u64 {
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
