//! The three games, and what their boards look like.

use crate::geometry::Geometry;
use crate::outline::Outline;
use crate::{Cell, Cells};

const SIX: Geometry = Geometry::new(Outline::Square(6));
const EIGHT: Geometry = Geometry::new(Outline::Square(8));
const HEX: Geometry = Geometry::new(Outline::Hexagon);

/// A board and its rules. It is written and parsed as `6x6`, `8x8` or `hex`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Game {
    /// Reversi on 36 cells.
    #[default]
    Six,
    /// Reversi on 64 cells, also known as Othello.
    Eight,
    /// Hexareversi: 61 hexagonal cells, a start drawn by lot, and free passing.
    Hex,
}

impl Geometry {
    #[inline]
    pub(crate) const fn of(game: Game) -> &'static Self {
        [&SIX, &EIGHT, &HEX][game as usize]
    }
}

impl Game {
    /// Every game.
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

    /// The number of rows, which is also the length of the longest.
    #[must_use]
    pub fn width(self) -> usize {
        self.geometry().outline.width() as usize
    }

    /// Every cell of the board.
    #[inline]
    #[must_use]
    pub fn cells(self) -> Cells {
        Cells(self.geometry().cells)
    }

    /// The four or six corners.
    #[inline]
    #[must_use]
    pub fn corners(self) -> Cells {
        Cells(self.geometry().corners)
    }

    /// The outermost cells, corners included.
    #[inline]
    #[must_use]
    pub fn edges(self) -> Cells {
        Cells(self.geometry().edges)
    }

    /// The cells that touch one of `cells`, diagonally too.
    #[inline]
    #[must_use]
    pub fn next_to(self, cells: Cells) -> Cells {
        let neighbours = &self.geometry().neighbours;
        Cells(cells.iter().fold(0, |bits, cell| bits | neighbours[cell.index()]))
    }

    /// What the hex course thinks a cell is worth, from 9 for a corner to 1 for the inner cell
    /// next to one.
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

    /// The cell at a row and column, both counted from 0. On hex, cell `34` is at (2, 3).
    #[must_use]
    pub fn cell_at(self, row: usize, column: usize) -> Option<Cell> {
        let (row, column) = (row.try_into().ok()?, column.try_into().ok()?);
        Cell::new(self.geometry().outline.index(row, column)?)
    }

    /// The inverse of [`Game::cell_at`].
    ///
    /// # Panics
    ///
    /// If the cell is not on this board.
    #[must_use]
    pub fn row_and_column(self, cell: Cell) -> (usize, usize) {
        let place = self.geometry().outline.place(cell.index());
        let (row, column) = place.expect("the cell is on this board");
        (row as usize, column as usize)
    }
}
