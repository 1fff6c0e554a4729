//! The goal of a game: whether the most discs win, or the fewest.

use crate::{Position, Side};

/// What decides a finished game. As text, the goal is `most` or `fewest`.
///
/// The goal changes no rule about moves.
///
/// ```
/// use reversi_rules::{Goal, Position, Side};
///
/// let end: Position = "XXX--- ------ ------ ------ ------ -----O X".parse()?;
/// assert_eq!(Goal::Most.leader(&end), Some(Side::Black));
/// assert_eq!(Goal::Fewest.leader(&end), Some(Side::White));
/// assert_eq!(Goal::Fewest.lead(end.margin()), -2);
/// # Ok::<(), reversi_rules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The side with more discs wins, as in ordinary Reversi.
    #[default]
    Most,
    /// The side with fewer discs wins. This game is also called reversed Reversi or anti-Reversi.
    Fewest,
}

impl Goal {
    /// Both goals, with the default first.
    pub const ALL: [Self; 2] = [Self::Most, Self::Fewest];

    /// Whether this is the goal of ordinary Reversi.
    #[inline]
    #[must_use]
    pub const fn is_most(&self) -> bool {
        matches!(self, Self::Most)
    }

    /// The lead of a side that has `margin` more discs than its opponent. A lead is positive for
    /// the side that is winning.
    #[inline]
    #[must_use]
    pub const fn lead(self, margin: i32) -> i32 {
        if self.is_most() { margin } else { -margin }
    }

    /// The side that would win if the game ended in this position, or `None` for a draw.
    #[inline]
    #[must_use]
    pub fn leader(self, position: &Position) -> Option<Side> {
        position.leader().map(|side| if self.is_most() { side } else { !side })
    }
}
