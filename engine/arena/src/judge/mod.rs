//! The judge, which decides whose turn it is, which moves are legal, who forfeits and who wins.
//!
//! [`rule_on_move`] rules on a single move, for every command and for the web page. [`Judge`] calls
//! that function for each move of a whole game.

mod effort;
mod game;
mod goal;
mod illegal_rule;
mod incident;
mod notation;
mod played;
mod recovery;
mod ruling;

pub use effort::Effort;
pub use game::{Judge, OnMove, Ply, check_cancelled};
pub use goal::{STOCK_FOR_FEWEST, check_goal_is_most, check_stock_plays_for, stock_plays_for};
pub use illegal_rule::IllegalRule;
pub use incident::{Incident, Substitute};
pub use notation::{Notation, colour, pasteable_position};
pub use played::{PlayedGame, Timing};
pub use recovery::Recovery;
pub use ruling::{Contestant, Playable, Ruling, rule_on_move};
