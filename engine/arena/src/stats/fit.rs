//! Fits ratings to game results with the Bradley–Terry model, by Newton's method. A draw counts as
//! half a win.

use std::f64::consts::LN_10;

use super::scale::Z;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The standard deviation of the weak prior, in Elo.
const PRIOR_SPREAD: f64 = 1000.0;
/// The most bots whose standard errors [`anchored`] computes in one matrix inversion, which takes
/// cubic time. More bots are split into blocks of this size, and each block is computed as if all
/// ratings outside the block were exact.
const BLOCK: usize = 500;

type Matrix = Vec<Vec<f64>>;

/// One bot's points and games against one opponent. A fit needs two of these for each two bots that
/// have met, one from each bot's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeadToHead {
    pub(crate) bot: usize,
    pub(crate) opponent: usize,
    pub(crate) points: f64,
    pub(crate) games: f64,
}

/// A rating and its standard error, in Elo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

impl Rating {
    /// The lower and upper ends of the rating's 95% confidence interval.
    pub(crate) fn interval(self) -> [f64; 2] {
        [self.value - Z * self.error, self.value + Z * self.error]
    }

    /// The Fisher information of one game against `other`, in 1/Elo²: how much the game adds to the
    /// precision (1/variance) of either rating.
    pub(crate) fn information_against(self, other: Self) -> f64 {
        let expected = expected((self.value - other.value) / ELO_PER_LOGIT);
        expected * (1.0 - expected) / (ELO_PER_LOGIT * ELO_PER_LOGIT)
    }
}

/// The expected score, from 0 to 1, of a bot whose rating is `lead` logits above its opponent's.
fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// The prior distribution of each rating, before any game: a normal distribution, in logits.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    mean: f64,
    precision: f64,
}

impl Prior {
    pub(super) const NONE: Self = Self { mean: 0.0, precision: 0.0 };

    pub(super) fn weak(mean_elo: f64) -> Self {
        let spread = PRIOR_SPREAD / ELO_PER_LOGIT;
        Self { mean: mean_elo / ELO_PER_LOGIT, precision: 1.0 / (spread * spread) }
    }
}

/// The most likely ratings of a set of bots, shifted so that they average 0.
#[derive(Debug)]
pub(crate) struct CentredFit {
    /// The indices of the rated bots, ascending. `logits` and `covariance` are in the same order.
    bots: Vec<usize>,
    logits: Vec<f64>,
    covariance: Matrix,
}

impl CentredFit {
    /// Fits ratings for `bots` to `points[i][j]`, the points that bot `i` took from bot `j`.
    pub(super) fn fit(bots: Vec<usize>, points: &[Vec<f64>], prior: Prior) -> Self {
        let all: Vec<_> = (0..bots.len()).collect();
        let score = |bot: usize, opponent: usize| {
            let (i, j) = (bots[bot], bots[opponent]);
            HeadToHead { bot, opponent, points: points[i][j], games: points[i][j] + points[j][i] }
        };
        let scores: Vec<_> =
            all.iter().flat_map(|&i| all.iter().map(move |&j| score(i, j))).collect();
        // Games only measure differences between ratings, so without a prior the information matrix
        // is singular. Adding 1/n to every entry makes the matrix invertible. Subtracting the
        // effect of that from the inverse keeps the mean at 0, and out of the standard errors.
        let centring = 1.0 / bots.len() as f64;
        let mut fit = Self { logits: vec![0.0; bots.len()], covariance: Matrix::new(), bots };
        for _ in 0..200 {
            let derivatives = Derivatives::at(&fit.logits, &all, &scores, prior, centring);
            fit.covariance = inverse(derivatives.information());
            for entry in fit.covariance.iter_mut().flatten() {
                *entry -= centring / (1.0 + prior.precision);
            }
            let step: Vec<_> =
                fit.covariance.iter().map(|row| dot(row, &derivatives.gradient)).collect();
            if advance(&mut fit.logits, &all, &step) < 1e-9 {
                break;
            }
        }
        fit
    }

    /// A bot's rating. `None` if the bot is not in this fit.
    pub(crate) fn of(&self, bot: usize) -> Option<Rating> {
        let i = self.bots.binary_search(&bot).ok()?;
        Some(rating(self.logits[i], self.covariance[i][i]))
    }

    /// Whether the 95% confidence interval of the lead of `stronger` over `weaker` lies above 0.
    /// `None` if either bot is not in this fit.
    pub(crate) fn separates(&self, stronger: usize, weaker: usize) -> Option<bool> {
        let (i, j) =
            (self.bots.binary_search(&stronger).ok()?, self.bots.binary_search(&weaker).ok()?);
        let variance = self.covariance[i][i] + self.covariance[j][j] - 2.0 * self.covariance[i][j];
        Some(self.logits[i] - self.logits[j] > Z * variance.sqrt())
    }
}

