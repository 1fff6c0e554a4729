//! Plays a course's test of one bot. `grade`, `serve` and the engine in a browser all use this
//! module, so they play the same games.

use std::fmt::Display;
use std::time::Duration;

use super::FirstIncidents;
use crate::error::{Error, Result};
use crate::judge::{Incident, PlayedGame, Ply};
use crate::player::End;
use crate::results::{Match, Outcomes, Tally};
use crate::schedule::{Fixture, Header, RecordedBot, RunKind, Schedule};
use crate::tournament::{GameSetup, Loader, Players};

/// The results of testing one bot, which is in seat 0, against each of the other bots.
#[derive(Debug, Default)]
pub struct CourseTest {
    /// The games that count towards the verdict, in the order in which they were played.
    pub games: Vec<(Fixture, PlayedGame)>,
    /// The result against each opponent, over the games that count towards the verdict.
    pub matches: Vec<Match>,
    /// The result against each opponent over the longer run. The longer run is the test's games
    /// followed by extra games, and shows whether the verdict was luck.
    pub long_run: Vec<Outcomes>,
    /// The tested bot's incidents, in the test or in the longer run.
    pub incidents: FirstIncidents,
}

impl CourseTest {
    /// Plays the test against the bots in seats 1 to `opponents`. Each opponent is played `games`
    /// times `long_run` times, and only the first `games` of those games count towards the verdict.
    ///
    /// Returns an error if an opponent crashes or times out in a game that counts, so that no
    /// student gains a win from a broken opponent.
    pub fn play<L: Loader>(
        players: &mut Players<L>,
        setup: GameSetup,
        opponents: usize,
        games: u64,
        long_run: u64,
    ) -> Result<Self> {
        Self::play_watched(players, setup, opponents, games, long_run, |_, _| {})
    }

    /// As [`Self::play`], and calls `on_move` after each move of each game.
    pub fn play_watched<L: Loader>(
        players: &mut Players<L>,
        setup: GameSetup,
        opponents: usize,
        games: u64,
        long_run: u64,
        mut on_move: impl FnMut(Fixture, Ply),
    ) -> Result<Self> {
        let long_games = games.saturating_mul(long_run.max(1));
        let schedule = Schedule::matches(opponents, long_games);
        let bot = |seat| RecordedBot::new(players.loader.name(seat).into(), None);
        let (game, bots) = (setup.starts.for_pair(0).game(), (0..=opponents).map(bot).collect());
        let header = Header { games: long_games, ..Header::new(RunKind::Tournament, game, bots) };
        let (mut tally, mut test) =
            (Tally::with_schedule(schedule.clone(), header), Self::default());

        for fixture in (0..schedule.game_count()).map(|number| schedule.fixture(number)) {
            let played = players.play(setup, fixture, Some(&mut |ply| on_move(fixture, ply)))?;
            test.incidents.note(fixture, &played);
            tally.add(fixture, &played);
            if fixture.place < games {
                check_opponent(players.loader.name(fixture.pairing + 1), fixture, &played)?;
                test.games.push((fixture, played));
            }
            if fixture.place + 1 == games {
                test.matches.push(tally.summary(fixture.pairing));
            }
        }
        test.long_run = (0..opponents).map(|pairing| tally.summary(pairing).outcomes()).collect();
        Ok(test)
    }

