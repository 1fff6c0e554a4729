//! A bot's counts of wins, draws and losses, and the points that they earn.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// How many games a bot has won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcomes {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

/// These methods are for the engine's own crates, and are not part of the library's API.
#[doc(hidden)]
impl Outcomes {
    /// The outcome of one game, in which the bot earned 0, 1 or 2 half points.
    pub fn of_game(half_points: usize) -> Self {
        let [losses, draws, wins] = [0, 1, 2].map(|it| u64::from(it == half_points));
        Self { wins, draws, losses }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The bot's points divided by its games, from 0 to 1. `None` if there are no games.
    pub fn share(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The course's mark: the bot's percentage of the points, to one decimal. `None` if the bot
    /// fails, which it does with less than half of the points.
    pub fn quality(self) -> Option<f64> {
        self.share().filter(|&share| share >= 0.5).map(|share| (1000.0 * share).round() / 10.0)
    }
}

impl Add for Outcomes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl Sum for Outcomes {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}
