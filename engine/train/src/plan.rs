//! The amount of self-play that trains each game's weights.

use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::self_play::SearchEffort;
use crate::spreads::Survey;

/// The number of self-play games in a training run, and the search effort for their moves.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TrainingPlan {
    pub rounds: usize,
    pub games_per_round: usize,
    /// The search effort of all but the first rounds.
    pub effort: SearchEffort,
}

/// How much is measured to fit a game's spreads.
pub const fn survey(game: Game) -> Survey {
    match game {
        Game::Hex => Survey { games: 100, deepest: 9, solved: 16 },
        _ => Survey { games: 100, deepest: 10, solved: 19 },
    }
}

impl TrainingPlan {
    pub fn of(game: Game) -> Self {
        let (rounds, games_per_round, solved) = match game {
            Game::Six => (200, 3000, 13),
            Game::Hex => (240, 2500, 11),
            _ => (640, 5000, 12),
        };
        Self { rounds, games_per_round, effort: SearchEffort { depth: 4, solved } }
    }

    /// The λ of TD(λ) for a round. It starts high, so that the results of games soon reach their
    /// openings. Later the searches are good, and their values are less noisy than the results.
    pub fn lambda_in(round: usize) -> f32 {
        (1.0 - round as f32 / 200.0).max(0.7)
    }

    /// The search effort for a round. The first quarter of the rounds gets less, because deep
    /// searches are wasted on barely trained weights.
    pub const fn effort_in(&self, round: usize) -> SearchEffort {
        let SearchEffort { depth, solved } = self.effort;
        if round < self.rounds / 4 {
            SearchEffort { depth: depth / 2, solved: solved - 2 }
        } else {
            self.effort
        }
    }
}
