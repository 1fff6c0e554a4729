//! The three games, and what their boards look like.

use crate::geometry::Geometry;
use crate::{Cell, Cells, Position, Side};

/// The cells of hex that start with a disc, as the course numbers them.
const HEX_START: [usize; 10] = [34, 44, 45, 54, 55, 56, 64, 65, 66, 67];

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

    /// How many starting positions there are: 1,022 on hex, and otherwise 1.
    #[must_use]
    pub const fn start_count(self) -> usize {
        match self {
            Self::Six | Self::Eight => 1,
            Self::Hex => (1 << HEX_START.len()) - 2,
        }
    }

    /// The starting position numbered `lot`, modulo [`Game::start_count`].
    #[must_use]
    pub fn start(self, lot: usize) -> Position {
        let mut discs = [Cells::EMPTY; 2];
        let mut put = |side: Side, row: usize, column: usize| {
            let cell: Cells = self.cell_at(row, column).into_iter().collect();
            discs[side.index()] = discs[side.index()] | cell;
        };
        if self == Self::Hex {
            // Each bit is a coin. The two draws of a single colour are left out.
            let coins = 1 + lot % self.start_count();
            for (coin, number) in HEX_START.into_iter().enumerate() {
                put(Side::ALL[coins >> coin & 1], number / 10 - 1, number % 10 - 1);
            }
        } else {
            let middle = self.width() / 2;
            put(Side::White, middle - 1, middle - 1);
            put(Side::Black, middle - 1, middle);
            put(Side::Black, middle, middle - 1);
            put(Side::White, middle, middle);
        }
        Position::of_movers(self, discs[0], discs[1], Side::Black)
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
