//! Plays one game between two loaded bots, from its opening to its result.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reversi_rules::{Goal, Move, Position, Side};
use reversi_strategy::Thinking;

use super::illegal_rule::IllegalRule;
use super::incident::Incident;
use super::played::PlayedGame;
use super::ruling::{Contestant, Ruling, rule_on_move};
use crate::line::Line;
use crate::player::{Fault, Seed};

/// The rules and settings with which one game is played.
#[derive(Clone, Copy, Debug)]
pub struct Judge<'a> {
    /// Whether the most discs win, or the fewest.
    pub goal: Goal,
    /// The penalty for an illegal move.
    pub illegal: IllegalRule,
    /// The seed from which both bots' random streams are derived.
    pub seed: Seed,
    /// A function that returns the time since some fixed moment, to estimate how long moves take in
    /// a game without a time control. With `None`, such moves are not timed.
    pub wall_clock: Option<fn() -> Duration>,
    /// Whether to collect a bot's output move by move. A forfeit's incident then has only the output
    /// of its own move.
    pub asks_printed: bool,
    /// The cancellation flag. Once the flag is set, the game is abandoned before the next move.
    pub stop: &'a AtomicBool,
}

/// One move of a game in progress, as the judge reports it to an [`OnMove`].
#[derive(Debug)]
pub struct Ply<'a> {
    /// The position in which the move was made.
    pub before: &'a Position,
    /// The move that was applied to the board. It is the judge's pass or random move if the bot
    /// failed.
    pub played: Move,
    /// The bot's own remark on the move, or the reason why the bot failed.
    pub remark: Option<&'a str>,
    /// What the bot has reported of its search for the move.
    pub thinking: Option<Thinking>,
    /// What the bot printed for the move, if [`Judge::asks_printed`] is set and the bot was asked.
    pub printed: Option<String>,
    /// How long the bot took. `None` for a forced pass, and in a game that is not timed.
    pub time: Option<Duration>,
}

/// An optional callback that is called after each move of a game. Most games have none.
pub type OnMove<'a> = Option<&'a mut dyn FnMut(Ply)>;

impl<'a> Judge<'a> {
    /// The judge for the first game of a match with this seed. The most discs win, and moves are
    /// not timed.
    pub fn new(illegal: IllegalRule, seed: u64, stop: &'a AtomicBool) -> Self {
        let seed = Seed::of_game(seed, 0);
        Self { goal: Goal::Most, illegal, seed, wall_clock: None, asks_printed: false, stop }
    }

    /// Plays a game between `contestants`, who are given as Black and then White.
    ///
    /// A bot that fails loses the game, so an error means a cancellation or a system failure. The
    /// caller must call `finish` on both players afterwards.
    pub fn play(
        &self,
        opening: Line,
        contestants: [Contestant; 2],
        on_move: OnMove,
    ) -> Result<PlayedGame, Fault> {
        self.play_moves(opening, contestants, on_move).map(PlayedGame::with_idle_sides_beaten)
    }

    /// Plays a game until it is over, or until a bot forfeits on its turn.
    #[inline]
    fn play_moves(
        &self,
        opening: Line,
        mut contestants: [Contestant; 2],
        mut on_move: OnMove,
    ) -> Result<PlayedGame, Fault> {
        let mut game = PlayedGame::new(opening.with_goal(self.goal));
        game.line.reserve_game();
        if contestants.iter().any(|it| it.clock.control().is_timed()) {
            for contestant in &mut contestants {
                contestant.clock.measure();
            }
        }
        for (side, contestant) in Side::ALL.into_iter().zip(&mut contestants) {
            if let Err(fault) = contestant.start(side, self.seed) {
                let incident = Incident::blame(side, *game.start(), fault)?;
                return Ok(game.forfeited(incident));
            }
        }
        while !game.line.end().is_over() {
            check_cancelled(self.stop)?;
            let contestant = &mut contestants[game.line.end().side()];
            if let Some(forfeit) = self.take_turn(&mut game, contestant, &mut on_move)? {
                return Ok(game.forfeited(*forfeit));
            }
        }
        Ok(game.finished())
    }

