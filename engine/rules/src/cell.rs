//! The types for a cell of the board and for a move.

/// A cell of the board, numbered from 0 in reading order: left to right, then top to bottom. A
/// [`Game`](crate::Game) converts a cell to its name, or to its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell with this number, or `None` if the number is 64 or more.
    #[inline]
    #[must_use]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The cell's number in reading order, which is below 64.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        // The mask never changes the value. It lets the compiler omit the bounds check when the
        // index is used with a table of 64 entries.
        self.0 as usize & 63
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// A move: a side either places a disc or passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Puts a disc on the cell.
    Place(Cell),
    /// Passes the turn to the opponent without changing the board.
    Pass,
}

impl Move {
    /// The cell on which the move places a disc, or `None` for a pass.
    #[must_use]
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell) => Some(cell),
            Self::Pass => None,
        }
    }
}

impl From<Cell> for Move {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::Place(cell)
    }
}

/// Converts `None` to a pass, so that a bot can return `rng.pick(cells).into()`.
impl From<Option<Cell>> for Move {
    #[inline]
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::Pass, Self::Place)
    }
}
