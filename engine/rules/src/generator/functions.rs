//! A generator as plain functions, for code that is not compiled for each one.

use std::sync::LazyLock;

use super::{Generator, Task};
use crate::Game;

pub(crate) struct Functions {
    pub(crate) placements: fn(u64, u64) -> u64,
    pub(crate) flips: fn(u64, u64, usize) -> u64,
    /// The flips, and then the opponent's placements.
    pub(crate) play: fn(u64, u64, usize) -> (u64, u64),
    pub(crate) stable: fn(u64, u64) -> u64,
}

impl Functions {
    /// Those of the path in use.
    #[inline]
    pub(crate) fn of(game: Game) -> &'static Self {
        static ALL: LazyLock<[Functions; 3]> =
            LazyLock::new(|| std::array::from_fn(|game| super::run(Game::ALL[game], Collect)));
        &ALL[game as usize]
    }
}

struct Collect;

impl Task for Collect {
    type Output = Functions;

    fn run<G: Generator>(self, _proof: G) -> Functions {
        #[inline(always)]
        fn again<G: Generator>() -> G {
            const { assert!(size_of::<G>() == 0) };
            // SAFETY: a generator has no bytes, and `run` was given one, so this is a copy of it.
            unsafe { std::mem::zeroed() }
        }
        Functions {
            placements: |mover, opponent| {
                again::<G>().enter(
                    #[inline(always)]
                    move || again::<G>().placements(mover, opponent),
                )
            },
            flips: |mover, opponent, cell| {
                again::<G>().enter(
                    #[inline(always)]
                    move || again::<G>().flips(mover, opponent, cell),
                )
            },
            play: |mover, opponent, cell| {
                again::<G>().enter(
                    #[inline(always)]
                    move || {
                        let flips = again::<G>().flips(mover, opponent, cell);
                        (
                            flips,
                            again::<G>().placements(opponent ^ flips, mover | flips | 1 << cell),
                        )
                    },
                )
            },
            stable: |own, other| {
                again::<G>().enter(
                    #[inline(always)]
                    move || again::<G>().stable(own, other),
                )
            },
        }
    }
}
