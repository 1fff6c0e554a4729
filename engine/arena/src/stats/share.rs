//! The confidence interval of a bot's share of the points.

use super::scale::Z;

/// The 95% Wilson interval of the share that a bot would take in the long run, after it took `share`
/// of the points in `games` games. Each game is taken to be a win or a loss, so the interval is a
/// little too wide if there were draws.
pub(crate) fn share_interval(share: f64, games: u64) -> [f64; 2] {
    let (games, weight) = (games as f64, Z * Z);
    let centre = (games * share + weight / 2.0) / (games + weight);
    let reach = Z * (games * share * (1.0 - share) + weight / 4.0).sqrt() / (games + weight);
    [(centre - reach).max(0.0), (centre + reach).min(1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples in Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    #[test]
    fn the_intervals_are_the_published_ones() {
        for (wins, games, published) in
            [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611])]
        {
            let interval = share_interval(f64::from(wins) / games as f64, games);
            assert_eq!(interval.map(|end| (10_000.0 * end).round() as u32), published);
        }
    }
}
