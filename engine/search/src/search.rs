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

impl<G: Generator> Thinker<G> {
    /// The node's value if the game ends there.
    #[inline(always)]
    pub(crate) fn ending(&self, node: Node) -> i32 {
        DISC * match self.aim {
            Aim::Play => node.score_with_empty::<G>(),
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
            1 => Some(self.frontier(node, passed, beta)),
            _ => self.interior(node, passed, depth, alpha, beta),
        }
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
            if self.aim != Aim::Learn
                && depth >= 3
                && beta == alpha + 1
                && let Some(bound) = self.foregone(node, passed, depth, beta)?
            {
                return Some(bound);
            }

            let (mut best, mut best_cell) = (-INFINITY, NO_CELL);
            for child in self.ordered(node, placements, known.map_or(NO_CELL, |it| it.best), depth)
            {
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
                        break;
                    }
                }
            }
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

    /// Buro's `ProbCut`: the bound that a deep search would all but surely give, if a shallow one
    /// lands far enough from `beta`.
    #[inline(always)]
    #[expect(clippy::option_option, reason = "the outer one is every search's way to stop")]
    fn foregone(&mut self, node: Node, passed: bool, depth: u32, beta: i32) -> Option<Option<i32>> {
        let (shallow, margin) = (depth / 4 * 2 + depth % 2, DISC * (9 + depth as i32) / 2);
        let (glance, high, low) = (self.leaf(node, passed), beta + margin, beta - margin);
        Some(if glance >= beta && self.search(node, passed, shallow, high - 1, high)? >= high {
            Some(beta)
        } else if glance < beta && self.search(node, passed, shallow, low - 1, low)? < low {
            Some(beta - 1)
        } else {
            None
        })
    }

    #[inline(always)]
    fn ordered(&mut self, node: Node, placements: u64, first: u8, depth: u32) -> Children {
        let mut children = Children::default();
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            let promise = if cell == usize::from(first) {
                2 * INFINITY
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
