//! The simplest player: any legal placement.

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
