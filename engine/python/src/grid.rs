//! Lays each board out on a square grid: as the planes of an observation, as numbered actions, and
//! as the rows of text that the 6x6 course uses.
//!
//! The hex board lies on a grid of 9 by 9, of which 20 places are off the board.

use std::array;
use std::sync::LazyLock;

use reversi_rules::{Cell, Cells, Game, Move, Position, Side};

use crate::arguments::SIDES;

/// In a row of text, these stand for an empty cell and for a place that is off the board.
const EMPTY: &str = ".";
const OFF_BOARD: &str = " ";

/// For each byte, its eight bits from the lowest to the highest.
type BitTable<T> = LazyLock<[[T; 8]; 256]>;

static AS_NUMBERS: BitTable<i8> = LazyLock::new(bit_table);
static AS_FLAGS: BitTable<bool> = LazyLock::new(bit_table);

fn bit_table<T: From<bool>>() -> [[T; 8]; 256] {
    array::from_fn(|byte| array::from_fn(|bit| (byte >> bit & 1 == 1).into()))
}

/// One board's grid. A place on the grid has the number `row * width + column`, which is also the
/// action that puts a disc there. The action after the last place is the pass.
pub struct Grid {
    pub game: Game,
    pub width: usize,
    /// The cell at each place.
    cells: Vec<Option<Cell>>,
    /// The place of each cell.
    places: [u8; 64],
}

