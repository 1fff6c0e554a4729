//! What results say about strength. `docs/statistics.md` names the models.
//!
//! Logarithms and the like come from `libm`, whose results are the same on every machine.

mod elo;
mod ratings;
mod scale;
mod sprt;

pub(crate) use elo::{Estimate, Evidence};
pub use ratings::Ratings;
pub use sprt::{Hypothesis, Sprt, SprtState};

#[cfg(test)]
mod tests;
