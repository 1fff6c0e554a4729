//! The shape of a board, and the conversion between cell numbers and (row, column) coordinates.

/// One step along each axis, as (rows, columns), in the direction of higher cell numbers. The hex
/// board has only the first three axes.
pub(crate) const AXES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A board's shape, which says which coordinates of a square grid are cells of the board.
#[derive(Clone, Copy)]
pub(crate) enum BoardShape {
    Square(i32),
    /// The cells of a 9 by 9 grid whose row and column numbers differ by at most 4.
    Hexagon,
}

impl BoardShape {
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

    /// Returns the row's first column, and the number of cells in the row.
    pub(crate) const fn span(self, row: i32) -> (i32, i32) {
        match self {
            Self::Square(width) => (0, width),
            Self::Hexagon if row <= 4 => (0, 5 + row),
            Self::Hexagon => (row - 4, 13 - row),
        }
    }

    /// The number of the cell at this row and column, or `None` if that is off the board.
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

    /// The row and column of the cell with this number, or `None` if the board has no such cell.
    pub(crate) const fn coordinates(self, index: usize) -> Option<(i32, i32)> {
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

    /// A bitboard of up to `length` cells in a straight line from (`row`, `column`) towards the
    /// edge, in steps of (`down`, `right`). The starting cell is not included.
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
