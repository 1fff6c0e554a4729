//! One game: whose turn it is, what is legal, and who has won.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use reversi_host::{Answer, Fault, Player, Seed};
use reversi_rules::{Move, Position, Side};

use crate::IllegalRule;
use crate::incident::{Incident, Notation};
use crate::openings::Opening;
use crate::played::{End, Played};

/// A player in its seat for one game.
pub(crate) struct Contestant<'a> {
    pub(crate) player: &'a mut dyn Player,
    pub(crate) notation: Notation,
}

/// What the judge tells an onlooker after each move.
pub(crate) struct Ply<'a> {
    pub(crate) before: Position,
    pub(crate) played: Move,
    /// What the bot remarked, or why its move was illegal.
    pub(crate) remark: Option<&'a str>,
    /// How long the bot took, if it was asked in a timed game.
    pub(crate) time: Option<Duration>,
}

/// The terms of one game.
pub(crate) struct Judge<'a> {
    pub(crate) illegal: IllegalRule,
    pub(crate) seed: u64,
    /// The game's place in its pairing.
    pub(crate) place: u64,
    pub(crate) timed: bool,
    pub(crate) stop: &'a AtomicBool,
}

impl Judge<'_> {
    /// Plays a game, Black's contestant first. It fails only where neither bot is at fault.
    /// The caller finishes both players.
    pub(crate) fn play(
        &self,
        opening: Opening,
        mut contestants: [Contestant; 2],
        mut onlooker: impl FnMut(Ply),
    ) -> Result<Played, Fault> {
        let (mut position, mut history) = (opening.start, opening.history());
        let mut game = Played::new(opening);
        for (side, Contestant { player, .. }) in Side::ALL.into_iter().zip(&mut contestants) {
            if let Err(fault) = player.start(side, Seed::of_bot(self.seed, self.place, side)) {
                return game.failed(side, position, fault, player.printed());
            }
        }

        loop {
            let (side, placements) = (position.side(), position.placements());
            let (mut played, mut remark, mut time) = (Move::Pass, None, None);
            if !placements.is_empty() {
                if self.stop.load(Ordering::Relaxed) {
                    return Err(Fault::Stopped);
                }
                let Contestant { player, notation } = &mut contestants[side.index()];
                let asked = self.timed.then(Instant::now);
                let answer = match player.choose(&position, &history) {
                    Ok(answer) => answer,
                    Err(fault) => return game.failed(side, position, fault, player.printed()),
                };
                time = asked.map(|asked| asked.elapsed());

                match answer.chosen() {
                    Some(Move::Place(cell)) if placements.contains(cell) => {
                        (played, remark) = (cell.into(), answer.text);
                    }
                    Some(Move::Pass) if position.game().allows_free_pass() => remark = answer.text,
                    _ => {
                        let reason = objection(&position, &answer, *notation);
                        remark = Some(reason.as_str().into());
                        game.illegal[side.index()] += 1;
                        let end = if self.illegal == IllegalRule::Lose {
                            End::Illegal
                        } else {
                            End::Finished
                        };
                        let incident =
                            Incident { side, end, position, reason, printed: player.printed() };
                        if end == End::Illegal {
                            return Ok(game.forfeited(incident));
                        } else if game.illegal[side.index()] == 1 {
                            game.incidents.push(incident);
                        }
                    }
                }
            } else if position.is_over() {
                return Ok(game.finished(&position));
            }

            onlooker(Ply { before: position, played, remark: remark.as_deref(), time });
            game.moves.push(played);
            history.push(played);
            position = position.play_unchecked(played);
        }
    }
}

/// Why an answer is illegal.
pub(crate) fn objection(position: &Position, answer: &Answer, notation: Notation) -> String {
    let game = position.game();
    match answer.chosen() {
        None => answer.text.as_deref().unwrap_or("it returned no move").to_owned(),
        Some(Move::Pass) => "it passed, although it could place a disc".into(),
        Some(Move::Place(cell)) if !game.cells().contains(cell) => {
            format!("it returned cell number {}, which is not on the board", cell.index())
        }
        Some(Move::Place(cell)) => {
            let why = if position.empty().contains(cell) { "turns nothing" } else { "is taken" };
            match notation {
                Notation::Names => format!("it played {}, which {why}", game.name_of(cell)),
                Notation::RowAndColumn => {
                    format!(
                        "it returned {:?}, which is {} and {why}",
                        game.row_and_column(cell),
                        game.name_of(cell)
                    )
                }
            }
        }
    }
}
