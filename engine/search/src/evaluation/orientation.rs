//! How the hidden units move when the board is rotated or reflected.
//!
//! Some hidden units belong to a corner, some to an edge, and the rest to the whole board. A
//! pattern's image that is rotated or reflected adds its row to units that are moved likewise. So
//! the network can tell neighbouring patterns from distant ones, and still values a position and
//! its mirror images alike.

use reversi_rules::Game;

/// The number of hidden units, which is the number of weights in a row. A row fills a cache line.
pub const WIDTH: usize = 64;
/// A unit moves only within its block of this many units, which every SIMD instruction set can
/// shuffle in one step. The blocks belong to the corners and to the edges in turn.
pub const BLOCK: usize = 16;

/// The number of rotations that map the board onto itself, which is its number of corners.
#[must_use]
pub const fn rotations(game: Game) -> usize {
    if matches!(game, Game::Hex) { 6 } else { 4 }
}

/// A rotation of the board, which is perhaps followed by a reflection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// The number of turns from one corner to the next.
    pub turns: usize,
    /// Whether the board is reflected after the turns.
    pub is_mirrored: bool,
}

impl Orientation {
    /// All the orientations of a game's board, in the order of [`Orientation::index`].
    pub fn all(game: Game) -> impl Iterator<Item = Self> + Clone {
        (0..2 * rotations(game)).map(Self::nth)
    }

    pub(super) const fn nth(index: usize) -> Self {
        Self { turns: index / 2, is_mirrored: index % 2 == 1 }
    }

    /// This orientation's number, from 0 for the unchanged board up to 11.
    #[must_use]
    #[inline(always)]
    pub const fn index(self) -> usize {
        2 * self.turns + self.is_mirrored as usize
    }

    /// The hidden unit to which this orientation moves `unit`.
    #[must_use]
    pub const fn unit(self, game: Game, unit: usize) -> usize {
        let corners = rotations(game);
        let (block, each) = (unit / BLOCK, BLOCK / corners);
        let place = unit % BLOCK / each;
        // Hex leaves four units of each block to the whole board, and a square two whole blocks.
        if place >= corners || (corners == 4 && block >= 2) {
            return unit;
        }
        let turned = (place + self.turns) % corners;
        // The reflection keeps the first corner in place, and swaps the two edges beside it.
        let moved =
            if self.is_mirrored { (corners - turned - block % 2) % corners } else { turned };
        block * BLOCK + moved * each + unit % each
    }
}
