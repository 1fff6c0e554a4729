//! Exposes a move generator as function pointers, for code such as `Position` that is not generic
//! over the generator.

use std::sync::LazyLock;

use super::{Generator, Task};
use crate::Game;

/// Function pointers to one move generator's methods.
pub(crate) struct Functions {
    pub(crate) placements: fn(u64, u64) -> u64,
    pub(crate) flips: fn(u64, u64, usize) -> u64,
    /// Plays a placement. Returns the flipped discs, and the opponent's legal placements
    /// afterwards.
    pub(crate) play: fn(u64, u64, usize) -> (u64, u64),
    pub(crate) stable: fn(u64, u64) -> u64,
}

impl Functions {
    /// The game's move generation functions, for the instruction set that is in use.
    #[inline]
    pub(crate) fn of(game: Game) -> &'static Self {
        static ALL: LazyLock<[Functions; 3]> = LazyLock::new(|| {
            std::array::from_fn(|game| super::run(Game::ALL[game], CollectFunctions))
        });
        &ALL[game as usize]
    }
}

struct CollectFunctions;

impl Task for CollectFunctions {
    type Output = Functions;

    fn run<G: Generator>(self, _proof: G) -> Functions {
        #[inline(always)]
        fn generator<G: Generator>() -> G {
            const { assert!(size_of::<G>() == 0) };
            // SAFETY: a generator is a zero-sized type, so this value is a copy of the generator
            // that `run` received.
            unsafe { std::mem::zeroed() }
        }
        Functions {
            placements: |mover, opponent| {
                generator::<G>().enter(
                    #[inline(always)]
                    move || generator::<G>().placements(mover, opponent),
                )
            },
            flips: |mover, opponent, cell| {
                generator::<G>().enter(
                    #[inline(always)]
                    move || generator::<G>().flips(mover, opponent, cell),
                )
            },
            play: |mover, opponent, cell| {
                generator::<G>().enter(
                    #[inline(always)]
                    move || {
                        let flips = generator::<G>().flips(mover, opponent, cell);
                        (
                            flips,
                            generator::<G>()
                                .placements(opponent ^ flips, mover | flips | 1 << cell),
                        )
                    },
                )
            },
            stable: |own, other| {
                generator::<G>().enter(
                    #[inline(always)]
                    move || generator::<G>().stable(own, other),
                )
            },
        }
    }
}
