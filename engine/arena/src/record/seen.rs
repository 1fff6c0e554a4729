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

/// Whether a game's number has been read before.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Novelty {
    New,
    /// The same game has been read before.
    Repeat,
    /// A different game with the same number has been read before.
    Conflict,
}

impl Seen {
    pub(super) fn insert(&mut self, number: u64, fingerprint: u64) -> Novelty {
        let page =
            self.pages.entry(number / PAGE).or_insert_with(|| Box::new([None; PAGE as usize]));
        let short = NonZero::new(fingerprint as u16).unwrap_or(NonZero::<u16>::MIN);
        match &mut page[(number % PAGE) as usize] {
            Some(first) if *first == short => Novelty::Repeat,
            Some(_) => Novelty::Conflict,
            vacant => {
                *vacant = Some(short);
                Novelty::New
            }
        }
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
