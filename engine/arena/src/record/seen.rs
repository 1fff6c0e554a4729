//! Which games have been read.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;

const PAGE: u64 = 256;

/// A short fingerprint for each game's number: two bytes a game, wherever in the schedule.
#[derive(Debug, Default)]
pub struct Seen {
    pages: BTreeMap<u64, Box<[Option<NonZero<u16>>; PAGE as usize]>>,
}

/// How a game relates to those before it.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Novelty {
    New,
    Repeat,
    /// Another game has had the same number.
    Rival,
}

impl Seen {
    pub(super) fn insert(&mut self, number: u64, fingerprint: u64) -> Novelty {
        let page =
            self.pages.entry(number / PAGE).or_insert_with(|| Box::new([None; PAGE as usize]));
        let short = NonZero::new(fingerprint as u16).unwrap_or(NonZero::<u16>::MIN);
        match &mut page[(number % PAGE) as usize] {
            Some(first) if *first == short => Novelty::Repeat,
            Some(_) => Novelty::Rival,
            vacant => {
                *vacant = Some(short);
                Novelty::New
            }
        }
    }

    /// Whether a game of this number has been read.
    pub fn contains(&self, number: u64) -> bool {
        self.pages
            .get(&(number / PAGE))
            .is_some_and(|page| page[(number % PAGE) as usize].is_some())
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let slots = self.pages.iter().flat_map(|(index, page)| (index * PAGE..).zip(page.iter()));
        slots.filter_map(|(number, slot)| slot.map(|_| number))
    }

    /// The runs of numbers below `total` that have not been seen.
    pub(super) fn gaps(&self, total: u64) -> impl Iterator<Item = Range<u64>> {
        let gaps = self
            .numbers()
            .chain([total])
            .scan(0, |next, number| Some(std::mem::replace(next, number + 1)..number));
        gaps.filter(|gap| !gap.is_empty())
    }
}
