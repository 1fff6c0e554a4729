//! Why a bot is withdrawn after its two trial games.

use reversi_rules::{Move, Side};

use crate::error::{Error, Result};
use crate::hint::Hint;
use crate::judge::Played;
use crate::player::{End, Fault};

/// A failure that a bot shows with both colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It times out. An endless loop would cost hours.
    Timeout,
    /// It forfeits before its first legal move. Among several such bots, the one that moves second
    /// would win each game.
    FirstMove,
}

impl Flaw {
    /// The flaws that withdraw a bot from a round robin.
    pub const IN_ROUND_ROBIN: &[Self] = &[Self::Timeout, Self::FirstMove];
    /// The flaws that withdraw a bot which is rated against fixed opponents, for a mark or in a
    /// ladder. Its forfeits are true losses there.
    pub const IN_TEST: &[Self] = &[Self::Timeout];

    /// The first of these flaws that a bot shows in both trial games, and the message for it.
    /// The second game is played only if the first shows one of them.
    pub(super) fn find(
        flaws: &[Self],
        mut play_as: impl FnMut(Side) -> Result<Played>,
    ) -> Result<Option<(Self, Error)>> {
        let (mut suspected, mut last) = (flaws.to_vec(), None);
        for side in Side::ALL {
            if suspected.is_empty() {
                break;
            }
            let played = last.insert(play_as(side)?);
            suspected.retain(|flaw| flaw.shows_in(played, side));
        }
        Ok(suspected.first().zip(last).map(|(&flaw, played)| (flaw, flaw.explain(played))))
    }

    fn shows_in(self, played: &Played, side: Side) -> bool {
        // Where an illegal move counts as a pass, a pass is no sign of a legal move.
        let has_placed = || played.plies().any(|(at, it)| at.side() == side && it != Move::Pass);
        match self {
            Self::Timeout => played.end == End::Timeout,
            Self::FirstMove => played.was_forfeited_by(side) && !has_placed(),
        }
    }

    fn explain(self, mut played: Played) -> Error {
        let plain = Error::bot(played.reason.unwrap_or_default());
        match self {
            Self::Timeout => plain.at("it timed out in both trial games").with_hint(Hint::MoveTime),
            Self::FirstMove => {
                // The incident also has advice, and what the bot printed.
                let fault = played.incidents.pop().map(|it| Fault::Bot(Box::new(it.failure)));
                let error = fault.map_or(plain, Error::from);
                error.at("it forfeited both trial games before its first legal move")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use reversi_rules::Game;

    use super::*;
    use crate::line::Line;

    /// A game that `side` forfeits in this way, after this many moves of its own.
    fn forfeit(side: Side, (moves, end): (usize, End)) -> Played {
        let mut played = Played::new(Line::at(Game::Six.start(0)));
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
                let found = Flaw::find(flaws, |side| Ok(forfeit(side, games[side.index()])));
                found.unwrap().map(|(flaw, _)| flaw)
            });
            assert_eq!(found, [in_round_robin, in_test], "{games:?}");
        }
    }
}
