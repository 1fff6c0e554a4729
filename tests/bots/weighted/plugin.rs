//! A 6x6 plugin that avoids corners, because its weights have the wrong signs.

mod distance;

use reversi_strategy::{Game, Move, Result, Rng, Setup, Strategy, Turn, export};

const CORNER: i32 = -30;
const NEAR: f64 = 20.0;
const BY_DISTANCE: [f64; 3] = [CORNER as f64, NEAR, 0.0];
// USE

struct Weighted;

impl Strategy for Weighted {
    fn new(_: &Setup) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Move {
        let value = |it: &Move| -BY_DISTANCE[distance::from_corner(Game::Six.name_of(*it))];
        turn.position().moves().min_by(|a, b| value(a).total_cmp(&value(b))).unwrap()
    }
}

export!(Weighted);
