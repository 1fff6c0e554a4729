//! Statistics of game results: Elo differences, ratings, the sequential test and SPSA tuning.
//! `docs/statistics.md` explains the models.
//!
//! Logarithms and exponentials come from `libm`, which gives the same results on every machine.

mod elo;
mod fit;
mod ratings;
mod scale;
mod share;
mod sprt;
mod spsa;

pub(crate) use elo::{EloEstimate, Significance};
pub(crate) use fit::{HeadToHead, Rating, anchored};
pub use ratings::Ratings;
pub(crate) use share::share_interval;
pub use sprt::{Hypothesis, Sprt, SprtState};
pub use spsa::{Parameter, Probe, Spsa};

#[cfg(test)]
mod tests;
