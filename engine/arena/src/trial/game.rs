//! One game against `random`.

use reversi_rules::Side;

use crate::error::Result;
use crate::judge::{Contestant, Judge, Notation, Played, Ply};
use crate::line::Line;
use crate::player::{Local, Plugin};

/// Plays a bot as `side` against the stock plugin `random`.
pub fn play(
    judge: Judge,
    (Contestant { player, notation }, side): (Contestant, Side),
    random: Plugin,
    opening: Line,
    onlooker: impl FnMut(Ply),
) -> Result<Played> {
    let mut random = Local::open(random, opening.game(), &[])?;
    let mut contestants = [
        Contestant { player, notation },
        Contestant { player: &mut random, notation: Notation::Names },
    ];
    contestants.rotate_left(side.index());
    Ok(judge.play(opening, contestants, onlooker)?)
}
