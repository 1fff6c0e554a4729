//! The random number generator that the engine gives to a bot.

use std::fmt;

/// A stream of random numbers. The engine seeds a separate stream for each bot in each game.
///
/// For a given seed, every method returns the same results on every machine and in every release.
pub struct Rng<'a> {
    source: &'a mut dyn FnMut() -> u64,
}

impl<'a> Rng<'a> {
    /// Makes a stream that takes its random bits from `source`. Useful in a bot's unit tests.
    #[inline]
    pub fn new(source: &'a mut dyn FnMut() -> u64) -> Self {
        Self { source }
    }

    /// Returns 64 random bits, which you can use to seed a generator of your own.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        (self.source)()
    }

    /// A uniformly random number from 0 to `bound - 1`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // Scaling by multiplication has a bias below bound / 2^64, which no tournament can detect.
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Picks one of the items uniformly at random. Returns `None` if there are no items.
    #[inline]
    pub fn pick<I>(&mut self, items: I) -> Option<I::Item>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        items.nth(self.below(items.len()))
    }

    /// Puts `items` in a random order, by the Fisher–Yates method.
    #[doc(hidden)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Picks one of the items at random, with a probability proportional to its weight. Returns
    /// `None` if the weights add up to 0.
    pub fn pick_weighted<I>(
        &mut self,
        items: I,
        weight: impl Fn(I::Item) -> usize,
    ) -> Option<I::Item>
    where
        I: IntoIterator<Item: Copy, IntoIter: Clone>,
    {
        let mut items = items.into_iter();
        let lot = self.below(items.clone().map(&weight).sum());
        let mut reached = 0;
        items.find(|&item| {
            reached += weight(item);
            lot < reached
        })
    }
}

impl fmt::Debug for Rng<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng").finish_non_exhaustive()
    }
}
