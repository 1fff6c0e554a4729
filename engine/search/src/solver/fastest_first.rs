//! Solves nodes with 7 to 12 empty cells, using fastest-first move ordering. The move that leaves
//! the opponent the fewest replies is tried first, because it has the smallest subtree and is often
//! the best.

use reversi_rules::generator::Generator;

use super::{LAST_CELLS, PassValue, WORST};
use crate::node::{Child, Children, Node, cells, mobility, potential_mobility};
use crate::searcher::Searcher;
use crate::table::{NO_CELL, TableEntry};

impl<G: Generator> Searcher<G> {
    #[inline(always)]
    pub(super) fn solve_fastest_first(&mut self, node: Node, passed: bool, beta: i32) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let empty = node.empty::<G>();
            let key = self.local_table.key(node, passed && G::GAME.allows_free_pass());
            self.local_table.prefetch(key);
            if let Some(ceiling) = self.stability_cutoff(node, beta) {
                return ceiling;
            }
            let (placements, odd) = (node.placements(self.rules), self.odd_regions(empty));
            let mut children = Children::default();
            for cell in cells(placements) {
                let child = node.after(self.rules, cell);
                let bonus = 10 * (G::CORNERS >> cell & 1) + 6 * (odd >> cell & 1);
                let replies = 16 * mobility::<G>(child.placements(self.rules));
                let priority = bonus as i32 - replies - 3 * potential_mobility::<G>(child);
                children.0.push(Child { node: child, priority, cell: cell as u8 });
            }
            if let Some(bound) =
                self.local_table.get(key).and_then(|known| known.cutoff(beta - 1, beta))
            {
                return bound;
            }

            let (mut best, mut best_cell) = (WORST, NO_CELL);
            for child in children.by_ref() {
                let value = if empty.count_ones() == LAST_CELLS + 1 {
                    -self.solve_few(
                        child.node,
                        false,
                        1 - beta,
                        odd ^ self.regions[usize::from(child.cell) & 63],
                    )
                } else {
                    -self.solve_fastest_first(child.node, false, 1 - beta)
                };
                (best, best_cell) = (best.max(value), child.cell);
                if best >= beta {
                    break;
                }
            }
            match self.pass_value(node, placements, passed, best, beta) {
                PassValue::Bound(bound) => best = best.max(bound),
                PassValue::NeedsSearch => {
                    best = best.max(-self.solve_fastest_first(node.passed(), true, 1 - beta));
                }
            }
            self.local_table
                .put(key, TableEntry::new(best, beta - 1, beta, empty.count_ones(), best_cell));
            best
        })
    }
}
