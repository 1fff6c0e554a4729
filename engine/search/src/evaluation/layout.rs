//! Maps a position to the rows of weights that the evaluation adds up.
//!
//! A pattern is a short list of cells, such as an edge. An image of a pattern is one of its
//! rotations or reflections on the board. The contents of an image's cells (empty, mover or
//! opponent) form a number in base 3, which selects one row of the pattern's weight table.

use std::sync::OnceLock;

use reversi_rules::generator::Generator;
use reversi_rules::{Cell, Game};

use crate::node::Node;
use crate::symmetry::Symmetry;

/// The length of arrays that have an element for each pattern image. It is at least the number of
/// images on any board, rounded up to fill whole SIMD vectors.
const LANES: usize = 48;
/// The number of rows in the weight table of a count feature, for counts from 0 to 64.
const COUNT_TABLE: usize = 65;
/// The number of count features: each side's legal placements, each side's stable discs, and the
/// empty cells. Their weight tables follow the patterns' tables.
const COUNTS: usize = 5;

/// A buffer for the indices of the weight rows that one node uses.
pub(super) type Indices = [u32; LANES + COUNTS];

const fn patterns(game: Game) -> &'static [&'static str] {
    match game {
        Game::Six => &[
            "a1 b1 c1 d1 e1 f1 b2 e2",
            "a1 b1 c1 a2 b2 c2 a3 b3 c3",
            "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
            "a2 b2 c2 d2 e2 f2",
            "a3 b3 c3 d3 e3 f3",
            "a1 b2 c3 d4 e5 f6",
            "b1 c2 d3 e4 f5",
            "c1 d2 e3 f4",
        ],
        Game::Hex => &[
            "11 12 13 14 15 22 23 24 25",
            "11 12 13 21 22 23 31 32 33",
            "11 12 13 14 15 21 31 41 51 22",
            "21 22 23 24 25 26",
            "31 32 33 34 35 36 37",
            "41 42 43 44 45 46 47 48",
            "51 52 53 54 55 56 57 58 59",
        ],
        _ => &[
            "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
            "a1 b1 c1 a2 b2 c2 a3 b3 c3",
            "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
            "a2 b2 c2 d2 e2 f2 g2 h2",
            "a3 b3 c3 d3 e3 f3 g3 h3",
            "a4 b4 c4 d4 e4 f4 g4 h4",
            "a1 b2 c3 d4 e5 f6 g7 h8",
            "b1 c2 d3 e4 f5 g6 h7",
            "c1 d2 e3 f4 g5 h6",
            "d1 e2 f3 g4 h5",
            "e1 f2 g3 h4",
        ],
    }
}