/// The most likely rating of each bot, given that some bots have fixed, `known` ratings. The other
/// bots get the weak prior, centred on the mean of the known ratings.
pub(crate) fn anchored(known: &[Option<f64>], scores: &[HeadToHead]) -> Vec<Rating> {
    let free: Vec<_> = (0..known.len()).filter(|&bot| known[bot].is_none()).collect();
    let mean = known.iter().flatten().sum::<f64>() / (known.len() - free.len()).max(1) as f64;
    let prior = Prior::weak(mean);
    let mut logits: Vec<_> = known.iter().map(|it| it.unwrap_or(mean) / ELO_PER_LOGIT).collect();
    for _ in 0..200 {
        let derivatives = Derivatives::at(&logits, &free, scores, prior, 0.0);
        if advance(&mut logits, &free, &derivatives.newton_step()) < 1e-6 {
            break;
        }
    }
    let mut variances = vec![0.0; known.len()];
    for block in free.chunks(BLOCK) {
        let covariance = inverse(Derivatives::at(&logits, block, scores, prior, 0.0).information());
        (0..block.len()).for_each(|i| variances[block[i]] = covariance[i][i]);
    }
    let rated = |bot: usize| match known[bot] {
        Some(value) => Rating { value, error: 0.0 },
        None => rating(logits[bot], variances[bot]),
    };
    (0..known.len()).map(rated).collect()
}

fn rating(logit: f64, variance: f64) -> Rating {
    Rating { value: ELO_PER_LOGIT * logit, error: ELO_PER_LOGIT * variance.sqrt() }
}

/// The first and second derivatives of the log posterior with respect to some bots' ratings, in
/// logits. The vectors are indexed by a bot's position among those bots.
struct Derivatives {
    gradient: Vec<f64>,
    /// The diagonal of the information matrix, which is the negated matrix of second derivatives.
    diagonal: Vec<f64>,
    /// The information matrix's entries off the diagonal, as (row, column, value). Only bots that
    /// have played each other have such an entry.
    off_diagonal: Vec<(usize, usize, f64)>,
    /// A constant that is added to every entry of the information matrix. `diagonal` already
    /// includes the constant.
    floor: f64,
}

impl Derivatives {
    fn at(logits: &[f64], bots: &[usize], scores: &[HeadToHead], prior: Prior, floor: f64) -> Self {
        let mut places = vec![None; logits.len()];
        bots.iter().enumerate().for_each(|(i, &bot)| places[bot] = Some(i));
        let gradient =
            bots.iter().map(|&bot| prior.precision * (prior.mean - logits[bot])).collect();
        let mut derivatives = Self {
            gradient,
            diagonal: vec![floor + prior.precision; bots.len()],
            off_diagonal: Vec::new(),
            floor,
        };
        for &HeadToHead { bot, opponent, points, games } in scores {
            let Some(i) = places[bot] else { continue };
            let expected = expected(logits[bot] - logits[opponent]);
            let information = games * expected * (1.0 - expected);
            derivatives.gradient[i] += points - games * expected;
            derivatives.diagonal[i] += information;
            derivatives.off_diagonal.extend(places[opponent].map(|j| (i, j, -information)));
        }
        derivatives
    }

    fn information(&self) -> Matrix {
        let mut matrix = vec![vec![self.floor; self.diagonal.len()]; self.diagonal.len()];
        self.diagonal.iter().enumerate().for_each(|(i, &entry)| matrix[i][i] = entry);
        self.off_diagonal.iter().for_each(|&(i, j, entry)| matrix[i][j] += entry);
        matrix
    }

    /// Solves for the next step of Newton's method by conjugate gradients, with the diagonal as the
    /// preconditioner. An iteration is linear in the number of pairings, whereas inverting the
    /// matrix is cubic in the number of bots. `floor` must be 0.
    fn newton_step(&self) -> Vec<f64> {
        let scaled =
            |rest: &[f64]| rest.iter().zip(&self.diagonal).map(|(it, own)| it / own).collect();
        let (mut step, mut rest) = (vec![0.0; self.diagonal.len()], self.gradient.clone());
        let mut direction: Vec<f64> = scaled(&rest);
        let mut size = dot(&rest, &direction);
        let small = size * 1e-8;
        for _ in 0..2 * step.len() {
            if size <= small {
                break;
            }
            let mut effect: Vec<_> =
                direction.iter().zip(&self.diagonal).map(|(a, b)| a * b).collect();
            self.off_diagonal.iter().for_each(|&(i, j, entry)| effect[i] += entry * direction[j]);
            let length = size / dot(&direction, &effect);
            add(&mut step, &direction, length);
            add(&mut rest, &effect, -length);
            let mut next: Vec<f64> = scaled(&rest);
            let next_size = dot(&rest, &next);
            add(&mut next, &direction, next_size / size);
            (direction, size) = (next, next_size);
        }
        step
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut [f64], terms: &[f64], factor: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// Adds `step` to the ratings of `bots`, scaled down so that no rating moves by more than 1 logit.
/// Returns the largest change in `step` before the scaling.
fn advance(logits: &mut [f64], bots: &[usize], step: &[f64]) -> f64 {
    let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
    for (&bot, change) in bots.iter().zip(step) {
        logits[bot] += change / length.max(1.0);
    }
    length
}

/// Inverts a matrix by Gauss–Jordan elimination. The matrix must be positive definite, so that no
/// pivoting is needed.
fn inverse(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        for entry in &mut pivot_row {
            *entry /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    matrix
}
