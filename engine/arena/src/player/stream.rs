//! Reproducible streams of random numbers, for the bots and for drawing openings.

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reversi_strategy::{Rng, Side};
use serde::{Deserialize, Serialize};

/// The four numbers that determine a random stream.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Seed {
    /// The seed of the whole run, which the user can set.
    pub run: u64,
    /// The game's number within its pairing. For drawing an opening, the number of the pair of
    /// games.
    pub place: u64,
    /// Who uses the stream: 0 for Black's bot, 1 for White's bot, and 2 for drawing openings. The
    /// numbers from 2^32 on are for the judge's random moves.
    pub purpose: u64,
    /// A number that gives each pairing of a round robin different streams. It is 0 in a match.
    pub pairing: u64,
}

impl Seed {
    /// The seed of game number `place`, counted from 0, in a match whose seed is `run`.
    #[must_use]
    pub fn of_game(run: u64, place: u64) -> Self {
        Self { run, place, ..Self::default() }
    }

    /// The seed of the bot that plays `side` in this game.
    #[must_use]
    pub fn for_side(self, side: Side) -> Self {
        Self { purpose: side.index() as u64, ..self }
    }

    /// The seed of the random move that the judge may play in this game after `ply` moves.
    #[must_use]
    pub fn for_random_move(self, ply: usize) -> Self {
        Self { purpose: (1 << 32) + ply as u64, ..self }
    }
}

/// A random number generator: `ChaCha8`, whose key is the four fields of a [`Seed`] as
/// little-endian bytes. Changing the key's layout would change every game.
#[derive(Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// A generator at the start of the stream for `seed`.
    #[must_use]
    pub fn new(seed: Seed) -> Self {
        let mut key = [0; 32];
        key.copy_from_slice(
            [seed.run, seed.place, seed.purpose, seed.pairing].map(u64::to_le_bytes).as_flattened(),
        );
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Calls `work` with an [`Rng`] that draws from this stream, in the same way as a bot's `Rng`.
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
