//! The simplest stock bot, which picks a legal placement uniformly at random.

use reversi_strategy::{Move, Result, Rng, Setup, Strategy, Turn, export};

struct Random;

impl Strategy for Random {
    const ABOUT: &str = "Plays any legal move.";

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        rng.pick(turn.position().placements()).into()
    }
}

export!(Random);
