//! The positions that games begin with.

use crate::{Cells, Game, Position, Side};

/// The cells of hex that start with a disc, as the course numbers them.
const HEX_START: [usize; 10] = [34, 44, 45, 54, 55, 56, 64, 65, 66, 67];

impl Game {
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
}
