//! The judge: whose turn it is, what is legal, who forfeits and who has won.
//!
//! [`rule_on_move`] decides each move, wherever it is played. [`Judge`] plays a whole game with it.

mod game;
mod illegal_rule;
mod incident;
mod notation;
mod played;
mod ruling;

pub use game::{Clock, Judge, Onlooker, Ply, go_on};
pub use illegal_rule::IllegalRule;
pub use incident::Incident;
pub use notation::{Notation, colour, to_paste};
pub use played::{Forfeit, Played, Timing};
pub use ruling::{Contestant, Playable, Ruling, rule_on_move};
