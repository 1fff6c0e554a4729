//! A cell, and the move that places a disc on one.

/// A cell, numbered from 0 in reading order. Its [`Game`](crate::Game) knows its name and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell with this number, unless it is too large for any board.
    #[inline]
    #[must_use]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The cell's place in reading order, below 64.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares every table look-up its bounds check.
        self.0 as usize & 63
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// What a side does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Puts a disc on the cell.
    Place(Cell),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// The cell of a placement.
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

/// No cell is a pass, so that a bot can end with `rng.pick(cells).into()`.
impl From<Option<Cell>> for Move {
    #[inline]
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::Pass, Self::Place)
    }
}
