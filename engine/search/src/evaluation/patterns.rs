//! The patterns that the evaluation reads, and the place of each pattern's table in the weights.
//!
//! A pattern is a short list of cells, such as an edge. An image of a pattern is one of its
//! rotations or reflections on the board. The contents of an image's cells form a number, which
//! selects one row of the pattern's table.

use reversi_rules::Game;

use super::orientation::rotations;

/// The most images that a board may have of patterns that read discs.
pub(super) const DISC_IMAGES: usize = 48;
/// The most images that a board may have of patterns that read legal placements.
pub(super) const PLACEMENT_IMAGES: usize = 16;
/// The number of counts that select a row: each side's legal placements, and all discs.
pub(super) const COUNTS: usize = 3;
/// The number of rows in the table of a count, which runs from 0 to 64.
pub(super) const COUNT_ROWS: usize = 65;

/// What a pattern reads in each of its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    /// Whether the cell is empty, the mover's or the opponent's.
    Discs,
    /// Whether nobody, the mover, the opponent or either side could place a disc on the cell.
    Placements,
}

#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// The names of the cells, with a space between two names.
    pub(super) cells: &'static str,
    pub(super) reads: Reads,
    /// Whether the pattern differs from its mirror image. Such a pattern is read in reflection too.
    pub(super) is_chiral: bool,
}

const fn discs(cells: &'static str) -> Pattern {
    Pattern { cells, reads: Reads::Discs, is_chiral: false }
}

const fn placements(cells: &'static str) -> Pattern {
    Pattern { cells, reads: Reads::Placements, is_chiral: false }
}

const SIX: &[Pattern] = &[
    discs("a1 b1 c1 d1 e1 f1 b2 e2"),
    discs("a1 b1 c1 a2 b2 c2 a3 b3"),
    discs("b1 c1 d1 e1 b2 c2 d2 e2"),
    discs("a2 b2 c2 d2 e2 f2"),
    discs("a3 b3 c3 d3 e3 f3"),
    discs("a1 b2 c3 d4 e5 f6"),
    discs("b1 c2 d3 e4 f5"),
    discs("c1 d2 e3 f4"),
    placements("a1 b1 c1 b2 c2").chiral(),
];

const EIGHT: &[Pattern] = &[
    discs("a1 b1 c1 d1 e1 f1 g1 h1 b2 g2"),
    discs("a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    discs("a1 b1 c1 d1 e1 a2 b2 c2 d2 e2").chiral(),
    discs("a2 b2 c2 d2 e2 f2 g2 h2"),
    discs("a3 b3 c3 d3 e3 f3 g3 h3"),
    discs("a4 b4 c4 d4 e4 f4 g4 h4"),
    discs("a1 b2 c3 d4 e5 f6 g7 h8"),
    discs("b1 c2 d3 e4 f5 g6 h7"),
    discs("c1 d2 e3 f4 g5 h6"),
    discs("d1 e2 f3 g4 h5 e1 f2 g3 h4"),
    placements("a1 b1 c1 d1 b2 c2 d2").chiral(),
];

const HEX: &[Pattern] = &[
    discs("11 12 13 14 15 22 23 24 25"),
    discs("11 12 13 21 22 23 31 32 33"),
    discs("11 12 13 14 15 21 31 41 51"),
    discs("21 22 23 24 25 26"),
    discs("31 32 33 34 35 36 37"),
    discs("41 42 43 44 45 46 47 48"),
    discs("51 52 53 54 55 56 57 58 59"),
    placements("11 12 13 14 15"),
    placements("11 12 21 22 23 32"),
];

impl Pattern {
    pub(super) const fn all(game: Game) -> &'static [Self] {
        [SIX, EIGHT, HEX][game as usize]
    }

    const fn chiral(self) -> Self {
        Self { is_chiral: true, ..self }
    }

    /// The number of states that a cell can have, which is the base of the pattern's numbers.
    pub(super) const fn base(self) -> usize {
        match self.reads {
            Reads::Discs => 3,
            Reads::Placements => 4,
        }
    }

    /// The number of rows in the pattern's table.
    pub(super) const fn rows(self) -> usize {
        self.base().pow(self.cells.len().div_ceil(3) as u32)
    }
}

/// The images of one pattern, or of its reflection, under all the rotations of the board.
#[derive(Clone, Copy)]
pub(super) struct Family {
    pub(super) pattern: Pattern,
    pub(super) is_mirrored: bool,
    /// The first row of the pattern's table.
    pub(super) first_row: usize,
    /// The index of the unrotated image's number. The other rotations follow it.
    pub(super) first_image: usize,
}

/// A board's families. They are computed at compile time, so that the loops over them unroll.
pub(super) struct Families {
    list: [Family; 16],
    len: usize,
    /// The first row of the counts' tables, which follow the patterns' tables.
    pub(super) first_count_row: usize,
}

impl Families {
    pub(super) const fn of(game: Game) -> Self {
        let patterns = Pattern::all(game);
        let unset =
            Family { pattern: patterns[0], is_mirrored: false, first_row: 0, first_image: 0 };
        let mut families = Self { list: [unset; 16], len: 0, first_count_row: 0 };
        let (mut next_images, mut index) = ([0, DISC_IMAGES], 0);
        while index < 2 * patterns.len() {
            let (pattern, is_mirrored) = (patterns[index / 2], index % 2 == 1);
            if pattern.is_chiral || !is_mirrored {
                let (first_row, first_image) =
                    (families.first_count_row, next_images[pattern.reads as usize]);
                families.list[families.len] =
                    Family { pattern, is_mirrored, first_row, first_image };
                families.len += 1;
                next_images[pattern.reads as usize] += rotations(game);
            }
            if is_mirrored {
                families.first_count_row += pattern.rows();
            }
            index += 1;
        }
        assert!(next_images[0] <= DISC_IMAGES && next_images[1] <= DISC_IMAGES + PLACEMENT_IMAGES);
        families
    }

    #[inline(always)]
    pub(super) const fn all(&self) -> &[Family] {
        self.list.split_at(self.len).0
    }

    /// The total number of rows in the tables of the patterns and the counts.
    #[inline(always)]
    pub(super) const fn rows(&self) -> usize {
        self.first_count_row + COUNTS * COUNT_ROWS
    }
}
