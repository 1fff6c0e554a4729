//! A tournament's results: the running totals, the statistics that are computed from the totals,
//! and the text of the reports.

mod describe;
mod outcomes;
mod search_means;
mod summary;
mod tally;
mod time_use;

pub use describe::{
    MAX_TABLE_BOTS, by_colour, conclusions, describe, describe_lead, extent, rating, verdict,
};
pub use outcomes::Outcomes;
pub use search_means::SearchMeans;
pub use summary::{Match, Results, Standing};
pub use tally::Tally;
pub use time_use::TimeUse;
