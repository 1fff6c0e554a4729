//! How much is played for each game's weights.

use reversi_rules::Game;

/// How much is played, and how well.
pub struct Plan {
    pub rounds: usize,
    pub games_a_round: usize,
    /// Plies of search for each move.
    pub depth: u32,
    /// The most empty cells of a position that is solved instead.
    pub solved: usize,
}

impl Plan {
    pub fn of(game: Game) -> Self {
        let (rounds, depth, solved) = match game {
            Game::Six => (100, 4, 12),
            Game::Hex => (100, 3, 11),
            _ => (200, 3, 12),
        };
        Self { rounds, games_a_round: 1500, depth, solved }
    }
}
