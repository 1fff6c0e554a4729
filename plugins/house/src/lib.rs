//! The 6x6 course's house bot. It takes a corner if it can, and otherwise avoids cells next to an
//! empty corner. Among the remaining moves, it flips the most discs.

use reversi_strategy::{Move, Result, Rng, Setup, Strategy, Turn, export};

struct House;

impl Strategy for House {
    const ABOUT: &str = "Takes corners, avoids giving them away, and flips the most discs.";

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let position = turn.position();
        let legal = position.placements();
        let candidates = (legal & position.game().corners())
            .or_if_empty(legal - position.next_to_empty_corners())
            .or_if_empty(legal);
        rng.pick(candidates.best_by(|cell| position.flips(cell).len())).into()
    }
}

export!(House);
