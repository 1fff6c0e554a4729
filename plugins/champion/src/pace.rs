//! Shares out the champion's time under the option `timed`, by turning it into a node budget for
//! each move.
//!
//! The constants were tuned in matches against fixed budgets, which the benchmark `timed` plays.

use std::time::Duration;

use reversi_search::Iteration;
use reversi_strategy::{Game, Turn};

/// The time that is kept in hand, for delays that the bot cannot see coming. A short clock keeps a
/// quarter of its time instead.
const RESERVE: Duration = Duration::from_millis(20);
/// The smallest budget, which takes some microseconds.
const FEWEST_NODES: f64 = 50.0;
/// The cost of all the moves from where the solver takes over, in ordinary moves.
const ENDGAME_MOVES: f64 = 2.0;
/// On a square board, the search reaches the end of the game this many empty cells before the
/// solver does. Those moves cost next to nothing.
const CHEAP_CELLS: usize = 4;
/// On hex a side may always pass, so the solver takes over this many empty cells later.
const HEX_DELAY: usize = 5;
/// An iteration starts only while less than this share of the budget is used.
const LATEST_START: f64 = 0.38;
/// A change of the best move in the last iteration makes that share larger by this factor of
/// itself. Each earlier change counts half as much as the next.
const DOUBT_BONUS: f64 = 2.0;
/// An iteration that has started may run on to this multiple of the budget.
pub const OVERRUN_FACTOR: u64 = 4;

/// The speed of the search so far in this game.
pub struct Pace {
    nodes: u64,
    time: Duration,
    /// The time to keep in hand. `None` until the first move shows the clock.
    reserve: Option<Duration>,
}

/// The limits for one move.
pub struct Plan {
    /// The node budget for the search, as the option `nodes` would set it.
    pub nodes: u64,
    /// The time after which the search must stop, whatever its budget.
    pub deadline: Duration,
}

impl Pace {
    /// Begins with a guess at the speed, which the first move's measurement outweighs.
    pub const fn new() -> Self {
        Self { nodes: 5_000, time: Duration::from_micros(500), reserve: None }
    }

    /// Notes that a search without the solver took `time` for `nodes` nodes.
    pub fn record(&mut self, nodes: u64, time: Duration) {
        self.nodes += nodes;
        self.time += time;
    }

    /// The limits for this turn. The solver gets `solver_factor` times the search's budget.
    pub fn plan(&mut self, turn: &Turn, solver_factor: u64) -> Plan {
        let reserve = *self.reserve.get_or_insert(RESERVE.min(turn.time_left() / 4));
        let speed = self.nodes as f64 / self.time.as_secs_f64();
        let nodes_in = |time: Duration| speed * time.as_secs_f64();

        let mut deadline = turn.time_left().saturating_sub(reserve);
        let mut nodes = nodes_in(deadline);
        if let Some(left) = turn.game_time_left().map(|it| it.saturating_sub(reserve)) {
            let [left_nodes, increment] = [left, turn.increment()].map(nodes_in);
            // The solver can take over at about as many empty cells as its budget has bits.
            let solver_nodes = solver_factor as f64 * (left_nodes / 10.0 + increment);
            let solver_from = (solver_nodes as u64).max(1).ilog2() as usize;
            let last_dear_move = match turn.position().game() {
                Game::Hex => solver_from.saturating_sub(HEX_DELAY),
                _ => solver_from + CHEAP_CELLS,
            };
            let moves =
                turn.position().empty().len().saturating_sub(last_dear_move).div_ceil(2) as f64;
            nodes = nodes.min((left_nodes + increment * (moves + 1.0)) / (moves + ENDGAME_MOVES));
            deadline = deadline.min((left + turn.increment()) / 2);
        }
        Plan { nodes: nodes.max(FEWEST_NODES) as u64, deadline }
    }
}

/// Returns the function that decides after each iteration whether to start another. A search whose
/// best move keeps changing gets more of its `budget`.
pub fn is_worth_deepening(budget: u64) -> impl FnMut(Iteration) -> bool {
    let (mut best, mut doubt) = (None, 0.0);
    move |iteration| {
        let has_changed = best.replace(iteration.best).is_some_and(|it| it != iteration.best);
        doubt = doubt / 2.0 + f64::from(u8::from(has_changed));
        (iteration.nodes as f64) < budget as f64 * LATEST_START * (1.0 + DOUBT_BONUS * doubt)
    }
}
