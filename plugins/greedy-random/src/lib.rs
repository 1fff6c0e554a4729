//! The Hexareversi course's second random player. It picks a placement with a probability
//! proportional to the number of discs that the placement flips.

use reversi_strategy::{Move, Result, Rng, Setup, Strategy, Turn, export};

struct GreedyRandom;

impl Strategy for GreedyRandom {
    const ABOUT: &str = "Plays at random, but prefers moves that turn more discs.";

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let position = turn.position();
        rng.pick_weighted(position.placements(), |cell| position.flips(cell).len()).into()
    }
}

export!(GreedyRandom);
