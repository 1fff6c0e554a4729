//! A Reversi bot for all three boards.

use reversi_strategy::{
    Move, OptionSpec, Position, Result, Rng, Setup, Strategy, Turn, best_moves, export,
};

/// The bot's state. The judge creates a new `MyBot` for each game.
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

    /// Chooses a move. Take all random numbers from `rng`, so that the games are repeatable.
    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let best = best_moves(&turn.position(), self.depth, evaluate);
        rng.pick(best).unwrap_or(Move::Pass)
    }
}

/// Scores a position for the side to move: higher is better. To improve the bot, start here, for
/// example by counting `position.stable(side)`, the discs that can never be flipped.
fn evaluate(position: &Position) -> i32 {
    let worth = |side| {
        let corners = position.discs(side) & position.game().corners();
        (20 * corners.len() + position.placements_of(side).len()) as i32
    };
    worth(position.side()) - worth(!position.side())
}

export!(MyBot);
