//! The two sides of a game, Black and White.

use std::fmt;
use std::ops::Not;

/// One of the two players' colours. `!side` is the opposite colour.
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

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}
