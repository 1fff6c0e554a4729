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

/// Levels 1 to 9 for each board. Each level scores 60% to 90% against the level below, as the
/// benchmark `levels` measures. Rubrics and ladders rest on the levels, so each must keep its
/// strength when the search or the weights change, as the benchmark `steady` measures.
#[rustfmt::skip]
const LEVELS: [[WeakLevel; HIGHEST - 1]; 3] = [
    // 6x6
    [
        noisy(1, 52, 520), noisy(1, 30, 297), noisy(1, 18, 200),
        noisy(1, 11, 138), noisy(1, 6, 91), noisy(2, 5, 68),
        noisy(3, 3, 50), noisy(4, 1, 30), WeakLevel::Searching(650),
    ],
    // 8x8
    [
        noisy(1, 41, 412), noisy(1, 22, 229), noisy(1, 11, 131),
        noisy(2, 8, 103), noisy(2, 2, 59), noisy(3, 0, 45),
        noisy(5, 0, 37), WeakLevel::Searching(1_150), WeakLevel::Searching(4_300),
    ],
    // hex
    [
        noisy(1, 39, 395), noisy(1, 16, 163), noisy(1, 8, 100),
        noisy(1, 5, 62), noisy(1, 2, 35), noisy(2, 1, 28),
        noisy(4, 0, 13), WeakLevel::Searching(88), WeakLevel::Searching(450),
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
