//! A training sample: a position, and the disc difference that the evaluation should predict for it.

use reversi_rules::{Game, Position};

/// Training keeps a hundred million samples in memory, so a sample has no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Sample {
    /// The bitboards of the mover and of the opponent.
    discs: [u64; 2],
    label: f32,
}

impl Sample {
    pub fn new(position: &Position, label: f32) -> Self {
        let discs = [position.side(), !position.side()].map(|side| position.discs(side).bits());
        Self { discs, label }
    }

    pub const fn discs(self) -> [u64; 2] {
        self.discs
    }

    pub const fn label(self) -> f32 {
        self.label
    }

    /// The number of empty cells.
    pub fn empty(self, game: Game) -> usize {
        game.cells().len() - (self.discs[0] | self.discs[1]).count_ones() as usize
    }
}
