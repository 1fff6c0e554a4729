//! Scores, Elo and the level of confidence.

/// The normal distribution's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// The expected score of a bot that is `elo` stronger than its opponent.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The score of each outcome, from the worst to the best, beside its count.
pub(super) fn outcomes(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> + Clone {
    let best = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(rank, &count)| (rank as f64 / best, count as f64))
}
