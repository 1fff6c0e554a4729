//! Time controls, and the clocks that the judge keeps under them.

mod control;
mod game_clock;
mod game_time;

pub use control::TimeControl;
pub use game_clock::{GameClock, Overrun};
pub use game_time::GameTime;
