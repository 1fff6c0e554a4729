//! The set of game numbers that have been read from records, for finding duplicate and missing
//! games.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;

/// How many consecutive game numbers share one allocation.
const PAGE: u64 = 256;

/// A map from a game's number to a 16-bit hash of its moves. The map is allocated in pages, so it
/// takes about two bytes a game, however high the numbers are.
#[derive(Debug, Default)]
pub struct Seen {
    pages: BTreeMap<u64, Box<[Option<NonZero<u16>>; PAGE as usize]>>,
}

impl Seen {
    /// Notes that a game has been read, and returns whether it agrees with any earlier game of the
    /// same number. If it does not, the earlier game is kept.
    pub(super) fn note_agrees(&mut self, number: u64, fingerprint: u64) -> bool {
        let page =
            self.pages.entry(number / PAGE).or_insert_with(|| Box::new([None; PAGE as usize]));
        let short = NonZero::new(fingerprint as u16).unwrap_or(NonZero::<u16>::MIN);
        *page[(number % PAGE) as usize].get_or_insert(short) == short
    }

    /// Whether a game with this number has been read.
    pub fn contains(&self, number: u64) -> bool {
        self.pages
            .get(&(number / PAGE))
            .is_some_and(|page| page[(number % PAGE) as usize].is_some())
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let slots = self.pages.iter().flat_map(|(index, page)| (index * PAGE..).zip(page.iter()));
        slots.filter_map(|(number, slot)| slot.map(|_| number))
    }

    /// The ranges of game numbers below `total` that have not been read.
    pub(super) fn gaps(&self, total: u64) -> impl Iterator<Item = Range<u64>> {
        let gaps = self
            .numbers()
            .chain([total])
            .scan(0, |next, number| Some(std::mem::replace(next, number + 1)..number));
        gaps.filter(|gap| !gap.is_empty())
    }
}
