//! The starting positions of each game.

use crate::{Cells, Game, Position, Side};

/// The ten cells that start with a disc on the hex board. Each number is a cell's name: its row and
/// then its column, both counted from 1.
const HEX_START: [usize; 10] = [34, 44, 45, 54, 55, 56, 64, 65, 66, 67];

impl Game {
    /// The number of different starting positions: 1,022 on hex, and 1 on the square boards.
    #[must_use]
    pub const fn start_count(self) -> usize {
        match self {
            Self::Six | Self::Eight => 1,
            Self::Hex => (1 << HEX_START.len()) - 2,
        }
    }

    /// The starting position numbered `lot`. The number is taken modulo [`Game::start_count`].
    #[must_use]
    pub fn start(self, lot: usize) -> Position {
        let mut discs = [Cells::EMPTY; 2];
        let mut put = |side: Side, row: usize, column: usize| {
            let cell: Cells = self.cell_at(row, column).into_iter().collect();
            discs[side] = discs[side] | cell;
        };
        if self == Self::Hex {
            // Each bit of `coins` gives the colour of one starting disc. The two patterns in which
            // all ten discs have the same colour are excluded.
            let coins = 1 + lot % self.start_count();
            for (coin, name) in HEX_START.into_iter().enumerate() {
                put(Side::ALL[coins >> coin & 1], name / 10 - 1, name % 10 - 1);
            }
        } else {
            let middle = self.width() / 2;
            put(Side::White, middle - 1, middle - 1);
            put(Side::Black, middle - 1, middle);
            put(Side::Black, middle, middle - 1);
            put(Side::White, middle, middle);
        }
        Position::for_mover(self, discs[0], discs[1], Side::Black)
    }
}
