//! The midgame search: principal variation search to a fixed depth, with the learned evaluation at
//! the leaves. Values are in units of 1/[`DISC`] of a disc.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::{Child, Children, Node, cells, mobility};
use crate::probcut::{Forecast, shallow_depth};
use crate::searcher::{SearchMode, Searcher};
use crate::table::{NO_CELL, TableEntry};

/// Greater than any value that the search can return.
pub(crate) const INFINITY: i32 = 100 * DISC;
/// The alpha-beta window that contains every possible value.
pub(crate) const FULL_WINDOW: (i32, i32) = (-INFINITY, INFINITY);
/// The pruning margin, in percent of the [spread](crate::probcut).
const MARGIN_PERCENT: i32 = 105;
/// The pruning margin of a search that serves the solver.
const CAREFUL_MARGIN_PERCENT: i32 = 250;
/// In a search of at least this many plies, moves are ordered by the evaluation.
const EVALUATED_FROM: u32 = 6;
/// In a shallower search, a move's priority falls by this much for each reply that it allows.
const REPLY_PENALTY: i32 = DISC;

impl<G: Generator> Searcher<G> {
    /// The value of a node at which the game ends.
    #[inline(always)]
    pub(crate) fn terminal_value(&self, node: Node) -> i32 {
        DISC * match self.mode {
            SearchMode::Play => node.score_with_empty::<G>(),
            SearchMode::Display | SearchMode::Solving | SearchMode::Training => node.score::<G>(),
        }
    }

    /// Searches a node to `depth` plies. The value is exact if it lies between `alpha` and `beta`,
    /// and is otherwise a bound. `passed` says that the previous move was a pass. Returns `None` if
    /// the search is cancelled.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        node: Node,
        passed: bool,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        self.expand(node, passed, depth, alpha, beta)
    }

    /// As [`Self::search`], for a node that has already been counted.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        node: Node,
        passed: bool,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        match depth {
            0 => Some(self.evaluate(node, passed)),
            1 => Some(self.frontier(node, passed, alpha, beta)),
            _ => self.interior(node, passed, depth, alpha, beta),
        }
    }

    /// Whether moves may be pruned. That is allowed only in null-window
    /// searches, and never in a full-width search.
    #[inline(always)]
    pub(crate) fn may_prune(&self, alpha: i32, beta: i32) -> bool {
        self.mode != SearchMode::Training && beta == alpha + 1
    }

    /// How far from a bound a shallow search must land, for one of `depth` plies to be skipped.
    #[inline(always)]
    pub(crate) fn pruning_margin(&self, node: Node, depth: u32) -> i32 {
        let is_careful = self.mode == SearchMode::Solving;
        self.margin(node, depth, if is_careful { CAREFUL_MARGIN_PERCENT } else { MARGIN_PERCENT })
    }

    #[inline(always)]
    fn interior(
        &mut self,
        node: Node,
        passed: bool,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        compiled!(self.rules, {
            self.check_cancelled()?;
            let (placements, score) = (node.placements(self.rules), self.terminal_value(node));
            if placements == 0 {
                return Some(if passed {
                    score
                } else {
                    -self.search(node.passed(), true, depth, -beta, -alpha)?
                });
            }

            let key = self.shared.search_table.key(node, passed && G::GAME.allows_free_pass());
            let known = self.shared.search_table.get(key);
            if let Some(value) = known
                .filter(|it| u32::from(it.depth) >= depth)
                .and_then(|it| it.cutoff(alpha, beta))
            {
                return Some(value);
            }
            if self.may_prune(alpha, beta) {
                let margin = self.pruning_margin(node, depth);
                match self.forecast(node, passed, shallow_depth(depth), beta, margin)? {
                    Forecast::Above => return Some(beta),
                    Forecast::Below => return Some(alpha),
                    Forecast::Unsure => {}
                }
            }

            let first = known.map_or(NO_CELL, |it| it.best);
            let (mut best, best_cell) =
                self.best_placement(node, placements, first, depth, (alpha, beta))?;
            // A voluntary pass is worth at most the current score, because the opponent can end the
            // game by passing too.
            if G::GAME.allows_free_pass() && best < beta && best < score {
                let floor = alpha.max(best);
                let is_enough = passed || score <= floor;
                best = best.max(if is_enough {
                    score
                } else {
                    -self.search(node.passed(), true, depth - 1, -beta, -floor)?
                });
            }
            self.shared.search_table.put(key, TableEntry::new(best, alpha, beta, depth, best_cell));
            Some(best)
        })
    }

    /// Searches the placements, and returns the best value and its cell. `first` is the best move
    /// from the transposition table. It is tried before the other moves are ordered, because it
    /// often causes a cutoff.
    #[inline(always)]
    fn best_placement(
        &mut self,
        node: Node,
        placements: u64,
        first: u8,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Option<(i32, u8)> {
        let (mut best, mut best_cell) = (-INFINITY, NO_CELL);
        let hash_move = placements & 1_u64.unbounded_shl(first.into());
        for group in [hash_move, placements ^ hash_move] {
            let mut children = Children::default();
            self.order(node, group, depth, &mut children);
            for child in &mut children {
                // Children after the first get a cheap null-window search. A child is searched
                // again with the full window only if it beats the best value so far.
                let floor = alpha.max(best);
                let ceiling = if best_cell == NO_CELL { beta } else { floor + 1 };
                let mut value = -self.search(child.node, false, depth - 1, -ceiling, -floor)?;
                if (ceiling..beta).contains(&value) {
                    value = -self.expand(child.node, false, depth - 1, -beta, -floor)?;
                }
                if value > best {
                    (best, best_cell) = (value, child.cell);
                    if best >= beta {
                        return Some((best, best_cell));
                    }
                }
            }
        }
        Some((best, best_cell))
    }

    /// Generates a node's children with their move-ordering priorities. Deeper searches order by
    /// the evaluation. Shallow searches prefer cells that have lately gained, and moves that leave
    /// the opponent few replies.
    #[inline(always)]
    fn order(&mut self, node: Node, placements: u64, depth: u32, children: &mut Children) {
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            let priority = if placements.is_power_of_two() {
                0
            } else if depth >= EVALUATED_FROM {
                self.nodes += 1;
                -self.evaluate(child, false)
            } else {
                i32::from(self.gains.of(node)[cell % 64])
                    - REPLY_PENALTY * mobility::<G>(child.placements(self.rules))
            };
            children.0.push(Child { node: child, priority, cell: cell as u8 });
        }
    }
}
