//! What is refused if the fewest discs win: the stock bots and the analysis that assume the
//! ordinary goal.

use reversi_rules::Goal;

use crate::error::{Error, Result};

/// The stock bots that can play for the fewest discs, the weaker first. Every other stock bot
/// prefers corners or flips, and would try to lose.
pub const STOCK_FOR_FEWEST: &[&str] = &["random", "mcts"];

/// Whether the stock bot called `stock` can play for `goal`.
pub fn stock_plays_for(stock: &str, goal: Goal) -> bool {
    goal.is_most() || STOCK_FOR_FEWEST.contains(&stock)
}

/// Fails unless the stock bot called `stock` can play for `goal`.
pub fn check_stock_plays_for(stock: &str, goal: Goal) -> Result<()> {
    if stock_plays_for(stock, goal) {
        return Ok(());
    }
    Err(Error::input(format!(
        "the stock bot {stock} always plays for the most discs, so it cannot play when the fewest \
         discs win: choose {}",
        STOCK_FOR_FEWEST.join(" or ")
    )))
}

/// Fails unless the most discs win. `work` names what assumes that goal, as in "the analysis of
/// moves".
pub fn check_goal_is_most(goal: Goal, work: &str) -> Result<()> {
    if goal.is_most() {
        return Ok(());
    }
    Err(Error::input(format!(
        "{work} assumes that the most discs win, so it would mislead when the fewest discs win"
    )))
}
