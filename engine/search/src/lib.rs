//! A learned evaluation, alpha-beta search and an exact solver, for all three boards.
//!
//! All work is bounded by a count of nodes and never by a clock, so it gives the same answers on
//! every machine.
//!
//! ```
//! use reversi_rules::Position;
//! use reversi_search::Analyst;
//!
//! let position: Position = "OOOO-OOOXXXXOOOXXOOOXXO-OOXOXX-OOX-X X".parse()?;
//! let best = Analyst::new(position.game()).moves(&position, 100_000)[0];
//! assert_eq!((position.game().name_of(best.chosen), best.discs, best.exact), ("f4", 4.0, true));
//! # Ok::<(), reversi_rules::ParseError>(())
//! ```

#![expect(clippy::inline_always, reason = "the generator's instructions must reach the hot loops")]

/// Compiles a block with a generator's instructions. A recursive function cannot be inlined into
/// its caller, so each has one of these as its body.
macro_rules! compiled {
    ($rules:expr, $body:block) => {
        reversi_rules::generator::Generator::enter(
            $rules,
            #[inline(always)]
            move || $body,
        )
    };
}

mod analyst;
#[doc(hidden)]
pub mod book;
mod claims;
#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod evaluation;
mod node;
mod search;
mod solver;
mod symmetry;
mod table;
mod think;
mod thinker;

pub use analyst::{Analyst, Progress, Valuation};