/// The total number of rotations and reflections of a game's patterns. Making this a constant lets
/// the compiler unroll the loop over them.
const fn image_count(game: Game) -> usize {
    [34, 46, 39][game as usize]
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Digits([u16; LANES]);

/// The lookup tables that map a position on one board to rows of weights.
pub struct Layout {
    /// `digits[group][discs]` is the amount that a group of four consecutive cells adds to each
    /// pattern image's base-3 number, when the 4-bit mask `discs` gives the occupied cells.
    digits: [[Digits; 16]; 16],
    /// The first row of the weight table for each pattern image, and then for each count feature.
    offsets: [u32; LANES + COUNTS],
    /// For each pattern: the first row of its weight table, and the permutation of its cells under
    /// the reflection that maps the pattern onto itself (the identity if there is none).
    mirrors: Vec<(usize, Vec<usize>)>,
    size: usize,
}

impl Layout {
    /// The layout for a game, which is built on first use.
    pub fn of(game: Game) -> &'static Self {
        static ALL: [OnceLock<Box<Layout>>; 3] = [const { OnceLock::new() }; 3];
        ALL[game as usize].get_or_init(|| Box::new(Self::new(game)))
    }

    #[expect(clippy::large_stack_arrays, reason = "the 24 KiB array is built once, and then boxed")]
    fn new(game: Game) -> Self {
        let (digits, offsets) = ([[Digits([0; LANES]); 16]; 16], [0; LANES + COUNTS]);
        let mut layout = Self { digits, offsets, mirrors: Vec::new(), size: 0 };
        let mut images = Vec::new();
        for pattern in patterns(game) {
            let cells: Vec<_> = pattern
                .split(' ')
                .filter_map(|name| game.parse_move(name).ok()?.cell())
                .map(Cell::index)
                .collect();
            let mut mirror: Vec<_> = (0..cells.len()).collect();
            for symmetry in Symmetry::all(game) {
                let image: Vec<_> = cells.iter().map(|&cell| symmetry.cell(cell)).collect();
                let order: Option<Vec<_>> =
                    image.iter().map(|cell| cells.iter().position(|it| it == cell)).collect();
                mirror = mirror.max(order.unwrap_or_default());
                let set = image.iter().fold(0_u64, |set, cell| set | 1 << cell);
                if !images.contains(&set) {
                    layout.add_image(images.len(), &image);
                    images.push(set);
                }
            }
            layout.mirrors.push((layout.size, mirror));
            layout.size += 3_usize.pow(cells.len() as u32);
        }
        assert_eq!(images.len(), image_count(game));
        for offset in &mut layout.offsets[LANES..] {
            *offset = layout.size as u32;
            layout.size += COUNT_TABLE;
        }
        layout
    }

    fn add_image(&mut self, lane: usize, cells: &[usize]) {
        self.offsets[lane] = self.size as u32;
        for (place, cell) in (0..).zip(cells) {
            for discs in (0..16).filter(|discs| discs >> (cell % 4) & 1 == 1) {
                self.digits[cell / 4][discs].0[lane] += 3_u16.pow(place);
            }
        }
    }

    /// The total number of rows in the weight tables of all patterns and count features.
    #[must_use]
    pub fn size(&self) -> usize {
        self.size
    }

    /// Maps each row to the lower of two indices: its own, and that of the row for the mirror image
    /// of the same discs. Training gives both rows the same weights, so that the evaluation is
    /// symmetric.
    #[must_use]
    pub fn twins(&self) -> Vec<usize> {
        let mut twins: Vec<_> = (0..self.size).collect();
        for (offset, order) in &self.mirrors {
            for number in 0..3_usize.pow(order.len() as u32) {
                let mirrored = order
                    .iter()
                    .rev()
                    .fold(0, |sum, &place| 3 * sum + number / 3_usize.pow(place as u32) % 3);
                twins[offset + number] = offset + number.min(mirrored);
            }
        }
        twins
    }

    /// The indices of the weight rows that a node uses. `placements` holds the legal placements of
    /// the mover and of the opponent.
    #[inline(always)]
    pub(super) fn rows<'a, G: Generator>(
        &self,
        rules: G,
        node: Node,
        placements: [u64; 2],
        indices: &'a mut Indices,
    ) -> &'a [u32] {
        let (mut own, mut other) = ([0_u16; LANES], [0_u16; LANES]);
        for (four, digits) in
            self.digits.iter().enumerate().take(G::CELLS.count_ones().div_ceil(4) as usize)
        {
            let (mine, theirs) = (
                &digits[(node.mover >> (4 * four)) as usize & 15],
                &digits[(node.opponent >> (4 * four)) as usize & 15],
            );
            for lane in 0..LANES {
                own[lane] = own[lane].wrapping_add(mine.0[lane]);
                other[lane] = other[lane].wrapping_add(theirs.0[lane]);
            }
        }
        for lane in 0..LANES {
            indices[lane] =
                self.offsets[lane].wrapping_add(own[lane].wrapping_add(other[lane] << 1).into());
        }

        // A side without a corner has almost no stable discs, so skip the slow count for that side.
        let own =
            if node.mover & G::CORNERS == 0 { 0 } else { rules.stable(node.mover, node.opponent) };
        let other = if node.opponent & G::CORNERS == 0 {
            0
        } else {
            rules.stable(node.opponent, node.mover)
        };
        let sets = [placements[0], placements[1], own, other, node.empty::<G>()];
        let images = image_count(G::GAME);
        for count in 0..COUNTS {
            indices[images + count] = self.offsets[LANES + count] + sets[count].count_ones();
        }
        // `black_box` makes the compiler store the indices as whole vectors. Otherwise it extracts
        // each lane separately, which is slower.
        &std::hint::black_box(indices)[..images + COUNTS]
    }
}
