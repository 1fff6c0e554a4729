//! The Hexareversi course's third random player. It considers only the legal cells of the highest
//! rank, and picks among them with a probability proportional to the number of discs flipped.

use reversi_strategy::{Move, Result, Rng, Setup, Strategy, Turn, export};

struct PositionRandom;

impl Strategy for PositionRandom {
    const ABOUT: &str = "Plays on the best cells it can, and prefers to turn more discs.";

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let position = turn.position();
        let best = position.placements().best_by(|cell| position.game().rank(cell));
        rng.pick_weighted(best, |cell| position.flips(cell).len()).into()
    }
}

export!(PositionRandom);
