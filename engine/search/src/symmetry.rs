//! The symmetries of a board: the rotations and reflections that map the board onto itself.

use std::sync::LazyLock;

use reversi_rules::{Cell, Cells, Game, Move, Position};

use crate::node::{Node, cells};

/// A rotation or reflection, stored as the index of the cell that each cell maps to.
#[derive(Debug)]
pub struct Symmetry([u8; 64]);

impl Symmetry {
    /// All the symmetries of a game's board, starting with the identity. A square board has 8, and
    /// hex has 12.
    #[must_use]
    pub fn all(game: Game) -> &'static [Self] {
        static ALL: LazyLock<Vec<Vec<Symmetry>>> = LazyLock::new(|| {
            let of = |&game: &Game| {
                (0..2 * game.corners().len())
                    .map(|n| Symmetry::new(game, n / 2, n % 2 == 1))
                    .collect()
            };
            Game::ALL.iter().map(of).collect()
        });
        &ALL[game as usize]
    }

    /// The symmetry that rotates the board `turns` times, and then perhaps reflects it.
    pub(crate) fn of(game: Game, turns: usize, is_mirrored: bool) -> &'static Self {
        &Self::all(game)[2 * turns + usize::from(is_mirrored)]
    }

    fn new(game: Game, turns: usize, mirrored: bool) -> Self {
        let last = game.width() - 1;
        let turn = |(row, column), _| {
            if game == Game::Hex { (column, column + last / 2 - row) } else { (column, last - row) }
        };
        let mut targets = [0; 64];
        for cell in game.cells() {
            let (row, column) = (0..turns).fold(game.row_and_column(cell), turn);
            let target =
                if mirrored { game.cell_at(column, row) } else { game.cell_at(row, column) };
            targets[cell.index()] = target.map_or(0, Cell::index) as u8;
        }
        Self(targets)
    }

    pub(crate) fn cell(&self, cell: usize) -> usize {
        self.0[cell].into()
    }

    fn bits(&self, bits: u64) -> u64 {
        cells(bits).fold(0, |image, cell| image | 1 << self.cell(cell))
    }

    pub(crate) fn node(&self, node: Node) -> Node {
        Node { mover: self.bits(node.mover), opponent: self.bits(node.opponent) }
    }

    /// The image of a move. A pass stays a pass.
    #[must_use]
    pub fn of_move(&self, chosen: Move) -> Move {
        chosen.cell().and_then(|cell| Cell::new(self.cell(cell.index()))).into()
    }

    /// The image of a position whose game is not over.
    #[must_use]
    pub fn of_position(&self, position: &Position) -> Position {
        let side = position.side();
        let sets = [position.discs(side), position.discs(!side), position.placements()];
        let sets = sets.map(|set| Cells::from_bits(self.bits(set.bits())));
        Position::from_parts(position.game(), sets, side).after_passes(position.passes())
    }
}

/// The canonical form of a node: the smallest of its rotations and reflections. Nodes that are
/// equivalent by symmetry have the same canonical form.
pub(crate) fn canonical(game: Game, node: Node) -> Node {
    Symmetry::all(game).iter().map(|symmetry| symmetry.node(node)).fold(node, Node::min)
}

/// Removes redundant placements from a symmetric position, keeping one from each group of
/// placements that are equivalent by symmetry.
#[inline(never)]
pub(crate) fn distinct_placements(game: Game, node: Node, placements: u64) -> u64 {
    let own = Symmetry::all(game)[1..].iter().filter(|symmetry| symmetry.node(node) == node);
    let repeats =
        own.flat_map(|symmetry| cells(placements).filter(|&cell| symmetry.cell(cell) < cell));
    repeats.fold(placements, |left, cell| left & !(1 << cell))
}
