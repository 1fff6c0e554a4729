//! Solves nodes with many empty cells. Their subtrees are large enough to justify move ordering by
//! evaluation, the shared transposition table and parallel search.

use reversi_rules::generator::Generator;

use super::{PassValue, WORST};
use crate::certainty::Certainty;
use crate::claims::Claims;
use crate::evaluation::DISC;
use crate::node::{Child, Children, Node, cells, mobility, potential_mobility};
use crate::search::INFINITY;
use crate::searcher::Searcher;
use crate::symmetry::distinct_placements;
use crate::table::{NO_CELL, TableEntry, TableKey};

/// Above this many empty cells, the solver orders moves by a midgame search. That search goes two
/// plies deeper for every three additional empty cells.
const ORDERING_SEARCH_FROM: u32 = 17;
const MAX_ORDERING_DEPTH: u32 = 12;
/// The move-ordering search does not tell apart moves that fall this far short of `beta`.
const HOPELESS: i32 = 14 * DISC;
/// The move-ordering penalty for each reply that a move leaves the opponent. More replies mean a
/// larger subtree to solve.
const REPLY_PENALTY: i32 = 165;
/// The penalty for each reply shrinks by this much for each ply of the move-ordering search,
/// because a deeper search already accounts for some of the opponent's mobility.
const REPLY_DISCOUNT: i32 = 10;
/// The move-ordering penalty for each cell of the opponent's potential mobility.
const POTENTIAL_PENALTY: i32 = 85;
/// The move-ordering penalty for taking a corner, if the fewest discs win.
const CORNER_PENALTY: i32 = 600;
/// A move whose estimate exceeds `beta` by this much is almost certain to cause a cutoff, so any
/// further lead adds little to its priority.
const SAFE_LEAD: i32 = 7 * DISC;
/// The solver checks for symmetric moves only in positions with at most this many discs. Later
/// positions are rarely symmetric.
const MAX_SYMMETRIC_DISCS: u32 = 10;

impl<G: Generator> Searcher<G> {
    #[inline(always)]
    pub(super) fn solve_deep(&mut self, node: Node, passed: bool, beta: i32) -> Option<i32> {
        compiled!(self.rules, {
            self.nodes += 1;
            self.check_cancelled()?;
            let key = self.shared.solver_table.key(node, passed && G::GAME.allows_free_pass());
            let known = self.shared.solver_table.get(key);
            if let Some(bound) = self.trusted_cutoff(known, beta) {
                return Some(bound);
            }
            if let Some(bound) = self.stability_cutoff(node, beta) {
                return Some(bound);
            }
            if let Some(bound) = self.probable_cutoff(node, passed, beta)? {
                return Some(bound);
            }
            let guesses = self.guesses;

            let (mut placements, empty) =
                (node.placements(self.rules), node.empty::<G>().count_ones());
            if G::CELLS.count_ones() - empty <= MAX_SYMMETRIC_DISCS {
                placements = distinct_placements(G::GAME, node, placements);
            }
            let (mut best, mut best_cell, mut rest) =
                (WORST, known.map_or(NO_CELL, |it| it.best), placements);
            // Try the best move from the transposition table first. If that move causes a cutoff,
            // the other moves need not be ordered.
            if best_cell != NO_CELL && placements >> best_cell & 1 == 1 {
                rest ^= 1 << best_cell;
                best = -self.solve(node.after(self.rules, best_cell.into()), false, 1 - beta)?;
            }
            if best < beta && rest != 0 {
                let mut children = Children::default();
                self.order_deep(node, rest, empty, beta, &mut children)?;
                let (value, cell) =
                    self.solve_children(&mut children, key, empty, beta, best == WORST)?;
                (best, best_cell) = (best.max(value), cell);
            }
            match self.pass_value(node, placements, passed, best, beta) {
                PassValue::Bound(bound) => best = best.max(bound),
                PassValue::NeedsSearch => {
                    best = best.max(-self.solve_deep(node.passed(), true, 1 - beta)?);
                }
            }
            let certainty = if self.guesses == guesses { Certainty::Exact } else { self.certainty };
            let entry = TableEntry::new(best, beta - 1, beta, empty, best_cell);
            self.shared.solver_table.put(key, TableEntry { certainty: certainty as u8, ..entry });
            Some(best)
        })
    }

