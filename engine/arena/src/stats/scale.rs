//! Conversions between Elo and scores, and the constant for 95% confidence intervals.

/// The standard normal distribution's 97.5th percentile. A 95% confidence interval reaches this
/// many standard errors to each side.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// The expected score, from 0 to 1, of a bot that is rated `elo` above its opponent.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// Pairs each count with its outcome's score, as (score, count). `counts` runs from the worst
/// outcome, which scores 0, to the best, which scores 1.
pub(super) fn outcomes(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> + Clone {
    let best = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(rank, &count)| (rank as f64 / best, count as f64))
}
