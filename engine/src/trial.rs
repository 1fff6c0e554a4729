//! Unrecorded games against `random`, to find out what a bot does.

use std::collections::BTreeSet;

use reversi_rules::{Game, Side};

use crate::incident::Notation;
use crate::judge::{Contestant, Judge, Ply};
use crate::lineup::Entrant;
use crate::openings::{Opening, Starts};
use crate::played::{End, Played};
use crate::{Bot, Error, Result, Settings};

/// Plays a freshly loaded bot as `side` against `random`, with the streams of game `place`.
pub(crate) fn play(
    entrant: &Entrant,
    side: Side,
    opening: Opening,
    place: u64,
    settings: &Settings,
    onlooker: impl FnMut(Ply),
) -> Result<Played> {
    let game = opening.start.game();
    let random = Entrant::new(&Bot::named("random")?, &BTreeSet::new(), &Settings::default())?;
    let (mut own, mut other) = (entrant.player(game, None)?, random.player(game, None)?);
    let mut contestants = [
        Contestant { player: &mut *own, notation: Notation::of(entrant.role) },
        Contestant { player: &mut *other, notation: Notation::Names },
    ];
    contestants.rotate_left(side.index());
    let illegal = settings.illegal_rule(game);
    let judge = Judge { illegal, seed: settings.seed, place, timed: true, stop: &settings.stop };
    let played = judge.play(opening, contestants, onlooker);
    own.finish();
    Ok(played?)
}

/// Refuses a bot that times out with both colours, so that an endless loop does not cost hours.
pub(crate) fn answers_in_time(entrant: &Entrant, game: Game, settings: &Settings) -> Result<()> {
    if !entrant.is_in_worker() {
        return Ok(());
    }
    let opening = Starts::new(None, game, settings.seed)?.for_pair(0);
    let mut reason = String::new();
    for side in Side::ALL {
        let played = play(entrant, side, opening.clone(), side.index() as u64, settings, |_| {})?;
        if played.end != End::Timeout {
            return Ok(());
        }
        reason = played.reason.unwrap_or_default();
    }
    Err(Error::bot(format!("it timed out in both trial games: {reason}")))
}