    /// Generates a node's children with their move-ordering priorities. A priority combines a
    /// midgame search, which is deeper when more cells are empty, with a penalty for the opponent's
    /// mobility.
    #[inline(always)]
    fn order_deep(
        &mut self,
        node: Node,
        placements: u64,
        empty: u32,
        beta: i32,
        children: &mut Children,
    ) -> Option<()> {
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            self.shared.solver_table.prefetch(self.shared.solver_table.key(child, false));
            children.0.push(Child { node: child, priority: 0, cell: cell as u8 });
        }
        if children.0.len() == 1 {
            return Some(());
        }

        let depth = (empty.saturating_sub(ORDERING_SEARCH_FROM) * 2 / 3).min(MAX_ORDERING_DEPTH);
        let reply = REPLY_PENALTY - REPLY_DISCOUNT * depth as i32;
        for child in &mut children.0 {
            let value = if self.goal.is_most() {
                let middle = -DISC * beta;
                -self.search(child.node, false, depth, middle - SAFE_LEAD, middle + HOPELESS)?
            } else {
                // The evaluation was learned from ordinary games, so it is of no use here.
                -CORNER_PENALTY * (G::CORNERS >> child.cell & 1) as i32
            };
            let surplus = (value - DISC * beta - SAFE_LEAD).max(0);
            let replies = reply * mobility::<G>(child.node.placements(self.rules));
            child.priority = value
                - surplus * 5 / 8
                - replies
                - POTENTIAL_PENALTY * potential_mobility::<G>(child.node);
            // Enhanced transposition cutoff: if the table already proves that this child reaches
            // `beta`, search the child first, which ends the node at once.
            if let Some(known) =
                self.shared.solver_table.get(self.shared.solver_table.key(child.node, false))
                && known.certainty >= self.certainty as u8
                && -i32::from(known.upper) >= beta
            {
                child.priority = 4 * INFINITY;
                break;
            }
        }
        Some(())
    }

    /// Solves children in order until one reaches `beta`. Returns the best bound, and the cell that
    /// caused the cutoff or else `NO_CELL`.
    ///
    /// The parallel search is Weill's ABDADA, in which all threads search the same tree. If a
    /// node's first child gives no cutoff, the other children will probably all be needed, so a
    /// thread defers any child that another thread has claimed.
    #[inline(always)]
    fn solve_children(
        &mut self,
        children: &mut Children,
        key: TableKey,
        empty: u32,
        beta: i32,
        mut is_first: bool,
    ) -> Option<(i32, u8)> {
        let (mut best, mut deferred, mut may_defer) = (WORST, Children::default(), true);
        let is_shared = self.shared.claims.is_some() && empty >= Claims::MIN_EMPTY;
        while let Some(child) = children.next().or_else(|| {
            may_defer = false;
            deferred.next()
        }) {
            let claim = key.check ^ u64::from(child.cell);
            if is_shared && !is_first {
                let known = self.shared.solver_table.get(key);
                if let Some(bound) = self.trusted_cutoff(known, beta) {
                    return Some((bound, known.map_or(NO_CELL, |it| it.best)));
                }
                if self.shared.claims.as_ref().is_some_and(|it| !it.take(claim)) && may_defer {
                    deferred.0.push(child);
                    continue;
                }
            }
            let value = self.solve(child.node, false, 1 - beta);
            if let Some(claims) = self.shared.claims.as_ref().filter(|_| is_shared && !is_first) {
                claims.release(claim);
            }
            (best, is_first) = (best.max(-value?), false);
            if best >= beta {
                return Some((best, child.cell));
            }
        }
        Some((best, NO_CELL))
    }
}
