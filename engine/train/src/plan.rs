//! The amount of self-play that trains each game's weights.

use reversi_rules::Game;

use crate::self_play::SearchEffort;

/// The number of self-play games in a training run, and the search effort for their moves.
pub struct TrainingPlan {
    pub rounds: usize,
    pub games_per_round: usize,
    /// The search effort that training works up to by its last round.
    pub effort: SearchEffort,
}

impl TrainingPlan {
    pub fn of(game: Game) -> Self {
        let (rounds, nodes, solved) = match game {
            Game::Six => (150, 600, 13),
            Game::Hex => (140, 600, 11),
            _ => (400, 800, 13),
        };
        Self { rounds, games_per_round: 1500, effort: SearchEffort { nodes, solved } }
    }

    /// The search effort for a round. The node budget starts at a fifth of the full budget and
    /// grows linearly, because deep searches are wasted on barely trained weights.
    pub fn effort_in(&self, round: usize) -> SearchEffort {
        let (done, all) = (round as u64, self.rounds as u64);
        SearchEffort { nodes: self.effort.nodes * (all + 4 * done) / (5 * all), ..self.effort }
    }
}
