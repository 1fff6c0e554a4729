//! The exact solver. It asks only whether a score is reached, which a null window answers fastest.
//!
//! Each function returns a bound: at least `beta` if the score is, and otherwise at least the score
//! but below `beta`. The fewer the empty cells, the less a node spends on ordering its children.

mod claims;
mod last_cells;

use reversi_rules::generator::Generator;

pub(crate) use claims::Claims;
pub(crate) use last_cells::regions;

use crate::evaluation::DISC;
use crate::node::{Child, Children, Node, cells, freedom};
use crate::search::INFINITY;
use crate::symmetry::distinct_placements;
use crate::table::{Entry, Key, NO_CELL};
use crate::thinker::Thinker;

pub(crate) fn tune(i: usize) -> i32 {
    static T: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
        std::env::var("TUNE")
            .unwrap_or("6 11 15 3 96 14 12".into())
            .split(' ')
            .map(|x| x.parse().unwrap())
            .collect()
    });
    T[i]
}

/// Up to this many empty cells, `last_cells` solves.
const LAST_CELLS: u32 = 6;
/// From this many, the evaluation orders the children.
const EVALUATED: u32 = 11;
/// Up to this many discs, a position may well be symmetric.
const SYMMETRIC: u32 = 10;

/// Below every score.
const WORST: i32 = -65;

impl<G: Generator> Thinker<G> {
    #[inline(always)]
    pub(crate) fn solve(&mut self, node: Node, passed: bool, beta: i32) -> Option<i32> {
        match node.empty::<G>().count_ones() as i32 {
            e if e <= tune(0) => Some(self.solve_last(node, passed, beta)),
            e if e < tune(1) => Some(self.solve_quickly(node, passed, beta)),
            _ => self.solve_with_care(node, passed, beta),
        }
    }

    /// Fastest first: the child with the fewest replies has the smallest tree, and is often best.
    #[inline(always)]
    fn solve_quickly(&mut self, node: Node, passed: bool, beta: i32) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let empty = node.empty::<G>();
            let key = self.shared.proofs.key(node, passed && G::GAME.allows_free_pass());
            self.shared.proofs.prefetch(key);
            if let Some(ceiling) = self.stability_ceiling(node, beta) {
                return ceiling;
            }
            let (placements, odd) = (node.placements(self.rules), self.odd_regions(empty));
            let mut children = Children::default();
            for cell in cells(placements) {
                let child = node.after(self.rules, cell);
                let bonus = 2 * (G::CORNERS >> cell & 1) + (odd >> cell & 1);
                let promise = bonus as i32 - 2 * freedom::<G>(child.placements(self.rules));
                children.0.push(Child { node: child, promise, cell: cell as u8 });
            }
            if let Some(bound) =
                self.shared.proofs.get(key).and_then(|known| known.settles(beta - 1, beta))
            {
                return bound;
            }

