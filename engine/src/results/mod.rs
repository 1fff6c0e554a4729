//! What games add up to.

mod describe;
mod summary;
mod tally;

pub(crate) use describe::{MOST_CROSSED, by_colour, describe};
pub use summary::{Match, Outcomes, Results, Standing};
pub(crate) use tally::{Tally, Timing};
