//! The two sides of a game, Black and White.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two players' colours. `!side` is the opposite colour.
///
/// A side can index any array of two values that has Black's value first:
///
/// ```
/// use reversi_rules::Side;
///
/// let mut wins = [0, 0];
/// wins[Side::White] += 1;
/// assert_eq!(wins, [0, 1]);
/// assert_eq!(["Ann", "Bob"][Side::Black], "Ann");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Black moves first, and is written `X`.
    Black,
    /// White moves second, and is written `O`.
    White,
}

impl Side {
    /// Both sides, with Black first.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The side as an array index: 0 for Black and 1 for White.
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn letter(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side.index()]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}
