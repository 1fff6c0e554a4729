//! Ratings for many bots at once: the Bradley–Terry model, with a draw as half a win.

use std::f64::consts::LN_10;

use super::scale::Z;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

type Matrix = Vec<Vec<f64>>;

/// The most likely ratings, which average 0.
///
/// Where one group of bots has taken every point from another, no finite gap between them fits.
/// Only the largest group with no such split has ratings.
#[derive(Debug)]
pub struct Ratings {
    /// The rated bots, in order. The other fields follow it.
    bots: Vec<usize>,
    logits: Vec<f64>,
    covariance: Matrix,
}

impl Ratings {
    /// Fits `points[i][j]`, the points that bot `i` took from bot `j`.
    pub fn fit(points: &[Vec<f64>]) -> Self {
        let bots = largest_group(points);
        let points: Matrix =
            bots.iter().map(|&i| bots.iter().map(|&j| points[i][j]).collect()).collect();
        let mut ratings = Self { logits: vec![0.0; bots.len()], covariance: Matrix::new(), bots };
        for _ in 0..200 {
            if ratings.improve(&points) < 1e-9 {
                break;
            }
        }
        ratings
    }

    /// One step of Newton's method. Returns its length.
    fn improve(&mut self, points: &Matrix) -> f64 {
        let count = self.bots.len();
        // The information is singular, as only differences matter. Adding 1/n throughout, and taking
        // it from the inverse again, gives the pseudo-inverse, which keeps the mean at 0.
        let centring = 1.0 / count as f64;
        let (mut gradient, mut information) =
            (vec![0.0; count], vec![vec![centring; count]; count]);
        for (i, j) in (0..count).flat_map(|i| (0..count).map(move |j| (i, j))) {
            let games = points[i][j] + points[j][i];
            let expected = 1.0 / (1.0 + libm::exp(self.logits[j] - self.logits[i]));
            gradient[i] += points[i][j] - games * expected;
            information[i][i] += games * expected * (1.0 - expected);
            information[i][j] -= games * expected * (1.0 - expected);
        }
        self.covariance = inverse(information);
        self.covariance.iter_mut().flatten().for_each(|entry| *entry -= centring);

        let along_gradient = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let step: Vec<f64> = self.covariance.iter().map(along_gradient).collect();
        let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        for (logit, change) in self.logits.iter_mut().zip(step) {
            *logit += change / length.max(1.0);
        }
        length
    }

    /// A bot's rating, and the half-width of its 95% interval.
    pub(crate) fn of(&self, bot: usize) -> Option<(f64, f64)> {
        let i = self.bots.binary_search(&bot).ok()?;
        Some((ELO_PER_LOGIT * self.logits[i], ELO_PER_LOGIT * Z * self.covariance[i][i].sqrt()))
    }

    /// Whether the 95% interval of one bot's lead over another lies above 0, if both are rated.
    pub(crate) fn separates(&self, stronger: usize, weaker: usize) -> Option<bool> {
        let (i, j) =
            (self.bots.binary_search(&stronger).ok()?, self.bots.binary_search(&weaker).ok()?);
        let variance = self.covariance[i][i] + self.covariance[j][j] - 2.0 * self.covariance[i][j];
        Some(self.logits[i] - self.logits[j] > Z * variance.sqrt())
    }
}

/// The largest set of two or more bots in which a chain of points taken leads from each to each.
fn largest_group(points: &[Vec<f64>]) -> Vec<usize> {
    let (mut ungrouped, mut largest): (Vec<_>, _) = ((0..points.len()).collect(), Vec::new());
    while let Some(&first) = ungrouped.first() {
        let beaten = reachable(first, ungrouped.clone(), |i, j| points[i][j] > 0.0);
        let mut group = reachable(first, beaten, |i, j| points[j][i] > 0.0);
        group.sort_unstable();
        ungrouped.retain(|bot| group.binary_search(bot).is_err());
        if group.len() > largest.len().max(1) {
            largest = group;
        }
    }
    largest
}

fn reachable(
    first: usize,
    mut others: Vec<usize>,
    leads: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    others.retain(|&bot| bot != first);
    let (mut reached, mut next) = (vec![first], 0);
    while let Some(&from) = reached.get(next) {
        reached.extend(others.extract_if(.., |&mut to| leads(from, to)));
        next += 1;
    }
    reached
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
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
