//! How a bot goes on with its game after the judge has played a random move for it.

use reversi_rules::Side;

use crate::player::{Failure, Fault, Player, Seed};

/// A bot that dies on this many turns in a row is not loaded again in that game. Loading may take
/// seconds, so a bot that always dies would otherwise hold up a whole tournament.
const MAX_DEATHS: u8 = 3;

/// The state of one bot in one game, as far as its failures affect its later turns.
#[derive(Clone, Copy, Debug)]
pub struct Recovery {
    /// Whether the bot can go on after a move that it did not make.
    takes_over: bool,
    /// The seed of the game.
    pub(super) seed: Seed,
    /// On how many of its latest turns in a row the bot has died.
    deaths: u8,
    has_failed: bool,
}

impl Recovery {
    /// The state of a bot that has not failed. `takes_over` says whether the bot can go on after a
    /// move that it did not make.
    pub fn new(takes_over: bool) -> Self {
        Self { takes_over, seed: Seed::default(), deaths: 0, has_failed: false }
    }

    /// Takes note of a turn on which the bot made a legal move, or else had this `failure`.
    #[inline]
    pub(super) fn note(&mut self, failure: Option<&Failure>) {
        let has_died = failure.is_some_and(|it| !it.is_survived);
        self.deaths = if has_died { self.deaths.saturating_add(1) } else { 0 };
        self.has_failed = failure.is_some();
    }

    /// Whether the bot's last turn ended in a failure.
    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Why the bot is not asked for any more moves after its failure, if that is so.
    pub(super) fn why_out(&self) -> Option<&'static str> {
        if self.takes_over {
            (self.deaths >= MAX_DEATHS)
                .then_some("the bot died on three turns in a row, so it is not started again")
        } else {
            Some("the bot keeps its own board, and its protocol cannot tell it of a random move")
        }
    }

    /// Starts the bot afresh if it has died.
    pub(super) fn revive(&self, player: &mut dyn Player, side: Side) -> Result<(), Fault> {
        if self.deaths == 0 {
            return Ok(());
        }
        player.reload()?;
        player.start(side, self.seed.for_side(side))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use reversi_rules::{Game, Goal, Move};

    use super::*;
    use crate::judge::{Contestant, IllegalRule, Judge, Notation, PlayedGame};
    use crate::line::Line;
    use crate::player::{Allowance, Answer, End};
    use crate::record::RecordedGame;
    use crate::time::{GameClock, Overrun};

    /// A test player with one letter for each of its turns. The last letter repeats. The letters
    /// are `l` for a legal move, `i` for an illegal one, `e` for an error after 400 ms, `d` for a
    /// death, and `t` for a timeout.
    #[derive(Default)]
    struct Lettered {
        letters: &'static str,
        turns: usize,
        reloads: usize,
    }

    impl Player for Lettered {
        fn start(&mut self, _: Side, _: Seed) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, line: &Line, _: &Allowance) -> Result<Answer, Fault> {
            let letter = self.letters.as_bytes()[self.turns.min(self.letters.len() - 1)];
            let (crash, time) =
                (Failure::new(End::Crash, "it fell", None), Duration::from_millis(400));
            self.turns += 1;
            match letter {
                b'l' => Ok(Move::from(line.end().placements().first()).into()),
                b'i' => Ok(Answer::no_move("it returned None")),
                b'e' => Err(Failure { is_survived: true, time: Some(time), ..crash }.into()),
                b'd' => Err(crash.into()),
                _ => Err(Fault::new(End::Timeout, "it slept", None)),
            }
        }

        fn reload(&mut self) -> Result<(), Fault> {
            self.reloads += 1;
            Ok(())
        }

        fn finish(&mut self) -> bool {
            true
        }
    }

    /// Plays a game under the rule `random`, and checks that its record reads back. `prepare` may
    /// change Black's contestant. Returns the game and Black's player.
    fn play(letters: [&'static str; 2], prepare: fn(&mut Contestant)) -> (PlayedGame, Lettered) {
        let mut players = letters.map(|letters| Lettered { letters, ..Lettered::default() });
        let mut contestants = players.each_mut().map(|player| Contestant {
            player,
            notation: Notation::Names,
            clock: GameClock::default(),
            recovery: Recovery::new(true),
        });
        prepare(&mut contestants[0]);
        let (stop, start) = (false.into(), Line::at(Game::Six.start(0)));
        let played =
            Judge::new(IllegalRule::Random, 1, &stop).play(start, contestants, None).unwrap();
        let recorded = RecordedGame::between(0, ["a", "b"], &played);
        let read = recorded.played(Game::Six, Goal::Most, IllegalRule::Random).unwrap();
        assert_eq!((read.winner, &read.random_moves), (played.winner, &played.random_moves));
        let [black, _] = players;
        (played, black)
    }

    #[test]
    fn each_kind_of_failure_gets_the_same_random_move_and_only_a_dead_bot_is_reloaded() {
        let games = ["lil", "lel", "ldl"].map(|black| play([black, "l"], |_| {}));
        for (played, _) in &games {
            assert_eq!((played.end, played.illegal), (End::Finished, [1, 0]));
            assert_eq!((&played.line, &played.random_moves), (&games[0].0.line, &vec![2]));
        }
        assert_eq!(games.map(|(_, black)| black.reloads), [0, 0, 1]);
    }

    #[test]
    fn a_timeout_loses_and_so_does_a_game_without_a_legal_move_of_ones_own() {
        for (letters, end, winner) in [
            (["iel", "lt"], End::Timeout, None),
            (["lit", "l"], End::Timeout, Some(Side::White)),
            (["i", "l"], End::Illegal, Some(Side::White)),
            (["l", "ei"], End::Crash, Some(Side::Black)),
            (["e", "i"], End::Crash, None),
        ] {
            let (played, _) = play(letters, |_| {});
            assert_eq!((played.end, played.winner), (end, winner), "{letters:?}");
        }
        assert_eq!(play(["eeeeel", "l"], |_| {}).0.end, End::Finished);
    }

    #[test]
    fn a_bot_is_no_longer_asked_after_three_deaths_in_a_row_or_once_its_board_is_wrong() {
        let (played, black) = play(["lddldddl", "l"], |_| {});
        assert_eq!((played.end, black.turns, black.reloads), (End::Finished, 7, 4));
        let (played, black) = play(["lil", "l"], |it| it.recovery = Recovery::new(false));
        assert_eq!((played.end, black.turns), (End::Finished, 2));
    }

    #[test]
    fn the_time_before_an_error_is_charged_to_the_clock() {
        let (played, black) = play(["e", "l"], |it| {
            let control = serde_json::from_str(r#"{"time":"1"}"#).unwrap();
            it.clock = GameClock::new(control, Overrun::Loses);
        });
        assert_eq!((played.end, black.turns), (End::Timeout, 3));
    }
}
