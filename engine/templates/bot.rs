//! A Reversi bot for all three boards.

use reversi_strategy::{
    Move, OptionSpec, Position, Result, Rng, Setup, Strategy, Turn, best_moves, export,
};

/// The judge makes a new one for each game.
struct MyBot {
    depth: u32,
}

impl Strategy for MyBot {
    const ABOUT: &str = "Looks ahead, and values corners and mobility.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("depth", 1..=10, "plies to look ahead").or("2")];

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { depth: setup.option("depth")? })
    }

    /// Takes its chances from `rng` alone, so that the same seed gives the same games.
    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let best = best_moves(&turn.position(), self.depth, evaluate);
        rng.pick(best).unwrap_or(Move::Pass)
    }
}

/// How good a position is for the side to move. Start here, perhaps with `position.stable(side)`.
fn evaluate(position: &Position) -> i32 {
    let worth = |side| {
        let corners = position.discs(side) & position.game().corners();
        (20 * corners.len() + position.placements_of(side).len()) as i32
    };
    worth(position.side()) - worth(!position.side())
}

export!(MyBot);
