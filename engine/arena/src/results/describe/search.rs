//! The part of a report that shows how far the bots searched.

use super::parts::NAME_WIDTH;
use crate::results::search_means::SearchMeans;
use crate::text::{self, Table};

/// A table with a row for each bot that has reported on its searches. `None` if no bot has.
pub(super) fn table<'a>(
    bots: impl Iterator<Item = (&'a String, Option<SearchMeans>)>,
) -> Option<String> {
    let mut reporting = bots.filter_map(|(name, means)| Some((name, means?))).peekable();
    reporting.peek()?;
    let mut table = Table::new(["bot", "mean depth", "mean nodes"], &[0]);
    for (name, SearchMeans { depth, nodes }) in reporting {
        table.row([
            text::shorten(name, NAME_WIDTH),
            depth.map_or_else(|| "-".into(), |depth| format!("{depth:.1}")),
            nodes.map_or_else(|| "-".into(), |nodes| text::thousands(nodes.round() as u64)),
        ]);
    }
    Some(table.to_string())
}
