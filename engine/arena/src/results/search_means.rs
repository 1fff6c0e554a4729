//! The mean depth and nodes of a bot's searches.

use serde::Serialize;

use crate::judge::Effort;

/// The means of the figures that a bot has reported. Each mean covers the moves with which the bot
/// reported that figure, and is `None` if there were none.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SearchMeans {
    /// The mean number of plies that the bot looked ahead.
    pub depth: Option<f64>,
    /// The mean number of positions that the bot searched for a move.
    pub nodes: Option<f64>,
}

impl SearchMeans {
    /// `None` if the bot has reported neither figure.
    pub(super) fn of(effort: &Effort) -> Option<Self> {
        (!effort.is_empty())
            .then(|| Self { depth: effort.mean_depth(), nodes: effort.mean_nodes() })
    }
}
