//! One game against `random`.

use reversi_rules::Side;

use crate::error::{Error, Result};
use crate::hint::Hint;
use crate::judge::{Contestant, Judge, Notation, Played, Ply};
use crate::line::Line;
use crate::player::{End, Local, Plugin};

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

/// Refuses a bot that times out with both colours, so that an endless loop does not cost hours.
pub fn check_time(mut play_as: impl FnMut(Side) -> Result<Played>) -> Result<()> {
    let mut failure = None;
    for side in Side::ALL {
        let played = play_as(side)?;
        if played.end != End::Timeout {
            return Ok(());
        }
        failure = played.reason;
    }
    let reason = format!("it timed out in both trial games: {}", failure.unwrap_or_default());
    Err(Error::bot(reason).with_hint(Hint::MoveTime))
}
