//! Tunes a bot's parameters by Spall's simultaneous perturbation stochastic approximation (SPSA).
//!
//! Every parameter is nudged up or down at random, which gives one variant of the bot. The opposite
//! nudges give a second variant. The two variants play each other, and the parameters move towards
//! the winner's values.

use crate::player::{Seed, Stream};

/// Identifies the random stream for the nudges. Streams 0 to 2 belong to the bots and the openings.
const PURPOSE: u64 = 3;
/// The initial size of a nudge, as a fraction of the parameter's range. Nudges shrink slowly.
const NUDGE: f64 = 0.15;
/// The largest change that the first step can make, as a fraction of the parameter's range.
const STEP: f64 = 0.3;
/// An extra fraction of the range that is added to the first nudges, and shrinks quickly. Near a
/// bad starting value, small nudges may make no difference to a bot's play.
const EARLY_NUDGE: f64 = 0.35;
/// Nudges and steps shrink as a power of 1 + steps / `DECAY_STEPS`.
const DECAY_STEPS: f64 = 5.0;

/// A numeric parameter to tune: its range, its starting value, and whether it is an integer.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Parameter {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub start: f64,
    pub whole: bool,
}

impl Parameter {
    /// The allowed value that is nearest to `value`. A parameter that is not an integer is rounded
    /// to about a ten-thousandth of its range.
    fn nearest(&self, value: f64) -> f64 {
        let digits = if self.whole { 0.0 } else { (4.0 - libm::log10(self.width())).floor() };
        let scale = libm::exp10(digits.clamp(0.0, 300.0));
        // Adding 0.0 turns -0.0 into 0.0, which prints without a sign.
        ((value * scale).round() / scale).clamp(self.low, self.high) + 0.0
    }

    fn width(&self) -> f64 {
        self.high - self.low
    }
}

/// Two variants of a bot, with opposite nudges to the parameters, that are to play each other.
pub struct Probe {
    /// Each variant's parameter values.
    pub variants: [Vec<f64>; 2],
    /// For each parameter, 1 if the first variant has the higher value, and else -1.
    signs: Vec<f64>,
}

/// The state of an SPSA tuning: the parameters, and their values after each step so far.
pub struct Spsa {
    parameters: Vec<Parameter>,
    seed: u64,
    /// The parameters' values at the start, and after each step.
    path: Vec<Vec<f64>>,
}

impl Spsa {
    /// How many probes (pairs of variants) play in each step.
    pub const PROBES: u64 = 8;

    /// Starts a tuning at the parameters' starting values.
    pub fn new(parameters: Vec<Parameter>, seed: u64) -> Self {
        let start = parameters.iter().map(|it| it.start.clamp(it.low, it.high)).collect();
        Self { parameters, seed, path: vec![start] }
    }

    /// How many steps the tuning has taken.
    pub fn steps(&self) -> u64 {
        self.path.len() as u64 - 1
    }

    /// The factor by which nudges or steps have shrunk so far. 0.101 and 0.602 are the exponents
    /// that Spall recommends for nudges and for steps.
    fn decay(&self, exponent: f64) -> f64 {
        libm::pow(1.0 + self.steps() as f64 / DECAY_STEPS, -exponent)
    }

    fn current_values(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        self.parameters.iter().zip(self.path[self.path.len() - 1].iter().copied())
    }

    /// The probes to play for the next step. They depend only on the seed and the steps so far.
    pub fn probes(&self) -> Vec<Probe> {
        let mut stream =
            Stream::new(Seed { purpose: PURPOSE, ..Seed::of_game(self.seed, self.steps()) });
        let probe = |_| {
            let sign = |_| if stream.next_u64() & 1 == 0 { 1.0 } else { -1.0 };
            let signs: Vec<_> = self.parameters.iter().map(sign).collect();
            Probe { variants: [1.0, -1.0].map(|side| self.nudged(&signs, side)), signs }
        };
        (0..Self::PROBES).map(probe).collect()
    }

    fn nudged(&self, signs: &[f64], side: f64) -> Vec<f64> {
        let part = NUDGE * self.decay(0.101) + EARLY_NUDGE * self.decay(1.0);
        let nudged = |((parameter, value), sign): ((&Parameter, f64), &f64)| {
            // The two variants must round an integer to different values, or their games would say
            // nothing about that parameter.
            let least = if parameter.whole { 0.51 } else { 0.0 };
            let nudge = (part * parameter.width()).max(least);
            parameter.nearest(value + side * sign * nudge)
        };
        self.current_values().zip(signs).map(nudged).collect()
    }

    /// Moves the values towards the variants that won. `shares` holds the first variant's share of
    /// the points in each probe.
    pub fn step(&mut self, shares: &[f64]) {
        let probes = self.probes();
        let moved = |(index, (parameter, value)): (usize, (&Parameter, f64))| {
            let leads =
                probes.iter().zip(shares).map(|(it, share)| it.signs[index] * (2.0 * share - 1.0));
            let slope = leads.sum::<f64>() / Self::PROBES as f64;
            let change = STEP * self.decay(0.602) * parameter.width() * slope;
            (value + change).clamp(parameter.low, parameter.high)
        };
        let next = self.current_values().enumerate().map(moved).collect();
        self.path.push(next);
    }

    /// The tuned values: the means over the last quarter of the steps, which are less noisy than
    /// the values after the last step.
    pub fn values(&self) -> Vec<f64> {
        let last = &self.path[self.path.len() * 3 / 4..];
        let mean = |index: usize| last.iter().map(|it| it[index]).sum::<f64>() / last.len() as f64;
        self.parameters.iter().enumerate().map(|(index, it)| it.nearest(mean(index))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::scale::score_of;
    use super::*;

    #[test]
    fn from_noisy_games_it_finds_a_whole_and_a_real_optimum() {
        let parameter =
            |low, high, start, whole| Parameter { name: String::new(), low, high, start, whole };
        let parameters = vec![parameter(1.0, 5.0, 1.0, true), parameter(-1.0, 1.0, 0.9, false)];
        let elo = |it: &[f64]| -40.0 * (it[0] - 4.0).powi(2) - 300.0 * (it[1] + 0.3).powi(2);
        let (mut spsa, mut stream) = (Spsa::new(parameters, 1), Stream::new(Seed::default()));
        for _ in 0..100 {
            let share = |Probe { variants: [a, b], .. }: &Probe| {
                assert!(a[0].fract() == 0.0 && (a[0] - b[0]).abs() >= 1.0);
                let bar = score_of(elo(a) - elo(b)) * u64::MAX as f64;
                (0..4).filter(|_| (stream.next_u64() as f64) < bar).count() as f64 / 4.0
            };
            spsa.step(&spsa.probes().iter().map(share).collect::<Vec<_>>());
        }
        assert!(elo(&spsa.values()) > -5.0, "{:?}", spsa.values());
    }
}
