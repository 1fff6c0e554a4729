//! Splits a tournament's games into shards, so that several machines can each play one shard.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// One of N equal parts of a tournament's games. As text, a shard is `K/N`, where K is from 0 to
/// N-1.
///
/// Games are dealt to the shards two at a time, so every shard gets a similar mix of slow and fast
/// bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// These items are for the engine's own crates, and are not part of the library's API.
#[doc(hidden)]
impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn has(self, number: u64) -> bool {
        number / 2 % u64::from(self.count) == u64::from(self.index)
    }

    /// How many games this shard has, if the whole schedule has `total` games.
    pub fn game_count(self, total: u64) -> u64 {
        let round = 2 * u64::from(self.count);
        total / round * 2 + (total % round).saturating_sub(2 * u64::from(self.index)).min(2)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let shard =
            numbers.map(|(index, count)| Self { index, count }).filter(|it| it.index < it.count);
        shard.ok_or_else(|| {
            Error::input(
                "write a shard as K/N, with K from 0 to N-1: 0/4 is the first of four shards",
            )
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_any_schedule_exactly_and_evenly() {
        for (total, count) in (0..40).flat_map(|total| (1..9).map(move |count| (total, count))) {
            let mut all = Vec::new();
            for shard in (0..count).map(|index| Shard { index, count }) {
                let numbers = (0..total).filter(|&number| shard.has(number));
                assert_eq!(numbers.clone().count() as u64, shard.game_count(total));
                assert!(shard.game_count(total).abs_diff(total / u64::from(count)) <= 2);
                all.extend(numbers);
            }
            all.sort_unstable();
            assert_eq!(all, (0..total).collect::<Vec<_>>());
        }
    }
}
