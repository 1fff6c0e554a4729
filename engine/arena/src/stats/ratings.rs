//! The ratings of a round robin.

use super::fit::{CentredFit, Prior};

/// The ratings of a tournament's bots, fitted once with a prior and once without. The ratings of
/// each fit average 0.
#[derive(Debug)]
pub struct Ratings {
    /// The fit with the weak prior, which rates every bot that has played.
    pub(crate) with_prior: CentredFit,
    /// The fit without a prior. If one group of bots took every point from another group, no finite
    /// rating gap fits their games. So this fit covers only the bots of [`largest_group`].
    pub(crate) without_prior: CentredFit,
}

impl Ratings {
    /// Fits ratings to `points[i][j]`, the points that bot `i` took from bot `j`.
    pub fn fit(points: &[Vec<f64>]) -> Self {
        let all = 0..points.len();
        let has_played = |&i: &usize| all.clone().any(|j| points[i][j] + points[j][i] > 0.0);
        let played = all.clone().filter(has_played).collect();
        Self {
            with_prior: CentredFit::fit(played, points, Prior::weak(0.0)),
            without_prior: CentredFit::fit(largest_group(points), points, Prior::NONE),
        }
    }
}

/// The bots of the largest strongly connected component of the graph that has an edge from `i` to
/// `j` if bot `i` took points from bot `j`. Empty if no component has at least two bots.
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

/// The bot `first`, and the bots of `others` that can be reached from it along the edges `leads`.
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
