//! White's proven win on 6x6, as far as the positions that can be solved during a game.
//!
//! The book is a sorted list of entries. Each is a position with White to move, in its canonical
//! image, and a winning placement there.

use reversi_rules::{Cell, Cells, Game, Position, Side};

use crate::data;
use crate::node::Node;
use crate::symmetry::{Symmetry, canonical};

/// With this many empty cells or fewer, the solver takes over.
pub const SOLVER_FROM: usize = 18;

/// 36 bits for each side's discs and 8 for the cell, most significant first.
pub type Entry = [u8; 10];

/// A list of entries.
#[derive(Clone, Copy, Debug)]
pub struct Book<'a>(pub &'a [Entry]);

impl Book<'_> {
    /// The book that `reversi-train` made.
    #[cfg(not(target_family = "wasm"))]
    pub const TRAINED: Book<'static> = Book(data::file(data::BOOK).as_chunks().0);

    /// The book's placement and its mirror images, if the book has this position.
    #[must_use]
    pub fn placements(self, position: &Position) -> Cells {
        if !is_in_range(position) {
            return Cells::EMPTY;
        }
        let (node, key) = (Node::of(position), entry(position, None));
        let Ok(index) = self.0.binary_search_by(|entry| entry[..9].cmp(&key[..9])) else {
            return Cells::EMPTY;
        };
        let (image, target) = (canonical(Game::Six, node), usize::from(self.0[index][9]));
        let ways = Symmetry::all(Game::Six).iter().filter(|symmetry| symmetry.node(node) == image);
        ways.filter_map(|symmetry| {
            Game::Six.cells().iter().find(|cell| symmetry.cell(cell.index()) == target)
        })
        .collect()
    }
}

/// The placements of the book that `reversi-train` made, which is read only where it may have any.
#[must_use]
pub fn placements(position: &Position) -> Cells {
    if is_in_range(position) {
        Book(data::file(data::BOOK).as_chunks().0).placements(position)
    } else {
        Cells::EMPTY
    }
}

fn is_in_range(position: &Position) -> bool {
    (position.game(), position.side()) == (Game::Six, Side::White)
        && position.empty().len() > SOLVER_FROM
}

/// The image of a position that the book knows it by.
#[must_use]
pub fn canonical_position(position: &Position) -> Position {
    let image = canonical(position.game(), Node::of(position));
    let mut discs = [image.mover, image.opponent].map(Cells::from_bits);
    discs.rotate_left(position.side().index());
    Position::new(position.game(), discs[0], discs[1], position.side()).unwrap_or(*position)
}

/// The entry for a position, with a placement in its canonical image.
#[must_use]
pub fn entry(position: &Position, placement: Option<Cell>) -> Entry {
    let image = canonical(Game::Six, Node::of(position));
    let bits = u128::from(image.mover) << 44
        | u128::from(image.opponent) << 8
        | placement.map_or(0, Cell::index) as u128;
    std::array::from_fn(|byte| bits.to_be_bytes()[6 + byte])
}
