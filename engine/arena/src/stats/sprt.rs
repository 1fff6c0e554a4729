//! The sequential probability ratio test (SPRT), which stops a match as soon as the games are
//! enough to decide between two hypotheses about the first bot's lead.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::scale::{outcomes, score_of};
use crate::error::{Error, Result};

/// The probability that the test accepts one hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// The count that replaces 0 for an outcome that has not occurred, so that the likelihood has a
/// maximum for every mean score.
const PSEUDO_COUNT: f64 = 0.001;
const MAX_ELO: f64 = 2000.0;

/// A sequential probability ratio test of whether the first bot's lead in Elo is `elo0` or `elo1`.
/// The test is parsed from text of the form `ELO0,ELO1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

/// The hypothesis that a sequential test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Hypothesis {
    /// The first bot's lead is nearer to `elo0` than to `elo1`.
    H0,
    /// The first bot's lead is nearer to `elo1` than to `elo0`.
    H1,
}

/// The state of a sequential test after the games so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SprtState {
    /// The log-likelihood ratio of H1 to H0. The test ends when the ratio reaches ±2.94.
    pub llr: f64,
    /// The accepted hypothesis. `None` while the test is undecided, or if most games were repeats.
    pub verdict: Option<Hypothesis>,
}

impl Sprt {
    /// The test accepts H1 when the log-likelihood ratio reaches this bound, and H0 at its
    /// negative.
    pub(crate) fn bound() -> f64 {
        libm::log((1.0 - ERROR_RATE) / ERROR_RATE)
    }

    /// Evaluates the test. `pairs[n]` counts the pairs of games in which the first bot scored `n`
    /// half-points.
    pub(crate) fn state(self, pairs: &[u64; 5]) -> SprtState {
        let fit = |elo| log_likelihood(pairs, score_of(elo));
        let llr = if *pairs == [0; 5] { 0.0 } else { fit(self.elo1) - fit(self.elo0) };
        let verdict = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        SprtState { llr, verdict: (llr.abs() >= Self::bound()).then_some(verdict) }
    }
}

/// The log-likelihood of `pairs`, up to a constant, under the most likely distribution of outcomes
/// whose mean score is `mean`.
///
/// The most likely distribution divides each outcome's frequency by 1 + λ·(score − mean). The λ
/// that gives the required mean is found by bisection.
fn log_likelihood(pairs: &[u64; 5], mean: f64) -> f64 {
    let deviations = outcomes(pairs).map(|(score, count)| (score - mean, count.max(PSEUDO_COUNT)));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let lambda = f64::midpoint(low, high);
        let excess: f64 = deviations.clone().map(|(d, count)| count * d / (1.0 + lambda * d)).sum();
        if excess > 0.0 { low = lambda } else { high = lambda }
    }
    let lambda = f64::midpoint(low, high);
    -deviations.map(|(d, count)| count * libm::log1p(lambda * d)).sum::<f64>()
}

impl TryFrom<[f64; 2]> for Sprt {
    type Error = Error;

    fn try_from([elo0, elo1]: [f64; 2]) -> Result<Self> {
        if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO {
            Ok(Self { elo0, elo1 })
        } else {
            Err(Error::input(format!(
                "ELO0 must be less than ELO1, and both must be within ±{MAX_ELO}"
            )))
        }
    }
}

impl From<Sprt> for [f64; 2] {
    fn from(test: Sprt) -> Self {
        [test.elo0, test.elo1]
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        let bounds =
            text.split_once(',').and_then(|(elo0, elo1)| Some([number(elo0)?, number(elo1)?]));
        bounds.ok_or_else(|| Error::input("give two numbers, ELO0,ELO1, as in 0,10"))?.try_into()
    }
}
