//! A bot's random stream.

use std::fmt;

/// A stream of random numbers. The judge seeds one for each bot and game.
///
/// Each method's result is fixed by the stream, on every machine and in every release.
pub struct Rng<'a> {
    source: &'a mut dyn FnMut() -> u64,
}

impl<'a> Rng<'a> {
    /// A stream that draws on `source`, for a bot's own tests.
    #[inline]
    pub fn new(source: &'a mut dyn FnMut() -> u64) -> Self {
        Self { source }
    }

    /// 64 random bits, from which a generator of your own can be seeded.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        (self.source)()
    }

    /// A uniform number from 0 to `bound - 1`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // The bias is under bound / 2^64, which no tournament can detect.
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of the items, each as likely as the next.
    #[inline]
    pub fn pick<I>(&mut self, items: I) -> Option<I::Item>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        items.nth(self.below(items.len()))
    }

    /// One of the items, with a probability proportional to its weight.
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
