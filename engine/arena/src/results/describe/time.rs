//! The part of a report that shows how the bots used their time.

use super::parts::NAME_WIDTH;
use crate::results::time_use::TimeUse;
use crate::text::{self, Table};

/// The time control, and a table with a row for each bot. Empty if the run has no time control.
pub(super) fn paragraphs<'a>(bots: impl Iterator<Item = (&'a String, &'a TimeUse)>) -> Vec<String> {
    let bots: Vec<_> = bots.collect();
    let Some((_, first)) = bots.first() else { return Vec::new() };
    let is_shared = bots.iter().all(|(_, time)| time.control == first.control);

    let header = ["bot", "mean move", "longest move", "least time left", "lost on time"];
    let header = header.into_iter().chain((!is_shared).then_some("time control"));
    let mut table = Table::new(header, &[0, 5]);
    for (name, time) in &bots {
        let mut cells = vec![text::shorten(name, NAME_WIDTH)];
        let times = [time.ms_per_move, time.ms_longest, time.ms_least_left];
        cells.extend(times.map(|ms| ms.map_or_else(|| "-".into(), text::time)));
        cells.push(time.losses.to_string());
        cells.extend((!is_shared).then(|| time.control.clone()));
        table.row(cells);
    }
    let title = is_shared.then(|| format!("Time control: {}", first.control));
    title.into_iter().chain([table.to_string()]).collect()
}
