//! A learned evaluation, alpha-beta search and an exact solver, for all three boards.
//!
//! Searches are limited by a number of nodes, never by time, so they give the same answers on every
//! machine.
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

#![expect(clippy::inline_always, reason = "inlined code gets the generator's instruction set")]

/// Compiles a block with the move generator's instruction set, such as AVX2. A recursive function
/// cannot inherit the instruction set by being inlined into its caller, so every recursive search
/// function wraps its body in this macro.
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
mod certainty;
mod claims;
#[doc(hidden)]
pub mod data;
mod dispatch;
#[doc(hidden)]
pub mod evaluation;
mod leaves;
mod node;
#[doc(hidden)]
pub mod probcut;
mod recent;
mod search;
mod searcher;
mod solver;
mod symmetry;
mod table;

pub use analyst::{Analyst, Iteration, Progress, Valuation, Verdict};
pub use certainty::Certainty;
#[doc(hidden)]
pub use symmetry::Symmetry;
