//! What results say about strength. `docs/statistics.md` names the models.
//!
//! Logarithms and the like come from `libm`, whose results are the same on every machine.

mod elo;
mod ratings;
mod sprt;

pub(crate) use elo::{Estimate, Evidence};
pub(crate) use ratings::Ratings;
pub use sprt::{Hypothesis, Sprt, SprtState};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// The expected score of a bot that is `elo` stronger than its opponent.
fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The score of each outcome, from the worst to the best, beside its count.
fn outcomes(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> + Clone {
    let best = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(rank, &count)| (rank as f64 / best, count as f64))
}

#[cfg(test)]
mod tests;
