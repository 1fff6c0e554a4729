//! The champion's levels 1 to 9, which are weaker than its full strength. They make human-like
//! mistakes: they look less far ahead, like flipping many discs, and slightly misjudge moves. No
//! level ever plays a purely random move.

use reversi_search::Analyst;
use reversi_strategy::{Cell, Game, Move, Position, Rng, Thinking};

/// The level at which the champion plays at full strength.
pub const HIGHEST: usize = 10;

#[derive(Clone, Copy)]
pub enum WeakLevel {
    Noisy(NoisyPlayer),
    /// Uses the full search and endgame solver with this node budget, but not the opening book.
    Searching(u64),
}

/// A weak player: a shallow search whose move values are distorted by greed and random noise.
/// `greed` and `noise` are in tenths of a disc.
#[derive(Clone, Copy)]
pub struct NoisyPlayer {
    plies: u32,
    /// The bonus that a move gets for each disc that it flips.
    greed: i32,
    /// The largest random error that is added to a move's value. Small errors are the most likely.
    noise: i32,
    /// The percentage by which `greed` and `noise` are scaled in the current game. It is `None`
    /// until the player's first move.
    error_percent: Option<i32>,
}

const fn noisy(plies: u32, greed: i32, noise: i32) -> WeakLevel {
    WeakLevel::Noisy(NoisyPlayer { plies, greed, noise, error_percent: None })
}

/// Levels 1 to 9 for each board. Each level is tuned to score 60% to 85% against the level below,
/// as measured by the `levels` benchmark.
#[rustfmt::skip]
const LEVELS: [[WeakLevel; HIGHEST - 1]; 3] = [
    // 6x6
    [
        noisy(1, 50, 500), noisy(1, 27, 270), noisy(1, 16, 175),
        noisy(1, 9, 112), noisy(1, 4, 62), noisy(2, 3, 50),
        noisy(3, 2, 33), noisy(4, 1, 17), WeakLevel::Searching(1_500),
    ],
    // 8x8
    [
        noisy(1, 40, 400), noisy(1, 20, 205), noisy(1, 9, 105),
        noisy(2, 7, 88), noisy(2, 1, 33), noisy(3, 0, 18),
        noisy(5, 0, 14), WeakLevel::Searching(4_500), WeakLevel::Searching(22_000),
    ],
    // hex
    [
        noisy(1, 45, 450), noisy(1, 20, 200), noisy(1, 11, 125),
        noisy(1, 6, 75), noisy(1, 2, 35), noisy(2, 2, 35),
        noisy(4, 0, 14), WeakLevel::Searching(300), WeakLevel::Searching(1_700),
    ],
];

impl WeakLevel {
    /// The settings for level `number`, counted from 1. Returns `None` for the full-strength level.
    pub fn of(game: Game, number: usize) -> Option<Self> {
        LEVELS[game as usize].get(number - 1).copied()
    }
}

impl NoisyPlayer {
    /// Picks the placement with the best distorted value. Also returns the search depth and that
    /// placement's undistorted value.
    pub fn choose(
        &mut self,
        analyst: &mut Analyst,
        position: &Position,
        rng: &mut Rng,
    ) -> (Move, Thinking) {
        // On 8x8, the size of the player's errors varies from game to game. A more consistent
        // player would almost never beat the next level up.
        let error_percent = *self.error_percent.get_or_insert_with(|| match position.game() {
            Game::Eight => 40 + rng.below(121) as i32,
            _ => 100,
        });
        analyst.allow(u64::MAX);
        let mut margins = [0.0; 64];
        let noisy_value = |cell: Cell| {
            let discs = analyst.rank_at_depth(position, &mut [Move::Place(cell)], self.plies);
            margins[cell.index()] = discs.unwrap_or_default();
            let [up, down] = [(); 2].map(|()| rng.below(self.noise as usize + 1) as i32);
            let flipped = position.flips(cell).len() as i32;
            (10.0 * margins[cell.index()]) as i32
                + (self.greed * flipped + up - down) * error_percent / 100
        };
        let best = position.placements().best_by(noisy_value);
        let chosen = rng.pick(best);
        let mut thinking = Thinking::default().with_depth(self.plies);
        thinking.margin = chosen.map(|cell| margins[cell.index()].into());
        (chosen.into(), thinking)
    }
}