            let (mut best, mut best_cell) = (WORST, NO_CELL);
            for child in children.by_ref() {
                let value = if empty.count_ones() as i32 <= tune(0) + 1 {
                    -self.solve_few(
                        child.node,
                        false,
                        1 - beta,
                        odd ^ self.regions[usize::from(child.cell) & 63],
                    )
                } else {
                    -self.solve_quickly(child.node, false, 1 - beta)
                };
                (best, best_cell) = (best.max(value), child.cell);
                if best >= beta {
                    break;
                }
            }
            match Self::pass(node, placements, passed, best, beta) {
                Pass::Worth(bound) => best = best.max(bound),
                Pass::Unknown => {
                    best = best.max(-self.solve_quickly(node.passed(), true, 1 - beta))
                }
            }
            self.shared
                .proofs
                .put(key, Entry::new(best, beta - 1, beta, empty.count_ones(), best_cell));
            best
        })
    }

    #[inline(always)]
    fn solve_with_care(&mut self, node: Node, passed: bool, beta: i32) -> Option<i32> {
        compiled!(self.rules, {
            self.nodes += 1;
            self.go_on()?;
            let key = self.shared.proofs.key(node, passed && G::GAME.allows_free_pass());
            let known = self.shared.proofs.get(key);
            if let Some(bound) = known.and_then(|it| it.settles(beta - 1, beta)).or_else(
                #[inline(always)]
                || self.stability_ceiling(node, beta),
            ) {
                return Some(bound);
            }

            let (mut placements, empty) =
                (node.placements(self.rules), node.empty::<G>().count_ones());
            if G::CELLS.count_ones() - empty <= SYMMETRIC {
                placements = distinct_placements(G::GAME, node, placements);
            }
            let (mut best, mut best_cell, mut rest) =
                (WORST, known.map_or(NO_CELL, |it| it.best), placements);
            // The placement that was best before may spare us the ordering of the others.
            if best_cell != NO_CELL && placements >> best_cell & 1 == 1 {
                rest ^= 1 << best_cell;
                best = -self.solve(node.after(self.rules, best_cell.into()), false, 1 - beta)?;
            }
            if best < beta && rest != 0 {
                let children = self.order_with_care(node, rest, empty, beta)?;
                let (value, cell) =
                    self.solve_children(children, key, empty, beta, best == WORST)?;
                (best, best_cell) = (best.max(value), cell);
            }
            match Self::pass(node, placements, passed, best, beta) {
                Pass::Worth(bound) => best = best.max(bound),
                Pass::Unknown => {
                    best = best.max(-self.solve_with_care(node.passed(), true, 1 - beta)?)
                }
            }
            self.shared.proofs.put(key, Entry::new(best, beta - 1, beta, empty, best_cell));
            Some(best)
        })
    }

    /// By a search that deepens with the size of the tree, and then fastest first.
    #[inline(always)]
    fn order_with_care(
        &mut self,
        node: Node,
        placements: u64,
        empty: u32,
        beta: i32,
    ) -> Option<Children> {
        let mut children = Children::default();
        for cell in cells(placements) {
            let child = node.after(self.rules, cell);
            self.shared.proofs.prefetch(self.shared.proofs.key(child, false));
            children.0.push(Child { node: child, promise: 0, cell: cell as u8 });
        }
        if children.0.len() == 1 {
            return Some(children);
        }

        let depth = ((empty as i32 - tune(2)).max(0) * 2 / tune(3)).min(12) as u32;
        for child in &mut children.0 {
            let window = DISC * tune(5);
            let value = -self.search(
                child.node,
                false,
                depth,
                -DISC * beta - window,
                -DISC * beta + window,
            )?;
            child.promise = value - tune(4) * freedom::<G>(child.node.placements(self.rules));
            // A child that the table has settled costs nothing, and one that reaches `beta` ends the node.
            if empty as i32 >= tune(6)
                && let Some(known) =
                    self.shared.proofs.get(self.shared.proofs.key(child.node, false))
                && -i32::from(known.upper) >= beta
            {
                child.promise = 4 * INFINITY;
                break;
            }
        }
        Some(children)
    }

    /// The best bound of these children, and the last one that was tried.
    ///
    /// Threads all walk the same tree. Once a node's first child has failed, the others will all be
    /// needed, so a thread leaves for last those that another is working on (Weill's ABDADA).
    #[inline(always)]
    fn solve_children(
        &mut self,
        mut children: Children,
        key: Key,
        empty: u32,
        beta: i32,
        mut is_first: bool,
    ) -> Option<(i32, u8)> {
        let (mut best, mut put_off, mut may_put_off) = (WORST, Children::default(), true);
        let is_shared = self.shared.claims.is_some() && empty >= Claims::WORTHWHILE;
        while let Some(child) = children.next().or_else(|| {
            may_put_off = false;
            put_off.next()
        }) {
            let name = key.check ^ u64::from(child.cell);
            if let Some(claims) = self.shared.claims.as_ref().filter(|_| is_shared && !is_first) {
                if let Some(known) = self.shared.proofs.get(key)
                    && let Some(bound) = known.settles(beta - 1, beta)
                {
                    return Some((bound, known.best));
                }
                if !claims.take(name) && may_put_off {
                    put_off.0.push(child);
                    continue;
                }
            }
            let value = self.solve(child.node, false, 1 - beta);
            if let Some(claims) = self.shared.claims.as_ref().filter(|_| is_shared && !is_first) {
                claims.release(name);
            }
            (best, is_first) = (best.max(-value?), false);
            if best >= beta {
                return Some((best, child.cell));
            }
        }
        Some((best, NO_CELL))
    }

    /// The most that the opponent's stable discs leave, if that is less than `beta`.
    #[inline(always)]
    fn stability_ceiling(&self, node: Node, beta: i32) -> Option<i32> {
        let leaves = |discs: u64| G::CELLS.count_ones() as i32 - 2 * discs.count_ones() as i32;
        // Counting is worthwhile only if it would do for some of its discs to stay loose.
        if leaves(node.opponent) + 2 * node.empty::<G>().count_ones() as i32 >= beta
            || node.opponent & G::CORNERS == 0
        {
            return None;
        }
        Some(leaves(self.rules.stable(node.opponent, node.mover))).filter(|&ceiling| ceiling < beta)
    }

    /// What a pass adds, after the placements have come to `best`.
    #[inline(always)]
    fn pass(node: Node, placements: u64, passed: bool, best: i32, beta: i32) -> Pass {
        if placements != 0 && (best >= beta || !G::GAME.allows_free_pass()) {
            return Pass::Worth(WORST);
        }
        // A free pass gets the present score at most, since the opponent may pass back.
        let score = node.score::<G>();
        if passed || (G::GAME.allows_free_pass() && score < beta) {
            Pass::Worth(score)
        } else {
            Pass::Unknown
        }
    }
}

enum Pass {
    /// A bound that is good enough, without a search.
    Worth(i32),
    Unknown,
}
