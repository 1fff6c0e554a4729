//! Principal-variation search to a fixed depth, over the learned evaluation.

use reversi_rules::generator::Generator;

use crate::evaluation::DISC;
use crate::node::{Child, Children, Node, cells, freedom};
use crate::table::{Entry, NO_CELL};
use crate::thinker::{Aim, Thinker};

/// Beyond every value.
pub(crate) const INFINITY: i32 = 100 * DISC;
/// The window that holds every value.
pub(crate) const ANY_VALUE: (i32, i32) = (-INFINITY, INFINITY);
/// More than this, one more ply seldom changes a value.
const ONE_PLY: i32 = 9 * DISC / 4;

impl<G: Generator> Thinker<G> {
    /// The node's value if the game ends there.
    #[inline(always)]
    pub(crate) fn ending(&self, node: Node) -> i32 {
        DISC * match self.aim {
            Aim::Play | Aim::Order => node.score_with_empty::<G>(),
            Aim::Show | Aim::Learn => node.score::<G>(),
        }
    }

    /// The node's value, or a bound on it if that lies outside `alpha` and `beta`.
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
            1 if self.may_skip(alpha, beta) && self.aim != Aim::Order => {
                Some(match self.leaf(node, passed) - beta {
                    lead if lead >= ONE_PLY => beta,
                    lead if lead < -ONE_PLY => alpha,
                    _ => self.frontier(node, passed, beta),
                })
            }
            1 => Some(self.frontier(node, passed, beta)),
            _ => self.interior(node, passed, depth, alpha, beta),
        }
    }

    /// Whether a search with this window may go by what a shallower one finds.
    #[inline(always)]
    fn may_skip(&self, alpha: i32, beta: i32) -> bool {
        self.aim != Aim::Learn && beta == alpha + 1
    }

    #[inline(always)]
    pub(crate) fn leaf(&mut self, node: Node, passed: bool) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            self.shared.evaluation.value(self.rules, node, passed, self.ending(node))
        })
    }

    /// One ply above the leaves, where ordering would cost more than it saves.
    #[inline(always)]
    fn frontier(&mut self, node: Node, passed: bool, beta: i32) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let (placements, score) = (node.placements(self.rules), self.ending(node));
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
            self.go_on()?;
            let (placements, score) = (node.placements(self.rules), self.ending(node));
            if placements == 0 {
                return Some(if passed {
                    score
                } else {
                    -self.interior(node.passed(), true, depth, -beta, -alpha)?
                });
            }

            let key = self.shared.estimates.key(node, passed && G::GAME.allows_free_pass());
            let known = self.shared.estimates.get(key);
            if let Some(value) = known
                .filter(|it| u32::from(it.depth) >= depth)
                .and_then(|it| it.settles(alpha, beta))
            {
                return Some(value);
            }
            if depth >= 3
                && self.may_skip(alpha, beta)
                && let Some(bound) = self.foregone(node, passed, depth, beta)?
            {
                return Some(bound);
            }

            let first = known.map_or(NO_CELL, |it| it.best);
            let (mut best, best_cell) =
                self.best_placement(node, placements, first, depth, (alpha, beta))?;
            // A pass gets the present score at most, since the opponent may pass back.
            if G::GAME.allows_free_pass() && best < beta && best < score {
                let floor = alpha.max(best);
                let is_enough = passed || score <= floor;
                best = best.max(if is_enough {
                    score
                } else {
                    -self.search(node.passed(), true, depth - 1, -beta, -floor)?
                });
            }
            self.shared.estimates.put(key, Entry::new(best, alpha, beta, depth, best_cell));
            Some(best)
        })
    }

    /// The best value of these placements, and its cell. `first` was the best before, and may spare
    /// us the ordering of the others.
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
        let favourite = placements & 1_u64.unbounded_shl(first.into());
        for group in [favourite, placements ^ favourite] {
            for child in self.ordered(node, group, depth) {
                // After the first child, a null window shows cheaply that most others are no better.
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

    /// Buro's `ProbCut`: the bound that a deep search would most likely give, if a shallow one
    /// lands far enough from `beta`.
    #[inline(always)]
    #[expect(clippy::option_option, reason = "the outer one is every search's way to stop")]
    fn foregone(&mut self, node: Node, passed: bool, depth: u32, beta: i32) -> Option<Option<i32>> {
        let (shallow, margin) = (depth / 6 * 2 + depth % 2, DISC + 5 * DISC * depth as i32 / 32);
        let margin = if self.aim == Aim::Order { 3 * margin } else { margin };
        let (glance, high, low) = (self.leaf(node, passed), beta + margin, beta - margin);
        let bar = if glance >= beta { high } else { low };
        let value =
            if shallow == 0 { glance } else { self.search(node, passed, shallow, bar - 1, bar)? };
        Some(if glance >= beta {
            (value >= high).then_some(beta)
        } else {
            (value < low).then_some(beta - 1)
        })
    }

    #[inline(always)]
    fn ordered(&mut self, node: Node, placements: u64, depth: u32) -> Children {
        let mut children = Children::default();
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            let promise = if placements.is_power_of_two() {
                0
            } else if depth >= 3 {
                -self.leaf(child, false)
            } else {
                4 * (G::CORNERS >> cell & 1) as i32 - freedom::<G>(child.placements(self.rules))
            };
            children.0.push(Child { node: child, promise, cell: cell as u8 });
        }
        children
    }
}
