//! Seeded random streams.

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reversi_strategy::{Rng, Side};
use serde::{Deserialize, Serialize};

/// All that a stream depends on.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Seed {
    /// The user's seed.
    pub run: u64,
    /// A game's place in its pairing, or a pair's number.
    pub place: u64,
    /// What the stream is for: a side's index, or another number for another use.
    pub purpose: u64,
    /// What sets a round robin's pairings apart. It is 0 in a match.
    pub pairing: u64,
}

impl Seed {
    /// The seed of the game at this place of a match.
    #[must_use]
    pub fn of_game(run: u64, place: u64) -> Self {
        Self { run, place, ..Self::default() }
    }

    /// The seed of the bot that plays `side` in this game.
    #[must_use]
    pub fn for_side(self, side: Side) -> Self {
        Self { purpose: side.index() as u64, ..self }
    }
}

/// `ChaCha8`, keyed with the fields of a [`Seed`] in little-endian order.
#[derive(Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// The start of the seed's stream.
    #[must_use]
    pub fn new(seed: Seed) -> Self {
        let mut key = [0; 32];
        key.copy_from_slice(
            [seed.run, seed.place, seed.purpose, seed.pairing].map(u64::to_le_bytes).as_flattened(),
        );
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Draws on the stream as a bot does.
    pub fn draw<T>(&mut self, work: impl FnOnce(&mut Rng) -> T) -> T {
        work(&mut Rng::new(&mut || self.next_u64()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha8_keystream() {
        let bytes = Stream::new(Seed::default()).next_u64().to_le_bytes();
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }
}
