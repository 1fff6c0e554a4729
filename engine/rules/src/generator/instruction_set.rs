//! Selects the instruction set for move generation at run time: portable, AVX2 or AVX-512.

use std::sync::LazyLock;
use std::{env, fmt};

use super::Task;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::Game;

/// An instruction set that this CPU supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// The environment variable that names an instruction set to use instead of the fastest.
    pub const VARIABLE: &str = "REVERSI_CPU";

    /// The instruction sets that this CPU supports, from the slowest to the fastest.
    #[must_use]
    pub fn available() -> Vec<Self> {
        let sets = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, super::avx2::is_supported()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, super::avx512::is_supported()),
        ];
        sets.into_iter().filter(|&(_, supported)| supported).map(|(set, _)| Self(set)).collect()
    }

    /// The instruction set that [`Self::VARIABLE`] names, if the CPU supports it. Otherwise, the
    /// fastest supported instruction set.
    #[inline]
    #[must_use]
    pub fn in_use() -> Self {
        static IN_USE: LazyLock<InstructionSet> = LazyLock::new(|| {
            let wanted = env::var(InstructionSet::VARIABLE).unwrap_or_default();
            let sets = InstructionSet::available();
            let named = sets.iter().find(|set| set.to_string().eq_ignore_ascii_case(&wanted));
            *named.unwrap_or(&sets[sets.len() - 1])
        });
        *IN_USE
    }

    /// The width of the registers that this instruction set's generator works in.
    #[must_use]
    pub const fn register_bits(self) -> u32 {
        match self.0 {
            Instructions::Portable => 64,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => 256,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => 512,
        }
    }

    /// Runs a task with the move generator for `game` and this instruction set.
    #[inline(always)]
    pub fn run<T: Task>(self, game: Game, task: T) -> T::Output {
        match game {
            Game::Six => self.run_on::<{ Game::Six as usize }, T>(task),
            Game::Eight => self.run_on::<{ Game::Eight as usize }, T>(task),
            Game::Hex => self.run_on::<{ Game::Hex as usize }, T>(task),
        }
    }

    #[inline(always)]
    fn run_on<const GAME: usize, T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Instructions::Portable => task.run(Portable::<GAME>),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` constructs `self`, after checking that the CPU has AVX2.
            Instructions::Avx2 => task.run(unsafe { Avx2::<GAME>::new() }),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` constructs `self`, after checking that the CPU has AVX-512.
            Instructions::Avx512 => task.run(unsafe { Avx512::<GAME>::new() }),
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:?}", self.0).to_lowercase())
    }
}

/// Runs a task with the move generator for `game` and the instruction set that is in use.
#[inline]
pub fn run<T: Task>(game: Game, task: T) -> T::Output {
    InstructionSet::in_use().run(game, task)
}