    /// Plays one turn. Appends the move to the game, or returns the incident if the bot forfeits.
    #[inline]
    fn take_turn(
        &self,
        game: &mut PlayedGame,
        contestant: &mut Contestant,
        on_move: &mut OnMove,
    ) -> Result<Option<Box<Incident>>, Fault> {
        let is_asked = !game.line.end().placements().is_empty();
        let began = self.wall_clock.filter(|_| is_asked).map(|clock| (clock, clock()));
        let ruling = rule_on_move(contestant, &game.line, self.illegal)?;
        let estimate = began.map(|(clock, began)| clock().saturating_sub(began));
        let time = contestant.clock.last_move().filter(|_| is_asked).or(estimate);
        let printed = (self.asks_printed && is_asked).then(|| contestant.player.take_printed());

        let (played, remark) = match ruling {
            Ruling::Legal(played, remark) => (played, remark),
            Ruling::Excused(played, incident) => {
                let note = if played == Move::Pass { "" } else { "a random move, because " };
                let remark = format!("{note}{}", incident.failure.message()).into();
                game.add_excused(played, *incident);
                (played, Some(remark))
            }
            Ruling::Forfeit(mut incident) => {
                if let Some(printed) = printed {
                    incident.failure.printed = printed;
                }
                return Ok(Some(incident));
            }
        };
        let before = game.line.end();
        let has_thought = is_asked && !contestant.recovery.has_failed();
        let thinking = if has_thought { contestant.player.thinking() } else { None };
        if let Some(thinking) = &thinking {
            game.efforts[before.side()].add(thinking);
        }
        if let Some(time) = time {
            game.times[before.side()].add(time);
        }
        if let Some(on_move) = on_move {
            on_move(Ply { before, played, remark: remark.as_deref(), thinking, printed, time });
        }
        if contestant.clock.allowance().is_measured {
            game.move_times.push(time.unwrap_or_default());
        }
        game.line.push(played);
        Ok(None)
    }
}

/// Returns [`Fault::Stopped`] if the cancellation flag `stop` is set.
#[inline]
pub fn check_cancelled(stop: &AtomicBool) -> Result<(), Fault> {
    if stop.load(Ordering::Relaxed) { Err(Fault::Stopped) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use reversi_rules::Game;

    use super::*;
    use crate::judge::notation::Notation;
    use crate::judge::recovery::Recovery;
    use crate::player::{Allowance, Answer, End, Player};
    use crate::time::{GameClock, Overrun};

    /// A test player that gives a fixed list of answers, one for each turn. Each takes 400 ms.
    struct Scripted(std::vec::IntoIter<&'static str>);

    impl Player for Scripted {
        fn start(&mut self, _: Side, _: Seed) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault> {
            match self.0.next().expect("the judge asked once too often") {
                "crash" => Err(Fault::crash("it fell")),
                "timeout" => Err(Fault::new(End::Timeout, "it slept", None)),
                "resign" => Err(Fault::new(End::Resigned, "it resigned", None)),
                "stop" => Err(Fault::Stopped),
                name => {
                    let mut answer = Answer::from(line.game().parse_move(name).unwrap());
                    answer.time = allowance.is_measured.then_some(Duration::from_millis(400));
                    Ok(answer)
                }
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
    ) -> Result<PlayedGame, Fault> {
        judge_with(GameClock::default(), start, illegal, answers)
    }

    /// Plays a game in which Black has the `clock`, and White has no time control.
    fn judge_with(
        clock: GameClock,
        start: Position,
        illegal: IllegalRule,
        answers: [&'static str; 2],
    ) -> Result<PlayedGame, Fault> {
        let mut players = answers.map(|it| Scripted(it.split(' ').collect::<Vec<_>>().into_iter()));
        let mut contestants = players.each_mut().map(|player| Contestant {
            player,
            notation: Notation::Names,
            clock: GameClock::default(),
            recovery: Recovery::new(true),
        });
        contestants[0].clock = clock;
        Judge::new(illegal, 0, &false.into()).play(Line::at(start), contestants, None)
    }

    #[test]
    fn a_forced_pass_is_made_without_asking() {
        let start = "XO---- ------ XO---- ------ ------ ------ O".parse().unwrap();
        let played = judge(start, IllegalRule::Lose, ["c1 c3", ""]).unwrap();
        let names: Vec<_> = played.moves().map(|it| Game::Six.name_of(it)).collect();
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
    fn a_bot_loses_when_its_clock_runs_out_and_both_bots_times_are_kept() {
        let clock =
            GameClock::new(serde_json::from_str(r#"{"time":"0.5"}"#).unwrap(), Overrun::Loses);
        let played = judge_with(clock, Game::Six.start(0), IllegalRule::Lose, ["c2 b3", "b2"]);
        let played = played.unwrap();
        assert_eq!((played.end, played.winner), (End::Timeout, Some(Side::White)));
        assert_eq!(played.move_times, [Duration::from_millis(400); 2]);
    }

    #[test]
    fn a_stop_is_nobodys_loss() {
        let outcome = judge(Game::Six.start(0), IllegalRule::Lose, ["c2", "stop"]);
        assert!(matches!(outcome, Err(Fault::Stopped)));
    }
}
