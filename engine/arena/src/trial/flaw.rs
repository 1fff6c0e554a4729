//! The flaws for which a bot is withdrawn before a run. Two trial games, one with each colour, look
//! for these flaws.

use std::time::Duration;

use reversi_rules::{Move, Side};

use crate::error::{Error, Result};
use crate::hint::Hint;
use crate::judge::PlayedGame;
use crate::player::{End, Fault};
use crate::time::GameTime;

/// A kind of failure that gets a bot withdrawn if it occurs in both trial games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The bot runs out of time in one move. A bot with an endless loop would otherwise add hours to
    /// a tournament. Using up a game clock over many moves is an ordinary loss, and not a flaw.
    Timeout,
    /// The bot forfeits before making a legal move. If two such bots met, the bot that moves second
    /// would win without playing.
    FirstMove,
}

impl Flaw {
    /// The flaws for which a bot is withdrawn from a round robin.
    pub const IN_ROUND_ROBIN: &[Self] = &[Self::Timeout, Self::FirstMove];
    /// The flaws for which a bot is withdrawn from a course's test or from a ladder. There a bot is
    /// rated against fixed opponents, so a forfeit at the first move is simply a loss.
    pub const IN_TEST: &[Self] = &[Self::Timeout];

    /// Returns the first of `flaws` that a bot shows in both trial games, with the error that
    /// explains it. `play_as` plays one trial game, in which the bot has `game_time`. The second
    /// game is skipped if the first shows no flaw.
    pub(super) fn find(
        flaws: &[Self],
        game_time: Option<GameTime>,
        mut play_as: impl FnMut(Side) -> Result<PlayedGame>,
    ) -> Result<Option<(Self, Error)>> {
        let (mut suspected, mut last) = (flaws.to_vec(), None);
        for side in Side::ALL {
            if suspected.is_empty() {
                break;
            }
            let played = last.insert(play_as(side)?);
            suspected.retain(|flaw| flaw.shows_in(played, side, game_time));
        }
        Ok(suspected.first().zip(last).map(|(&flaw, played)| (flaw, flaw.explain(played))))
    }

    fn shows_in(self, played: &PlayedGame, side: Side, game_time: Option<GameTime>) -> bool {
        // A pass does not show that the bot made a legal move, because an illegal move may have
        // been counted as a pass.
        let has_placed = || played.plies().any(|(at, it)| at.side() == side && it != Move::Pass);
        let has_spent_clock = |time: GameTime| {
            played.incidents_of(side).any(|it| it.failure.hint == Some(Hint::GameTime))
                && played.move_times_of(side).sum::<Duration>() > time.start / 2
        };
        match self {
            Self::Timeout => played.end == End::Timeout && !game_time.is_some_and(has_spent_clock),
            Self::FirstMove => played.was_forfeited_by(side) && !has_placed(),
        }
    }

    fn explain(self, mut played: PlayedGame) -> Error {
        // The incident is preferred to the bare reason, because the incident also has the fault's
        // line, a hint and the bot's output.
        let error = match played.incidents.pop() {
            Some(incident) => Fault::from(incident.failure).into(),
            None => Error::bot(played.reason.unwrap_or_default()),
        };
        error.at(match self {
            Self::Timeout => "it ran out of time in two games in a row",
            Self::FirstMove => "it failed before its first legal move in two games in a row",
        })
    }
}

#[cfg(test)]
mod tests {
    use reversi_rules::Game;

    use super::*;
    use crate::line::Line;

    /// A game that `side` forfeits with the ending `end`, after making `moves` moves.
    fn forfeit(side: Side, (moves, end): (usize, End)) -> PlayedGame {
        let mut played = PlayedGame::new(Line::at(Game::Six.start(0)));
        for _ in 0..2 * moves + side.index() {
            played.line.push(played.line.end().moves().next().unwrap());
        }
        played.awarded(Some(!side), end, "why".into())
    }

    #[test]
    fn a_flaw_must_show_in_both_games_and_only_a_round_robin_minds_the_first_move() {
        use End::{Crash, Illegal, Timeout};
        for (games, in_round_robin, in_test) in [
            ([(0, Crash), (0, Illegal)], Some(Flaw::FirstMove), None),
            ([(0, Timeout), (0, Crash)], Some(Flaw::FirstMove), None),
            ([(0, Timeout), (0, Timeout)], Some(Flaw::Timeout), Some(Flaw::Timeout)),
            ([(3, Timeout), (0, Timeout)], Some(Flaw::Timeout), Some(Flaw::Timeout)),
            ([(0, Crash), (1, Crash)], None, None),
            ([(1, Crash), (0, Crash)], None, None),
            ([(1, Timeout), (0, Crash)], None, None),
        ] {
            let found = [Flaw::IN_ROUND_ROBIN, Flaw::IN_TEST].map(|flaws| {
                let found = Flaw::find(flaws, None, |side| Ok(forfeit(side, games[side])));
                found.unwrap().map(|(flaw, _)| flaw)
            });
            assert_eq!(found, [in_round_robin, in_test], "{games:?}");
        }
    }
}
