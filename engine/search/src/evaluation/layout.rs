//! What the trainer must know about the rows of weights: which rows a position selects, and which
//! rows must mirror each other.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use reversi_rules::Game;

use super::network::CacheLine;
use super::orientation::{Orientation, WIDTH, rotations};
use super::patterns::{COUNTS, DISC_IMAGES, Families, PLACEMENT_IMAGES};
use super::reader::{Reader, cells_of};
use crate::symmetry::Symmetry;

/// A row of weights that a position selects, and the orientation in which the row is added.
pub type Feature = (usize, Orientation);
/// All the features of one position.
pub type Features = ArrayVec<Feature, { DISC_IMAGES + PLACEMENT_IMAGES + COUNTS }>;

/// The row that stands for the mirror image of another row's discs, in a symmetric pattern.
#[derive(Clone, Copy)]
struct Twin {
    row: u32,
    /// The turns of the reflection that maps the pattern onto itself, or `None` if there is none.
    turns: Option<u8>,
}

/// The rows of one board's patterns and counts.
///
/// Of two twin rows, only the earlier one is trained or downloaded. The later one holds the same
/// weights, for mirrored units.
pub struct Layout {
    game: Game,
    reader: &'static Reader,
    twins: Vec<Twin>,
}

impl Layout {
    /// Works out the layout of a game's weights.
    #[must_use]
    pub fn new(game: Game) -> Self {
        let families = Families::of(game);
        let mut twins: Vec<_> =
            (0..families.rows() as u32).map(|row| Twin { row, turns: None }).collect();
        for family in families.all().iter().filter(|it| !it.pattern.is_chiral) {
            let (cells, base) = (cells_of(game, family.pattern), family.pattern.base());
            let mirror = (0..rotations(game)).find_map(|turns| {
                let image = cells.iter().map(|&cell| Symmetry::of(game, turns, true).cell(cell));
                let places = image.map(|cell| cells.iter().position(|&it| it == cell));
                Some((turns, places.collect::<Option<Vec<_>>>()?))
            });
            let (turns, places) = mirror.expect("a pattern that is not chiral has a reflection");
            let powers: Vec<_> = places.iter().map(|&place| base.pow(place as u32)).collect();
            for number in 0..family.pattern.rows() {
                let mirrored =
                    powers.iter().rev().fold(0, |sum, it| base * sum + number / it % base);
                twins[family.first_row + number] =
                    Twin { row: (family.first_row + mirrored) as u32, turns: Some(turns as u8) };
            }
        }
        Self { game, reader: Reader::of(game), twins }
    }

    /// The number of rows in the tables of the patterns and the counts.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.twins.len()
    }

    /// Whether a row belongs to a count. Such a row must be the same in every orientation.
    #[must_use]
    pub fn is_count(&self, row: usize) -> bool {
        row >= Families::of(self.game).first_count_row
    }

    /// A row's twin, which may be the row itself, and the reflection between the two.
    #[must_use]
    #[inline(always)]
    pub fn twin(&self, row: usize) -> Option<Feature> {
        let Twin { row, turns } = *self.twins.get(row)?;
        Some((row as usize, Orientation { turns: turns?.into(), is_mirrored: true }))
    }

    /// Whether a row is the later of two twins.
    #[must_use]
    pub fn is_copy(&self, row: usize) -> bool {
        self.twin(row).is_some_and(|(twin, _)| twin < row)
    }

    /// Overwrites the later of each two twins with the reflection of the earlier one.
    pub fn fill_copies(&self, rows: &mut [CacheLine]) {
        let mirrors = Orientation::all(self.game).filter(|it| it.is_mirrored);
        let units: Vec<[usize; WIDTH]> =
            mirrors.map(|it| std::array::from_fn(|unit| it.unit(self.game, unit))).collect();
        for row in 0..self.rows() {
            if let Some((twin, mirror)) = self.twin(row).filter(|&(twin, _)| twin < row) {
                let original = rows[twin].0;
                rows[row].0 = units[mirror.turns].map(|unit| original[unit]);
            }
        }
    }

    /// The features of the position with these discs and legal placements, the mover's first. Each
    /// copy is replaced by its twin.
    ///
    /// A count, or a row that is its own twin, has several equal orientations. `variant` picks one.
    /// Training goes through the variants, so that those rows become symmetric.
    #[inline(always)]
    pub fn features<const GAME: usize>(
        &self,
        simd: impl Simd,
        discs: [u64; 2],
        placements: [u64; 2],
        variant: usize,
        features: &mut Features,
    ) {
        let corners = rotations(Game::ALL[GAME]);
        let reading = self.reader.read::<GAME>(simd, discs, placements);
        features.clear();
        for family in const { &Families::of(Game::ALL[GAME]) }.all() {
            for turns in 0..corners {
                let row = reading.row(family, turns);
                let own = (row, Orientation { turns, is_mirrored: family.is_mirrored });
                features.push(self.twin(row).map_or(own, |(twin, mirror)| {
                    let turns = (mirror.turns + corners - turns) % corners;
                    let reflected = (twin, Orientation { turns, is_mirrored: true });
                    std::hint::select_unpredictable(twin < row + variant % 2, reflected, own)
                }));
            }
        }
        let any = Orientation { turns: variant / 2 % corners, is_mirrored: variant % 2 == 1 };
        features.extend(reading.count_rows.map(|row| (row, any)));
    }
}
