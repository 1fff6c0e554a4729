//! The 6x6 opening book: a proven winning strategy for White, from the start of the game until few
//! enough cells are empty for the solver to take over.
//!
//! The book is a sorted list of entries. Each entry holds a position with White to move and a
//! winning placement. Positions are stored in canonical form, so one entry covers all rotations and
//! reflections of a position.

use reversi_rules::{Cell, Cells, Game, Position, Side};

use crate::data;
pub use crate::data::BookEntry;
use crate::node::Node;
use crate::symmetry::{Symmetry, canonical};

/// The book has no positions with this many empty cells or fewer. The solver handles them.
pub const SOLVER_FROM: usize = 18;

/// An opening book, whose entries are sorted for binary search.
#[derive(Clone, Copy, Debug)]
pub struct Book<'a>(pub &'a [BookEntry]);

impl Book<'_> {
    /// The built-in book, which `reversi-train` generated.
    #[cfg(not(target_family = "wasm"))]
    pub const TRAINED: Book<'static> = Book(data::book());

    /// The book's winning placement for this position, together with any placements that are
    /// equivalent by symmetry. The set is empty if the position is not in the book.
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

/// Looks a position up in the built-in book. The book's data is read only for positions that the
/// book could contain, so a browser does not download it needlessly.
#[must_use]
pub fn placements(position: &Position) -> Cells {
    if is_in_range(position) { Book(data::book()).placements(position) } else { Cells::EMPTY }
}

fn is_in_range(position: &Position) -> bool {
    (position.game(), position.side()) == (Game::Six, Side::White)
        && position.empty().len() > SOLVER_FROM
}

/// The canonical form of a position: the rotation or reflection under which the book stores it.
#[must_use]
pub fn canonical_position(position: &Position) -> Position {
    let image = canonical(position.game(), Node::of(position));
    let mut discs = [image.mover, image.opponent].map(Cells::from_bits);
    discs.rotate_left(position.side().index());
    Position::new(position.game(), discs[0], discs[1], position.side()).unwrap_or(*position)
}

/// Encodes a book entry. The position is converted to canonical form, and `placement` must already
/// refer to that form.
#[must_use]
pub fn entry(position: &Position, placement: Option<Cell>) -> BookEntry {
    let image = canonical(Game::Six, Node::of(position));
    let bits = u128::from(image.mover) << 44
        | u128::from(image.opponent) << 8
        | placement.map_or(0, Cell::index) as u128;
    std::array::from_fn(|byte| bits.to_be_bytes()[6 + byte])
}
