//! Unrecorded games against `random`, to find out what a bot does.

use reversi_arena::error::Result;
use reversi_arena::judge::{Contestant, Judge, Notation, Played, Ply};
use reversi_arena::line::Line;
use reversi_arena::player::Local;
use reversi_rules::Side;

use crate::bot::stock::Stock;

/// Plays a bot as `side` against `random`.
pub(crate) fn play(
    judge: Judge,
    Contestant { player, notation }: Contestant,
    side: Side,
    opening: Line,
    onlooker: impl FnMut(Ply),
) -> Result<Played> {
    let random = Stock::named("random").expect("it is a stock bot");
    let mut random = Local::open(random.plugin()?, opening.game(), &[])?;
    let mut contestants = [
        Contestant { player, notation },
        Contestant { player: &mut random, notation: Notation::Names },
    ];
    contestants.rotate_left(side.index());
    Ok(judge.play(opening, contestants, onlooker)?)
}
