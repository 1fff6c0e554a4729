//! The search's representation of a position (two bitboards), and helpers for move ordering.

use arrayvec::ArrayVec;
use reversi_rules::generator::Generator;
use reversi_rules::{Cells, Game, Position};

/// A position in the search tree: bitboards for the side to move and for its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

impl Node {
    pub(crate) fn of(position: &Position) -> Self {
        let [mover, opponent] =
            [position.side(), !position.side()].map(|side| position.discs(side).bits());
        Self { mover, opponent }
    }

    #[inline(always)]
    pub(crate) fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Two hashes, of the mover's discs and of the opponent's. `passed` is mixed in at bit 63, so it
    /// may be true only on a board with fewer than 64 cells.
    #[inline(always)]
    pub(crate) fn hashes(self, passed: bool) -> [u64; 2] {
        let mix = |bits: u64, factor: u64| {
            let product = u128::from(bits ^ factor.rotate_left(29)) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let mover = self.mover | u64::from(passed) << 63;
        [mix(mover, 0x9e37_79b9_7f4a_7c15), mix(self.opponent, 0xd1b5_4a32_d192_ed03)]
    }

    #[inline(always)]
    pub(crate) fn placements(self, rules: impl Generator) -> u64 {
        rules.placements(self.mover, self.opponent)
    }

    #[inline(always)]
    pub(crate) fn after(self, rules: impl Generator, cell: usize) -> Self {
        self.with_flips(cell, self.flips(rules, cell))
    }

    #[inline(always)]
    pub(crate) fn flips(self, rules: impl Generator, cell: usize) -> u64 {
        rules.flips(self.mover, self.opponent, cell)
    }

    #[inline(always)]
    pub(crate) fn with_flips(self, cell: usize, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover | flips | 1 << cell }
    }

    #[inline(always)]
    pub(crate) fn empty<G: Generator>(self) -> u64 {
        G::CELLS & !(self.mover | self.opponent)
    }

    /// The final score for the side to move if the game ends at this node. On square boards the
    /// empty cells count for the winner; on hex they count for nobody.
    #[inline(always)]
    pub(crate) fn score<G: Generator>(self) -> i32 {
        if G::GAME.allows_free_pass() { self.margin() } else { self.score_with_empty::<G>() }
    }

    /// The disc difference for the side to move, with the empty cells counted for the leading side.
    #[inline(always)]
    pub(crate) fn score_with_empty<G: Generator>(self) -> i32 {
        self.margin() + self.margin().signum() * self.empty::<G>().count_ones() as i32
    }

    #[inline(always)]
    fn margin(self) -> i32 {
        self.mover.count_ones() as i32 - self.opponent.count_ones() as i32
    }
}

/// The difference between two neighbouring scores. On a square board every score is even, because
/// all cells count.
#[inline(always)]
pub(crate) const fn score_step(game: Game) -> i32 {
    if game.allows_free_pass() { 1 } else { 2 }
}

/// A legal placement, the node that it leads to, and its priority in move ordering. Children with a
/// higher priority are searched first.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) node: Node,
    pub(crate) priority: i32,
    pub(crate) cell: u8,
}

/// A node's children, which iterate from the highest priority down. Most nodes are cut off after
/// their first child, so each step selects the best remaining child instead of sorting them all.
/// The list is large, so it is filled in place and never moved.
#[derive(Default)]
pub(crate) struct Children(pub(crate) ArrayVec<Child, 64>);

impl Iterator for Children {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let mut best = i32::MIN;
        for (index, child) in self.0.iter().enumerate() {
            best = best.max(child.priority << 6 | index as i32);
        }
        self.0.swap_pop(best as usize & 63)
    }
}

/// Iterates over the indices of the cells in a bitboard.
#[inline(always)]
pub(crate) fn cells(bits: u64) -> impl Iterator<Item = usize> {
    Cells::from_bits(bits).iter().map(reversi_rules::Cell::index)
}

/// A side's mobility: the number of its legal placements, with corners counted twice.
#[inline(always)]
pub(crate) fn mobility<G: Generator>(placements: u64) -> i32 {
    (placements.count_ones() + (placements & G::CORNERS).count_ones()) as i32
}

/// Potential mobility: the number of empty cells next to the opponent's discs, where the side to
/// move may be able to play later. Always 0 on hex.
#[inline(always)]
pub(crate) fn potential_mobility<G: Generator>(node: Node) -> i32 {
    let Some((width, across, down)) = inner_cells(G::GAME) else { return 0 };
    let beside = |movable: u64, step: u32| {
        let discs = node.opponent & movable;
        discs << step | discs >> step
    };
    let diagonally = beside(across & down, width - 1) | beside(across & down, width + 1);
    ((beside(across, 1) | beside(down, width) | diagonally) & node.empty::<G>()).count_ones() as i32
}

/// The holes among the `empty` cells: those with no empty neighbour. There are none on hex.
#[inline(always)]
pub(crate) fn holes<G: Generator>(empty: u64) -> u64 {
    let Some((width, across, _)) = inner_cells(G::GAME) else { return 0 };
    let sideways = (empty & (across | across >> 1)) << 1 | (empty & (across | across << 1)) >> 1;
    empty & !(sideways | (sideways | empty) << width | (sideways | empty) >> width)
}

/// A square board's width, its cells outside the first and last columns, and its cells outside the
/// first and last rows. A step across or down from those cells cannot leave the board.
#[inline(always)]
const fn inner_cells(game: Game) -> Option<(u32, u64, u64)> {
    match game {
        Game::Six => Some((6, 0x7_9e79_e79e, 0x3fff_ffc0)),
        Game::Eight => Some((8, 0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00)),
        _ => None,
    }
}
