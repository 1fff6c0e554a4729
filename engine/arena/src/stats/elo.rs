//! Estimates the Elo difference between two bots, and tests whether it is significant.

use std::f64::consts::SQRT_2;

use super::scale::{Z, outcomes};

/// With fewer decisive (not evenly split) pairs of games than this, the normal approximation is
/// overconfident, so a lead must also pass an exact sign test.
const SIGN_TEST_BELOW: u64 = 30;

/// The first bot's lead in Elo, the ends of its 95% confidence interval, and the likelihood of
/// superiority. A figure that is undefined or infinite is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EloEstimate {
    pub(crate) elo: Option<f64>,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
    pub(crate) los: Option<f64>,
}

fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * libm::log10(score / (1.0 - score)))
}

impl EloEstimate {
    /// Estimates the lead from the number of times that each outcome occurred, worst outcome first.
    pub(crate) fn new(counts: &[u64]) -> Self {
        let total = counts.iter().sum::<u64>() as f64;
        let mean = outcomes(counts).map(|(score, count)| score * count).sum::<f64>() / total;
        if counts.iter().filter(|&&count| count > 0).count() < 2 {
            return Self { elo: elo_of(mean), ..Self::default() };
        }
        let squares: f64 =
            outcomes(counts).map(|(score, count)| (score - mean) * (score - mean) * count).sum();
        let error = squares.sqrt() / total;
        Self {
            elo: elo_of(mean),
            low: elo_of(mean - Z * error),
            high: elo_of(mean + Z * error),
            los: Some(libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0),
        }
    }
}

/// Whether two bots' colour-swapped pairs of games show a difference in strength, at the 5%
/// significance level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Significance {
    /// The bot with this index in the pairing is the stronger.
    Stronger(usize),
    /// One bot leads, but there are so few pairs of games that the lead could be luck.
    TooFew,
    /// The confidence interval of the Elo difference includes 0, or each bot took one point from
    /// every pair of games.
    Close,
}

impl Significance {
    pub(crate) fn new(pairs: &[u64; 5]) -> Self {
        let (behind, ahead) = (pairs[0] + pairs[1], pairs[3] + pairs[4]);
        let leader = match EloEstimate::new(pairs).los {
            Some(los) if (0.025..=0.975).contains(&los) => return Self::Close,
            Some(los) => usize::from(los < 0.5),
            None if ahead == behind => return Self::Close,
            None => usize::from(ahead < behind),
        };
        let decisive = ahead + behind;
        if decisive < SIGN_TEST_BELOW && sign_test([behind, ahead][leader], decisive) > 0.05 {
            Self::TooFew
        } else {
            Self::Stronger(leader)
        }
    }
}

/// The p-value of a two-sided sign test: twice the probability of at most `lost` tails in `tosses`
/// tosses of a fair coin.
fn sign_test(lost: u64, tosses: u64) -> f64 {
    let ways =
        (0..=lost).scan(1, |ways, k| Some(std::mem::replace(ways, *ways * (tosses - k) / (k + 1))));
    2.0 * ways.sum::<u64>() as f64 / (1_u64 << tosses) as f64
}
