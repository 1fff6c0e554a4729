//! Counting the game tree, to test and time move generation.

use crate::Position;

impl Position {
    /// The number of leaves `depth` plies from here. A pass is a ply, and a finished game is one
    /// leaf.
    ///
    /// ```
    /// assert_eq!(reversi_rules::Game::Eight.start(0).perft(5), 1396);
    /// ```
    #[must_use]
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => {
                let placements = self.placements();
                let free_pass = self.game().allows_free_pass();
                (placements.len() as u64 + u64::from(free_pass)).max(1)
            }
            _ => self
                .moves()
                .map(|next| self.play_unchecked(next).perft(depth - 1))
                .sum::<u64>()
                .max(1),
        }
    }
}
