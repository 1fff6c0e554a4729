//! The midgame search: principal variation search to a fixed depth, with the learned evaluation at
//! the leaves. Values are in units of 1/[`DISC`] of a disc.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::{Child, Children, Node, cells, mobility};
use crate::searcher::{SearchMode, Searcher};
use crate::table::{NO_CELL, TableEntry};

/// Greater than any value that the search can return.
pub(crate) const INFINITY: i32 = 100 * DISC;
/// The alpha-beta window that contains every possible value.
pub(crate) const FULL_WINDOW: (i32, i32) = (-INFINITY, INFINITY);
/// The margin for futility pruning: searching one more ply seldom changes a node's value by more
/// than this.
const FUTILITY_MARGIN: i32 = 9 * DISC / 4;

impl<G: Generator> Searcher<G> {
    /// The value of a node at which the game ends.
    #[inline(always)]
    pub(crate) fn terminal_value(&self, node: Node) -> i32 {
        DISC * match self.mode {
            SearchMode::Play | SearchMode::Ordering => node.score_with_empty::<G>(),
            SearchMode::Display | SearchMode::Training => node.score::<G>(),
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
        match depth {
            0 => Some(self.leaf(node, passed)),
            1 if self.may_prune(alpha, beta) && self.mode != SearchMode::Ordering => {
                Some(match self.leaf(node, passed) - beta {
                    lead if lead >= FUTILITY_MARGIN => beta,
                    lead if lead < -FUTILITY_MARGIN => alpha,
                    _ => self.frontier(node, passed, beta),
                })
            }
            1 => Some(self.frontier(node, passed, beta)),
            _ => self.interior(node, passed, depth, alpha, beta),
        }
    }

    /// Whether forward pruning (futility pruning and `ProbCut`) is allowed. Only null-window
    /// searches are pruned, and training searches never are.
    #[inline(always)]
    fn may_prune(&self, alpha: i32, beta: i32) -> bool {
        self.mode != SearchMode::Training && beta == alpha + 1
    }

    #[inline(always)]
    pub(crate) fn leaf(&mut self, node: Node, passed: bool) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            self.shared.evaluation.value(self.rules, node, passed, self.terminal_value(node))
        })
    }

    /// Searches a frontier node, one ply above the leaves. Corners are tried first; any further
    /// move ordering would cost more than it saves.
    #[inline(always)]
    fn frontier(&mut self, node: Node, passed: bool, beta: i32) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let (placements, score) = (node.placements(self.rules), self.terminal_value(node));
            let mut best = -INFINITY;
            for group in [placements & G::CORNERS, placements & !G::CORNERS] {
                for cell in cells(group) {
                    best = best.max(-self.leaf(node.after(self.rules, cell), false));
                    if best >= beta {
                        return best;
                    }
                }
            }
            if placements == 0 || (G::GAME.allows_free_pass() && score > best) {
                best = best.max(if passed { score } else { -self.leaf(node.passed(), true) });
            }
            best
        })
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
            self.nodes += 1;
            self.check_cancelled()?;
            let (placements, score) = (node.placements(self.rules), self.terminal_value(node));
            if placements == 0 {
                return Some(if passed {
                    score
                } else {
                    -self.interior(node.passed(), true, depth, -beta, -alpha)?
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
            if depth >= 3
                && self.may_prune(alpha, beta)
                && let Some(bound) = self.probcut(node, passed, depth, beta)?
            {
                return Some(bound);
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
            for child in self.ordered(node, group, depth) {
                // Children after the first get a cheap null-window search. A child is searched
                // again with the full window only if it beats the best value so far.
                let floor = alpha.max(best);
                let ceiling = if best_cell == NO_CELL { beta } else { floor + 1 };
                let mut value = -self.search(child.node, false, depth - 1, -ceiling, -floor)?;
                if (ceiling..beta).contains(&value) {
                    value = -self.search(child.node, false, depth - 1, -beta, -floor)?;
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

    /// Buro's `ProbCut`: if a shallow search lands far enough above or below `beta`, assumes that
    /// the deep search would fall on the same side, and returns that bound. The inner `None` means
    /// that the deep search is needed.
    #[inline(always)]
    #[expect(clippy::option_option, reason = "the outer `None` means that the search is cancelled")]
    fn probcut(&mut self, node: Node, passed: bool, depth: u32, beta: i32) -> Option<Option<i32>> {
        let (shallow, margin) = (depth / 6 * 2 + depth % 2, DISC + 5 * DISC * depth as i32 / 32);
        let margin = if self.mode == SearchMode::Ordering { 3 * margin } else { margin };
        let (static_value, high, low) = (self.leaf(node, passed), beta + margin, beta - margin);
        let bound = if static_value >= beta { high } else { low };
        let value = if shallow == 0 {
            static_value
        } else {
            self.search(node, passed, shallow, bound - 1, bound)?
        };
        Some(if static_value >= beta {
            (value >= high).then_some(beta)
        } else {
            (value < low).then_some(beta - 1)
        })
    }

    /// Generates a node's children with their move-ordering priorities. Deeper searches order by
    /// the evaluation. Shallow searches prefer corners and moves that leave the opponent few
    /// replies.
    #[inline(always)]
    fn ordered(&mut self, node: Node, placements: u64, depth: u32) -> Children {
        let mut children = Children::default();
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            let priority = if placements.is_power_of_two() {
                0
            } else if depth >= 3 {
                -self.leaf(child, false)
            } else {
                4 * (G::CORNERS >> cell & 1) as i32 - mobility::<G>(child.placements(self.rules))
            };
            children.0.push(Child { node: child, priority, cell: cell as u8 });
        }
        children
    }
}
