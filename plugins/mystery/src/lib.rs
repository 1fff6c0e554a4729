//! A stand-in for the Hexareversi course's stronger opponent. It searches three plies ahead, and
//! values each disc by the rank of its cell.

use reversi_strategy::{
    Cells, Move, Position, Result, Rng, Setup, Strategy, Turn, best_moves, export,
};

const PLIES: u32 = 3;
/// The value of a disc next to an occupied corner. Such a disc can no longer give the corner away,
/// so this replaces the cell's usual low rank.
const BESIDE_A_TAKEN_CORNER: i32 = 7;

struct Mystery {
    ranks: Vec<i32>,
}

impl Mystery {
    fn evaluate(&self, position: &Position) -> i32 {
        let game = position.game();
        let sheltered = game.next_to(game.corners() - position.empty());
        let worth = |discs: Cells| {
            let ranks: i32 = (discs - sheltered).iter().map(|cell| self.ranks[cell.index()]).sum();
            ranks + BESIDE_A_TAKEN_CORNER * (discs & sheltered).len() as i32
        };
        worth(position.discs(position.side())) - worth(position.discs(!position.side()))
    }
}

impl Strategy for Mystery {
    const ABOUT: &str = "Looks three moves ahead, and values each disc by its cell.";

    fn new(setup: &Setup) -> Result<Self> {
        let game = setup.game();
        Ok(Self { ranks: game.cells().iter().map(|cell| game.rank(cell).into()).collect() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let best = best_moves(&turn.position(), PLIES, |position| self.evaluate(position));
        rng.pick(best).unwrap_or(Move::Pass)
    }
}

export!(Mystery);
