//! Solves nodes with 6 to 11 empty cells, using fastest-first move ordering. The move that leaves
//! the opponent the fewest replies is tried first, because it has the smallest subtree and is often
//! the best.

use reversi_rules::generator::Generator;

use super::{LAST_CELLS, PassValue, WORST};
use crate::node::{Child, Children, Node, cells, holes, potential_mobility};
use crate::searcher::Searcher;
use crate::table::{NO_CELL, TableEntry};

/// The move-ordering bonus for the best move of an earlier search of the node.
const HASH_MOVE_BONUS: i32 = 1000;
/// The bonus for a corner, and for a cell in a region with an odd number of empty cells.
const CELL_BONUS: i32 = 4;
/// The penalty for each reply that a move leaves the opponent.
const REPLY_PENALTY: i32 = 16;
/// The further penalty for a reply in a corner.
const CORNER_REPLY_PENALTY: i32 = 22;
/// The further penalty for a reply in a hole, where the opponent would have the last word.
const HOLE_REPLY_PENALTY: i32 = 8;
/// The penalty for each cell of the opponent's potential mobility.
const POTENTIAL_PENALTY: i32 = 4;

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
            let known = self.local_table.get(key);
            if let Some(bound) = known.and_then(|known| known.cutoff(beta - 1, beta)) {
                return bound;
            }
            let (first, holes) = (known.map_or(NO_CELL, |it| it.best), holes::<G>(empty));
            let mut children = Children::default();
            for cell in cells(placements) {
                let child = node.after(self.rules, cell);
                let replies = child.placements(self.rules);
                let count = |cells: u64| cells.count_ones() as i32;
                let priority = HASH_MOVE_BONUS * i32::from(usize::from(first) == cell)
                    + CELL_BONUS * ((G::CORNERS >> cell & 1) + (odd >> cell & 1)) as i32
                    - REPLY_PENALTY * count(replies)
                    - CORNER_REPLY_PENALTY * count(replies & G::CORNERS)
                    - HOLE_REPLY_PENALTY * count(replies & holes)
                    - POTENTIAL_PENALTY * potential_mobility::<G>(child);
                children.0.push(Child { node: child, priority, cell: cell as u8 });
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
