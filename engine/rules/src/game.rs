//! The three supported games, and queries about their boards, such as corners and neighbours.

use crate::geometry::Geometry;
use crate::shape::BoardShape;
use crate::{Cell, Cells};

const SIX: Geometry = Geometry::new(BoardShape::Square(6));
const EIGHT: Geometry = Geometry::new(BoardShape::Square(8));
const HEX: Geometry = Geometry::new(BoardShape::Hexagon);

/// A variant of Reversi: a board and its rules. As text, a game is `6x6`, `8x8` or `hex`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Game {
    /// Reversi on 36 cells.
    #[default]
    Six,
    /// Reversi on 64 cells, also known as Othello.
    Eight,
    /// Hexareversi, on 61 hexagonal cells. The starting position is random, and a side may pass at
    /// any time.
    Hex,
}

impl Geometry {
    #[inline]
    pub(crate) const fn of(game: Game) -> &'static Self {
        [&SIX, &EIGHT, &HEX][game as usize]
    }
}

impl Game {
    /// All the supported games.
    pub const ALL: &[Self] = &[Self::Six, Self::Eight, Self::Hex];

    #[inline]
    pub(crate) fn geometry(self) -> &'static Geometry {
        static GEOMETRIES: [&Geometry; 3] =
            [Geometry::of(Game::Six), Geometry::of(Game::Eight), Geometry::of(Game::Hex)];
        GEOMETRIES[self as usize]
    }

    /// Whether a side may pass although it could place a disc.
    #[inline]
    #[must_use]
    pub const fn allows_free_pass(self) -> bool {
        matches!(self, Self::Hex)
    }

    /// The number of rows on the board, which is also the number of cells in the longest row.
    #[must_use]
    pub fn width(self) -> usize {
        self.geometry().shape.width() as usize
    }

    /// Every cell of the board.
    #[inline]
    #[must_use]
    pub fn cells(self) -> Cells {
        Cells(self.geometry().cells)
    }

    /// The board's corner cells: four on a square board, and six on hex.
    #[inline]
    #[must_use]
    pub fn corners(self) -> Cells {
        Cells(self.geometry().corners)
    }

    /// The cells along the board's edge, including the corners.
    #[inline]
    #[must_use]
    pub fn edges(self) -> Cells {
        Cells(self.geometry().edges)
    }

    /// The cells that are adjacent to any of `cells`, including diagonal neighbours.
    #[inline]
    #[must_use]
    pub fn next_to(self, cells: Cells) -> Cells {
        let neighbours = &self.geometry().neighbours;
        Cells(cells.iter().fold(0, |bits, cell| bits | neighbours[cell.index()]))
    }

    /// The strategic value of a cell in the Hexareversi course's table. The values run from 9 for a
    /// corner down to 1 for the inner cell next to a corner.
    #[must_use]
    pub fn rank(self, cell: Cell) -> u8 {
        let touches = |cells: Cells| !(self.next_to(cell.into()) & cells).is_empty();
        match (self.edges().contains(cell), touches(self.corners())) {
            _ if self.corners().contains(cell) => 9,
            (true, false) => 6,
            (false, true) => 1,
            (false, false) if touches(self.edges()) => 2,
            _ => 3,
        }
    }

    /// The cell at a row and column, both counted from 0, or `None` if that is off the board. On
    /// hex, the cell named `34` is at (2, 3).
    #[must_use]
    pub fn cell_at(self, row: usize, column: usize) -> Option<Cell> {
        let (row, column) = (row.try_into().ok()?, column.try_into().ok()?);
        Cell::new(self.geometry().shape.index(row, column)?)
    }

    /// The row and column of a cell, both counted from 0. The inverse of [`Game::cell_at`].
    ///
    /// # Panics
    ///
    /// If the cell is not on this board.
    #[must_use]
    pub fn row_and_column(self, cell: Cell) -> (usize, usize) {
        let coordinates = self.geometry().shape.coordinates(cell.index());
        let (row, column) = coordinates.expect("the cell is on this board");
        (row as usize, column as usize)
    }
}