    /// Reloads the tested bot, replays the games that count, and returns whether the bot made the
    /// same moves. Games that ended in a timeout are skipped.
    pub fn is_repeatable<L: Loader>(
        &self,
        players: &mut Players<L>,
        setup: GameSetup,
    ) -> Result<bool> {
        players.discard();
        for (fixture, first) in self.games.iter().filter(|(_, it)| it.end != End::Timeout) {
            let difference = first.first_difference(&players.play(setup, *fixture, None)?);
            if difference.is_some_and(|(position, _)| position.side() == fixture.first_side()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The name of the tested bot's opponent in a game.
    pub fn opponent(&self, fixture: Fixture) -> &str {
        &self.matches[fixture.pairing].bots[1]
    }

    /// The total time that the tested bot took for its moves, in the games that count.
    pub fn time(&self) -> Duration {
        let own = |(fixture, played): &(Fixture, PlayedGame)| played.times[fixture.first_side()];
        self.games.iter().map(|game| own(game).total).sum()
    }
}

/// The error for an opponent that cannot play. This error ends the whole run, because it is not a
/// student's fault.
pub fn unfit_opponent(name: &str, reason: impl Display) -> Error {
    Error::system(format!("the opponent {name} cannot play: {reason}"))
}

fn check_opponent(name: &str, fixture: Fixture, played: &PlayedGame) -> Result<()> {
    let mut theirs = played.incidents_of(!fixture.first_side());
    match theirs.find(|it| matches!(it.cause(), End::Crash | End::Timeout)) {
        Some(Incident { failure, .. }) => {
            let error = unfit_opponent(name, failure.message());
            Err(failure.hint.into_iter().fold(error, Error::with_hint))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use reversi_rules::{Game, Move, Side};

    use super::*;
    use crate::error::ErrorKind;
    use crate::judge::{IllegalRule, Judge, Notation};
    use crate::line::Line;
    use crate::player::{Allowance, Answer, Fault, Player, Seed};
    use crate::schedule::Starts;
    use crate::time::GameClock;

    /// A loader of test bots whose names say how they play. `loads` counts the loads of all bots.
    struct Named {
        names: &'static [&'static str],
        loads: usize,
    }

    /// A test player, which holds its bot's name and the loader's count of loads when it was
    /// loaded.
    struct NamedPlayer(&'static str, usize);

    impl Player for NamedPlayer {
        fn start(&mut self, _: Side, _: Seed) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, line: &Line, _: &Allowance) -> Result<Answer, Fault> {
            let cells: Vec<_> = line.end().placements().iter().collect();
            match self.0 {
                "crashes" => Err(Fault::crash("it fell")),
                "passes" => Ok(Move::Pass.into()),
                "fickle" => Ok(Move::Place(cells[self.1 % cells.len()]).into()),
                _ => Ok(Move::Place(cells[0]).into()),
            }
        }

        fn finish(&mut self) -> bool {
            true
        }
    }

    impl Loader for Named {
        type Loaded = Box<dyn Player>;

        fn name(&self, seat: usize) -> &str {
            self.names[seat]
        }

        fn notation(&self, _: usize) -> Notation {
            Notation::Names
        }

        fn clock(&self, _: usize) -> GameClock {
            GameClock::default()
        }

        fn withdrawal(&self, _: usize) -> Option<&str> {
            None
        }

        fn load(&mut self, seat: usize) -> Result<Self::Loaded, Fault> {
            self.loads += 1;
            Ok(Box::new(NamedPlayer(self.names[seat], self.loads)))
        }
    }

    /// Plays a test of two games against each opponent, with six in the longer run. Also returns
    /// whether the bot is repeatable, and how many loads the test took.
    fn test(names: &'static [&'static str]) -> Result<(CourseTest, bool, usize)> {
        let stop = false.into();
        let judge = Judge::new(IllegalRule::Lose, 1, &stop);
        let setup = GameSetup { judge, starts: &Starts::plain(Game::Six, 1) };
        let mut players = Players::new(Named { names, loads: 0 });
        let test = CourseTest::play(&mut players, setup, names.len() - 1, 2, 3)?;
        let loads = players.loader.loads;
        let is_repeatable = test.is_repeatable(&mut players, setup)?;
        Ok((test, is_repeatable, loads))
    }

    #[test]
    fn the_bot_meets_each_opponent_with_both_colours_and_each_bot_is_loaded_once() {
        let (test, is_repeatable, loads) = test(&["steady", "first", "passes"]).unwrap();
        let seats: Vec<_> = test.games.iter().map(|(fixture, _)| fixture.bots).collect();
        assert_eq!(seats, [[0, 1], [1, 0], [0, 2], [2, 0]]);
        assert_eq!((test.matches[1].wins, test.long_run[1].wins), (2, 6));
        assert!(test.incidents.all().next().is_none() && is_repeatable);
        assert_eq!(loads, 3);
    }

    #[test]
    fn the_bots_own_crash_is_a_loss_and_an_opponents_crash_ends_the_test() {
        let (own, ..) = test(&["crashes", "first"]).unwrap();
        assert_eq!((own.matches[0].losses, own.incidents.all().count()), (2, 1));
        assert_eq!(test(&["first", "crashes"]).unwrap_err().kind(), ErrorKind::System);
    }

    #[test]
    fn a_bot_that_plays_differently_after_a_fresh_load_is_not_repeatable() {
        assert!(!test(&["fickle", "first"]).unwrap().1);
    }
}
