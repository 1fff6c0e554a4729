//! Solves nodes with at most five empty cells, which are most of the solver's nodes. Moves are
//! ordered only by holes, parity and corners, and no transposition table is used.
//!
//! Parity ordering divides the board into a region for each corner. The side that fills a region's
//! last cell usually keeps the discs that it flips, so moves in regions with an odd number of empty
//! cells are tried first.

use std::sync::LazyLock;

use reversi_rules::generator::Generator;
use reversi_rules::{Cell, Game};

use super::{PassValue, WORST};
use crate::node::{Node, cells, holes};
use crate::searcher::Searcher;

/// For each cell, a bitboard of its parity region: the cells that have the same nearest corner.
pub(crate) fn regions(game: Game) -> &'static [u64; 64] {
    static ALL: LazyLock<Vec<[u64; 64]>> =
        LazyLock::new(|| Game::ALL.iter().map(|&game| compute_regions(game)).collect());
    &ALL[game as usize]
}

fn compute_regions(game: Game) -> [u64; 64] {
    let distance = |from: Cell, to: Cell| {
        let ((a, b), (c, d)) = (game.row_and_column(from), game.row_and_column(to));
        a.abs_diff(c) + b.abs_diff(d) + if game == Game::Hex { (a + d).abs_diff(b + c) } else { 0 }
    };
    let nearest: Vec<_> = game
        .cells()
        .iter()
        .map(|cell| game.corners().iter().min_by_key(|&it| distance(cell, it)))
        .collect();
    let sharing = |corner| {
        (0..nearest.len())
            .filter(|&cell| Some(&nearest[cell]) == corner)
            .map(|cell| 1 << cell)
            .sum()
    };
    std::array::from_fn(|cell| sharing(nearest.get(cell)))
}

impl<G: Generator> Searcher<G> {
    /// The union of the parity regions that contain an odd number of `empty` cells.
    #[inline(always)]
    pub(super) fn odd_regions(&self, empty: u64) -> u64 {
        let mut odd = 0;
        for corner in cells(G::CORNERS) {
            let region = self.regions[corner];
            odd |= region * u64::from((empty & region).count_ones() & 1);
        }
        odd
    }

    #[inline(always)]
    pub(super) fn solve_last(&mut self, node: Node, passed: bool, beta: i32) -> i32 {
        self.solve_few(node, passed, beta, self.odd_regions(node.empty::<G>()))
    }

    #[inline(always)]
    pub(super) fn solve_few(&mut self, node: Node, passed: bool, beta: i32, odd: u64) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let empty = node.empty::<G>();
            if empty.count_ones() >= 4
                && let Some(ceiling) = self.stability_cutoff(node, beta)
            {
                return ceiling;
            }
            let placements = node.placements(self.rules);
            let (mut best, mut rest, holes) = (WORST, placements, holes::<G>(empty));
            while rest != 0 {
                let wanted = if rest & odd == 0 { rest } else { rest & odd };
                let wanted = if rest & holes == 0 { wanted } else { rest & holes };
                let wanted = if wanted & G::CORNERS == 0 { wanted } else { wanted & G::CORNERS };
                let cell = wanted.trailing_zeros() as usize & 63;
                rest ^= 1 << cell;
                let child = node.after(self.rules, cell);
                let odd = odd ^ self.regions[cell];
                best = best.max(-if empty.count_ones() == 4 && !G::GAME.allows_free_pass() {
                    self.solve_three(child, false, 1 - beta, odd)
                } else {
                    self.solve_few(child, false, 1 - beta, odd)
                });
                if best >= beta {
                    return best;
                }
            }
            match self.pass_value(node, placements, passed, best, beta) {
                PassValue::Bound(bound) => best.max(bound),
                PassValue::NeedsSearch => {
                    best.max(-self.solve_few(node.passed(), true, 1 - beta, odd))
                }
            }
        })
    }

    /// Solves a node with three empty cells on a square board. The flips for all three cells are
    /// computed up front, so that the CPU can overlap the work.
    #[inline(always)]
    fn solve_three(&mut self, node: Node, passed: bool, beta: i32, odd: u64) -> i32 {
        compiled!(self.rules, {
            self.nodes += 1;
            let empty = node.empty::<G>();
            let first = (empty & odd).trailing_zeros() as usize & 63;
            let rest = empty ^ 1 << first;
            let (second, third) =
                (rest.trailing_zeros() as usize & 63, (rest | 1).ilog2() as usize);
            let (a, b, c) = (
                node.flips(self.rules, first),
                node.flips(self.rules, second),
                node.flips(self.rules, third),
            );
            let mut best = WORST;
            if a != 0 {
                best = -self.solve_two(node.with_flips(first, a), 1 - beta, [second, third]);
            }
            if best < beta && b != 0 {
                best =
                    best.max(-self.solve_two(node.with_flips(second, b), 1 - beta, [first, third]));
            }
            if best < beta && c != 0 {
                best =
                    best.max(-self.solve_two(node.with_flips(third, c), 1 - beta, [first, second]));
            }
            match best {
                WORST if passed => self.final_score(node),
                WORST => -self.solve_three(node.passed(), true, 1 - beta, odd),
                _ => best,
            }
        })
    }

    /// Solves a node with two empty cells on a square board.
    #[inline(always)]
    fn solve_two(&mut self, node: Node, beta: i32, two: [usize; 2]) -> i32 {
        self.nodes += 1;
        match self.place_in_two(node, beta, two) {
            WORST => match self.place_in_two(node.passed(), 1 - beta, two) {
                WORST => self.final_score(node),
                bound => -bound,
            },
            bound => bound,
        }
    }

    /// The best score from playing in either of the last two empty cells, or `WORST` if neither
    /// placement is legal.
    #[inline(always)]
    fn place_in_two(&mut self, node: Node, beta: i32, [first, second]: [usize; 2]) -> i32 {
        let mut best = WORST;
        let flips = [node.flips(self.rules, first), node.flips(self.rules, second)];
        if flips[0] != 0 {
            best = -self.solve_one(node.with_flips(first, flips[0]), second);
        }
        if best < beta && flips[1] != 0 {
            best = best.max(-self.solve_one(node.with_flips(second, flips[1]), first));
        }
        best
    }

    /// The exact score of a node with one empty cell on a square board. Computing both sides' flips
    /// is cheaper than a mispredicted branch.
    #[inline(always)]
    fn solve_one(&mut self, node: Node, cell: usize) -> i32 {
        use std::hint::select_unpredictable as either;
        self.nodes += 1;
        let gained = node.flips(self.rules, cell).count_ones() as i32;
        let lost = node.passed().flips(self.rules, cell).count_ones() as i32;
        let margin = 2 * node.mover.count_ones() as i32 - (G::CELLS.count_ones() as i32 - 1);
        let change =
            either(gained > 0, 2 * gained + 1, either(lost > 0 || margin < 0, -2 * lost - 1, 1));
        self.goal.lead(margin + change)
    }
}
