//! Which game has which number.

use std::fmt;
use std::str::FromStr;

use reversi_rules::Side;

use crate::{Error, Result};

/// A round robin. Pairings run (0, 1), (0, 2), …, (1, 2), …, and each one's games follow each other.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub(crate) pairings: Vec<[usize; 2]>,
    games: u64,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub(crate) number: u64,
    pub(crate) pairing: usize,
    /// Its place in the pairing.
    pub(crate) place: u64,
    /// The bots that play Black and White.
    pub(crate) bots: [usize; 2],
}

impl Fixture {
    /// The colour of the pairing's first bot.
    pub(crate) fn first_side(&self) -> Side {
        Side::ALL[(self.place % 2) as usize]
    }

    /// The number of its colour-swapped pair in the pairing.
    pub(crate) fn pair(&self) -> u64 {
        self.place / 2
    }
}

impl Schedule {
    pub(crate) fn new(bots: usize, games: u64) -> Self {
        let pairings =
            (0..bots).flat_map(|first| (first + 1..bots).map(move |second| [first, second]));
        Self { pairings: pairings.collect(), games }
    }

    pub(crate) fn len(&self) -> u64 {
        self.pairings.len() as u64 * self.games
    }

    pub(crate) fn fixture(&self, number: u64) -> Fixture {
        let (pairing, place) = ((number / self.games) as usize, number % self.games);
        let [first, second] = self.pairings[pairing];
        Fixture {
            number,
            pairing,
            place,
            bots: if place % 2 == 0 { [first, second] } else { [second, first] },
        }
    }
}

/// A fixed share of a schedule, written and parsed as `K/N` with K from 0.
///
/// Games are dealt to the shards two at a time, so each gets its share of slow and fast bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// The numbers of its games, in order, in a schedule of `total`.
    pub(crate) fn numbers(self, total: u64) -> impl Iterator<Item = u64> + Send {
        let firsts = (2 * u64::from(self.index)..total).step_by(2 * self.count as usize);
        firsts.flat_map(move |first| first..total.min(first + 2))
    }

    pub(crate) fn len(self, total: u64) -> u64 {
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
        shard.ok_or_else(|| Error::input("a shard is K/N, with K from 0 to N-1, as in 0/4"))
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
                assert_eq!(shard.numbers(total).count() as u64, shard.len(total));
                assert!(shard.len(total).abs_diff(total / u64::from(count)) <= 2);
                all.extend(shard.numbers(total));
            }
            all.sort_unstable();
            assert_eq!(all, (0..total).collect::<Vec<_>>());
        }
    }
}
