//! The bot that the 6x6 course asks for: it values stable discs, and looks ahead.
//!
//! The disc count means little until the end of the game, because most discs will be flipped again.
//! A stable disc can never be flipped, so it is a point already won.

use reversi_strategy::{
    Move, OptionSpec, Position, Result, Rng, Setup, Side, Strategy, Thinking, Turn, export,
    look_ahead,
};

/// The value of a stable disc, which can never be flipped.
const STABLE: i32 = 10;
/// The bonus for a corner, in addition to its value as a stable disc. More stable discs can be
/// built outwards from a corner.
const CORNER: i32 = 30;
/// The value of each legal move. A side with few legal moves soon has to play a bad one.
const MOBILITY: i32 = 5;
/// The penalty for a disc next to an empty corner, which may let the opponent take the corner.
const NEXT_TO_EMPTY_CORNER: i32 = -12;

struct Stable {
    depth: u32,
    thinking: Thinking,
}

impl Strategy for Stable {
    const ABOUT: &str = "Values stable discs, corners and mobility, and looks ahead.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("depth", 1..=12, "how many moves to look ahead").or("2")];

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { depth: setup.option("depth")?, thinking: Thinking::default() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let position = turn.position();
        let outlook = look_ahead(&position, self.depth, evaluate);
        // A stable disc is worth one disc in the final score, so dividing the evaluation by
        // `STABLE` gives a rough disc difference.
        let discs = f64::from(outlook.value) / f64::from(if outlook.is_final { 1 } else { STABLE });
        let board = position.game().cells().len() as f64;
        self.thinking = Thinking::default()
            .with_margin(discs.clamp(-board, board))
            .with_depth(self.depth)
            .with_nodes(outlook.nodes);
        rng.pick(outlook.best).unwrap_or(Move::Pass)
    }

    fn thinking(&self) -> Thinking {
        self.thinking
    }
}

/// How good a position is for the side to move.
fn evaluate(position: &Position) -> i32 {
    evaluate_side(position, position.side()) - evaluate_side(position, !position.side())
}

fn evaluate_side(position: &Position, side: Side) -> i32 {
    let discs = position.discs(side);
    let features = [
        (STABLE, position.stable(side)),
        (CORNER, discs & position.game().corners()),
        (MOBILITY, position.placements_of(side)),
        (NEXT_TO_EMPTY_CORNER, discs & position.next_to_empty_corners()),
    ];
    features.iter().map(|(weight, cells)| weight * cells.len() as i32).sum()
}

export!(Stable);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_stable_discs_are_worth_more_than_many_loose_ones() -> Result<()> {
        let position: Position = "XXX--- -OOOO- -OOOO- -OOOO- ------ ------ X".parse()?;
        assert!(position.margin() < 0);
        assert!(evaluate(&position) > 0);
        Ok(())
    }
}
