//! Unrecorded games against `random`, to find out what a bot does.

use reversi_host::{Local, Seed};
use reversi_rules::Side;

use crate::bot::stock::Stock;
use crate::incident::Notation;
use crate::judge::{Contestant, Judge, Ply};
use crate::openings::Opening;
use crate::played::Played;
use crate::{Result, Settings};

/// Plays a bot as `side` against `random`, with the streams of game `place`.
pub(crate) fn play(
    own: Contestant,
    side: Side,
    opening: Opening,
    place: u64,
    settings: &Settings,
    onlooker: impl FnMut(Ply),
) -> Result<Played> {
    let game = opening.start.game();
    let random = Stock::named("random").expect("it is a stock bot");
    let mut random = Local::open(random.plugin()?, game, &[])?;
    let mut contestants = [
        Contestant { player: own.player, notation: own.notation },
        Contestant { player: &mut random, notation: Notation::Names },
    ];
    contestants.rotate_left(side.index());
    let (illegal, seed) = (settings.illegal_rule(game), Seed::of_game(settings.seed, place));
    let judge = Judge { illegal, seed, timed: true, stop: &settings.stop };
    Ok(judge.play(opening, contestants, onlooker)?)
}
