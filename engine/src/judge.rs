//! One game: whose turn it is, what is legal, and who has won.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use reversi_host::{Answer, Fault, Player, Seed};
use reversi_rules::{Move, Position, Side};

use crate::incident::{Incident, Notation};
use crate::openings::Opening;
use crate::played::{End, Played};
use crate::{IllegalRule, parallel};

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
    pub(crate) seed: Seed,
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
            if let Err(fault) = player.start(side, self.seed.for_side(side)) {
                return game.failed(side, position, player.failure(fault));
            }
        }

        loop {
            let (side, placements) = (position.side(), position.placements());
            let (mut played, mut remark, mut time) = (Move::Pass, None, None);
            if !placements.is_empty() {
                parallel::go_on(self.stop)?;
                let Contestant { player, notation } = &mut contestants[side.index()];
                let asked = self.timed.then(Instant::now);
                let answer = match player.choose(&position, &history) {
                    Ok(answer) => answer,
                    Err(fault) => return game.failed(side, position, player.failure(fault)),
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

#[cfg(test)]
mod tests {
    use reversi_host::History;
    use reversi_rules::Game;

    use super::*;

    /// Gives these answers in turn.
    struct Scripted(std::vec::IntoIter<&'static str>);

    impl Player for Scripted {
        fn start(&mut self, _: Side, _: Seed) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, position: &Position, _: &History) -> Result<Answer, Fault> {
            match self.0.next().expect("the judge asked once too often") {
                "crash" => Err(Fault::Crash("it fell".into())),
                "timeout" => Err(Fault::Timeout("it slept".into())),
                "resign" => Err(Fault::Resigned),
                "stop" => Err(Fault::Stopped),
                name => Ok(position.game().parse_move(name).unwrap().into()),
            }
        }

        fn finish(&mut self) -> bool {
            true
        }
    }

    fn judge(
        start: Position,
        illegal: IllegalRule,
        answers: [&'static str; 2],
    ) -> Result<Played, Fault> {
        let mut players = answers.map(|it| Scripted(Vec::from_iter(it.split(' ')).into_iter()));
        let contestants =
            players.each_mut().map(|player| Contestant { player, notation: Notation::Names });
        let judge = Judge { illegal, seed: Seed::default(), timed: false, stop: &false.into() };
        judge.play(Opening::at(start), contestants, |_| {})
    }

    #[test]
    fn a_forced_pass_is_made_without_asking() {
        let start = "XO---- ------ XO---- ------ ------ ------ O".parse().unwrap();
        let played = judge(start, IllegalRule::Lose, ["c1 c3", ""]).unwrap();
        let names: Vec<_> = played.moves.iter().map(|&it| Game::Six.name_of(it)).collect();
        assert_eq!(names, ["pass", "c1", "pass", "c3"]);
        assert_eq!(
            (played.end, played.discs, played.winner),
            (End::Finished, [6, 0], Some(Side::Black))
        );
    }

    #[test]
    fn each_fault_gives_the_opponent_the_whole_board() {
        for (answer, end, reason) in [
            ("a1", End::Illegal, "it played a1, which turns nothing"),
            ("c3", End::Illegal, "it played c3, which is taken"),
            ("pass", End::Illegal, "it passed, although it could place a disc"),
            ("crash", End::Crash, "it fell"),
            ("timeout", End::Timeout, "it slept"),
            ("resign", End::Resigned, "it resigned"),
        ] {
            let played = judge(Game::Six.start(0), IllegalRule::Lose, ["c2", answer]).unwrap();
            assert_eq!((played.end, played.reason.as_deref()), (end, Some(reason)));
            assert_eq!(
                (played.discs, played.illegal),
                ([36, 0], [0, u32::from(end == End::Illegal)])
            );
        }
    }

    #[test]
    fn under_the_other_rule_an_illegal_move_is_a_pass_and_only_the_first_is_kept() {
        let played = judge(Game::Six.start(0), IllegalRule::Pass, ["a1 a1", "c5 a1"]).unwrap();
        assert_eq!((played.end, played.discs, played.illegal), (End::Finished, [1, 4], [2, 1]));
        assert_eq!(played.incidents.iter().map(|it| it.side).collect::<Vec<_>>(), Side::ALL);
    }

    #[test]
    fn a_stop_is_nobodys_loss() {
        let outcome = judge(Game::Six.start(0), IllegalRule::Lose, ["c2", "stop"]);
        assert!(matches!(outcome, Err(Fault::Stopped)));
    }
}