impl Grid {
    pub fn of(game: Game) -> &'static Self {
        static ALL: LazyLock<Vec<Grid>> =
            LazyLock::new(|| Game::ALL.iter().copied().map(Grid::new).collect());
        &ALL[game as usize]
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        Game::ALL.iter().copied().map(Self::of)
    }

    fn new(game: Game) -> Self {
        let (width, mut places) = (game.width(), [0; 64]);
        for cell in game.cells() {
            let (row, column) = game.row_and_column(cell);
            places[cell.index()] = (row * width + column) as u8;
        }
        let cells = (0..width * width).map(|it| game.cell_at(it / width, it % width)).collect();
        Self { game, width, cells, places }
    }

    pub fn action_count(&self) -> usize {
        self.cells.len() + 1
    }

    pub fn action(&self, chosen: Move) -> usize {
        chosen.cell().map_or(self.cells.len(), |cell| self.places[cell.index()].into())
    }

    /// The move that an action stands for. The error is worded to follow the action's number.
    pub fn move_of(&self, action: i64) -> Result<Move, String> {
        let (game, pass) = (self.game, self.cells.len());
        match usize::try_from(action) {
            Ok(place) if place < pass => {
                self.cells[place].map(Move::Place).ok_or_else(|| format!("is off the {game} board"))
            }
            Ok(place) if place == pass => Ok(Move::Pass),
            _ => Err(format!("is out of range: on {game}, an action is from 0 to {pass}")),
        }
    }

    pub fn cell_at(&self, row: i64, column: i64) -> Option<Cell> {
        self.game.cell_at(row.try_into().ok()?, column.try_into().ok()?)
    }

    /// The planes of an observation are the mover's discs and the opponent's discs. Where a side
    /// may pass freely, a third plane is filled with the number of passes that have just been made.
    pub fn observation_shape(&self) -> [usize; 3] {
        [2 + usize::from(self.game.allows_free_pass()), self.width, self.width]
    }

    /// Writes a position into an observation that is all zeros.
    pub fn observe(&self, position: &Position, observation: &mut [i8]) {
        let (own, rest) = observation.split_at_mut(self.cells.len());
        let (other, passes_plane) = rest.split_at_mut(self.cells.len());
        self.fill(own, position.discs(position.side()), &AS_NUMBERS);
        self.fill(other, position.discs(!position.side()), &AS_NUMBERS);
        if !passes_plane.is_empty() {
            passes_plane.fill(position.passes() as i8);
        }
    }

    /// Marks some cells in a plane that is blank.
    fn fill<T: Copy + From<bool>>(&self, plane: &mut [T], cells: Cells, table: &BitTable<T>) {
        if self.game == Game::Hex {
            return cells.iter().for_each(|cell| plane[self.action(cell.into())] = true.into());
        }
        // On a square board each cell is at the place of its own number, so a whole byte of the
        // bitboard can be written at once.
        let (table, bytes) = (&**table, cells.bits().to_le_bytes());
        let (whole, rest) = plane.as_chunks_mut();
        for (places, byte) in whole.iter_mut().zip(bytes) {
            *places = table[usize::from(byte)];
        }
        if let Some(&byte) = bytes.get(whole.len()) {
            rest.copy_from_slice(&table[usize::from(byte)][..rest.len()]);
        }
    }

    /// Marks the legal actions in a mask that is all false. A finished game allows only the pass,
    /// so that a choice among the legal actions always has an answer.
    pub fn mark_legal(&self, position: &Position, mask: &mut [bool]) {
        let placements = position.placements();
        self.fill(&mut mask[..self.cells.len()], placements, &AS_FLAGS);
        mask[self.cells.len()] = placements.is_empty() || self.game.allows_free_pass();
    }

    /// The inverse of [`Self::observe`], for an observation of this grid's shape.
    #[expect(clippy::float_cmp, reason = "small whole numbers are exact")]
    pub fn position_of_observation(
        &self,
        observation: &[f64],
        side: Side,
    ) -> Result<Position, String> {
        let (own, rest) = observation.split_at(self.cells.len());
        let (other, passes_plane) = rest.split_at(self.cells.len());
        let discs = |place: usize| match [own[place], other[place]] {
            [0.0, 0.0] => Ok(None),
            [1.0, 0.0] => Ok(Some(side)),
            [0.0, 1.0] => Ok(Some(!side)),
            [own, other] => Err(format!(
                "the two planes have {own} and {other}, but each must have 0 or 1, and not both 1"
            )),
        };
        let position = self.position(side, discs)?;
        let is_filled_with = |&count: &u8| passes_plane.iter().all(|it| *it == f64::from(count));
        let passes = (0..=2).find(is_filled_with);
        let passes = passes
            .ok_or("the third plane counts the passes, so it must be all 0, all 1 or all 2")?;
        Ok(position.after_passes(passes))
    }

    /// The board as the 6x6 course gives it to a bot.
    pub fn rows(&self, position: &Position) -> Vec<String> {
        let letter = |cell: &Option<Cell>| match *cell {
            Some(cell) => position.disc_at(cell).map_or(EMPTY, |side| SIDES[side]),
            None => OFF_BOARD,
        };
        self.cells.chunks(self.width).map(|row| row.iter().map(letter).collect()).collect()
    }

    /// The inverse of [`Self::rows`], for as many rows as this grid has.
    pub fn position_of_rows(&self, rows: &[Vec<String>], side: Side) -> Result<Position, String> {
        let width = self.width;
        if let Some((number, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            let length = row.len();
            return Err(format!("row {number} has {length} cells, but the board has {width} rows"));
        }
        self.position(side, |place| match rows[place / width][place % width].as_str() {
            EMPTY => Ok(None),
            OFF_BOARD if self.cells[place].is_none() => Ok(None),
            letter => match Side::ALL.into_iter().find(|&side| SIDES[side] == letter) {
                None => Err(format!("a cell is \"B\", \"W\" or \".\", not {letter:?}")),
                owner => Ok(owner),
            },
        })
    }

    /// The position in which `disc_at` gives the disc at each place.
    fn position(
        &self,
        side: Side,
        disc_at: impl Fn(usize) -> Result<Option<Side>, String>,
    ) -> Result<Position, String> {
        let mut discs = [Cells::EMPTY; 2];
        for (place, cell) in self.cells.iter().enumerate() {
            let at =
                |why: &str| format!("at {:?}, {why}", (place / self.width, place % self.width));
            if let Some(owner) = disc_at(place).map_err(|why| at(&why))? {
                let cell = cell.ok_or_else(|| at("a disc lies off the board"))?;
                discs[owner] = discs[owner] | cell.into();
            }
        }
        Ok(Position::new(self.game, discs[0], discs[1], side).expect("each cell has one owner"))
    }
}
