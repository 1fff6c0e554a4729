//! The class `Position`.

use numpy::PyArrayDyn;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyType};
use reversi_arena::schedule::Starts;
use reversi_rules::{Cells, Game, Move, Position, Side};

use crate::arguments::{self, SIDES};
use crate::arrays::{InputArray, OutputArray};
use crate::drawing;
use crate::errors::{quote, type_error, value_error};
use crate::grid::Grid;

/// The discs on a board, and the side to move. A position never changes.
///
/// `text` has the cells row by row, and then the side to move: X is Black, O is White, and - is
/// empty. `str(position)` gives that text back. On hex, `passes` is the number of passes that have
/// just been made.
///
/// Methods return a move or a cell by its name, such as "c2" or "pass". They accept a move's name,
/// its (row, col), or its action.
#[pyclass(name = "Position", module = "reversi_arena", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(Position);

impl From<Position> for PyPosition {
    /// On a square board every pass is forced, so a position is the same with or without one.
    fn from(position: Position) -> Self {
        Self(if position.game().allows_free_pass() { position } else { position.after_passes(0) })
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text, passes = 0))]
    fn new(text: &Bound<PyAny>, passes: i64) -> PyResult<Self> {
        let expected = "Position() takes text; from_board() and from_array() take other forms";
        let text: String = text.extract().map_err(|_| PyTypeError::new_err(expected))?;
        if let Ok(game) = text.parse::<Game>() {
            return Err(value_error(format!("for the start, write Position.start(\"{game}\")")));
        }
        if Grid::all().any(|grid| grid.width == text.len()) && text.contains(['.', 'B', 'W']) {
            return Err(value_error(format!(
                "{text:?} is one row of a board: for a board, write Position.from_board(board, me)"
            )));
        }
        Self::after_passes(text.parse().map_err(value_error)?, passes)
    }

    /// The starting position of "6x6", "8x8" or "hex". On hex, `seed` chooses the start of the
    /// first game of a match with that seed.
    #[staticmethod]
    #[pyo3(signature = (game, *, seed = None), text_signature = "(game, *, seed=1)")]
    fn start(game: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let starts = Starts::plain(arguments::game(game)?, arguments::seed(seed)?);
        Ok(Self(*starts.for_pair(0).end()))
    }

    /// The position that a bot's function `move(board, me)` is given. On hex, that includes the
    /// passes, which the function finds in `board.passes`.
    #[staticmethod]
    fn from_board(board: &Bound<PyAny>, me: &Bound<PyAny>) -> PyResult<Self> {
        let letters = |row: Bound<PyAny>| row.try_iter()?.map(|it| it?.extract()).collect();
        let rows =
            board.extract::<Vec<_>>().and_then(|rows| rows.into_iter().map(letters).collect());
        let rows: Vec<Vec<String>> =
            rows.map_err(|_| type_error("a board is a list with a string for each row", board))?;
        let grid = Grid::all().find(|grid| grid.width == rows.len()).ok_or_else(|| {
            value_error(format!("a board has 6, 8 or 9 rows, not {}", rows.len()))
        })?;
        let position = grid.position_of_rows(&rows, arguments::side(me)?).map_err(value_error)?;
        Self::after_passes(position, board.getattr_opt("passes")?.map_or(Ok(0), |it| it.extract())?)
    }

    /// The position of an array that `to_array` has made, in which `side` is to move.
    #[staticmethod]
    #[pyo3(signature = (array, side = None), text_signature = "(array, side='B')")]
    fn from_array(array: &Bound<PyAny>, side: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let array = InputArray::new(array)?;
        let Some(grid) = Grid::all().find(|grid| grid.observation_shape() == array.shape()) else {
            let shape = array.shape_text()?;
            return Err(value_error(format!(
                "a position's array has the shape (2, 6, 6), (2, 8, 8) or (3, 9, 9), not {shape}"
            )));
        };
        let side = side.map_or(Ok(Side::Black), arguments::side)?;
        let numbers = array.elements(b"biuf", "a position's array must hold numbers")?;
        grid.position_of_observation(&numbers, side).map(Self).map_err(value_error)
    }

    /// The board as a list with a string for each row, as a bot's function `move` is given it. A
    /// cell is "B", "W" or ".". On hex, a space stands for a place that is off the board.
    fn to_board(&self) -> Vec<String> {
        self.grid().rows(&self.0)
    }

    /// The position as an int8 array of the shape (planes, rows, columns). Plane 0 has a 1 for each
    /// disc of the side to move, and plane 1 for each of the opponent. On hex, plane 2 is filled
    /// with `passes`.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
        let [planes, rows, columns] = self.grid().observation_shape();
        let mut array = OutputArray::new(planes, &[rows, columns], 0)?;
        self.grid().observe(&self.0, array.elements());
        array.into_numpy(py)
    }

    /// The board: "6x6", "8x8" or "hex".
    #[getter]
    fn game(&self) -> String {
        self.0.game().to_string()
    }

    /// The side to move: "B" or "W".
    #[getter]
    fn side(&self) -> &'static str {
        SIDES[self.0.side()]
    }

    /// On hex, the number of passes that have just been made. Two passes end the game.
    #[getter]
    fn passes(&self) -> u8 {
        self.0.passes()
    }

    /// How many discs Black has, and how many White has.
    #[getter]
    fn discs(&self) -> (usize, usize) {
        Side::ALL.map(|side| self.0.discs(side).len()).into()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// "B", "W" or "draw" if the game has ended, and otherwise None.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.is_over().then(|| winner_name(self.0.leader()))
    }

    /// The legal moves, in reading order. The last is "pass" if the side to move must or may pass.
    fn legal_moves(&self) -> Vec<&'static str> {
        self.0.moves().map(|chosen| self.0.game().name_of(chosen)).collect()
    }

    /// The position after a move, or after a transcript such as "f5d6c3". Raises ValueError for an
    /// illegal move.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let game = self.0.game();
        let is_transcript = |text: &String| text.len() > 2 && game.parse_move(text).is_err();
        if let Some(transcript) = r#move.extract().ok().filter(is_transcript) {
            let moves = self.0.parse_transcript(&transcript).map_err(value_error)?;
            return Ok(moves.into_iter().fold(self.0, |it, next| it.play_unchecked(next)).into());
        }
        let chosen = self.read_move(r#move)?;
        self.0.play(chosen).map(Self::from).map_err(|why| {
            // On hex a cell's name is a number too, and may be mistaken for an action.
            let given = r#move.extract::<i64>().map(|action| format!(" (action {action})"));
            let (name, given) = (game.name_of(chosen), given.unwrap_or_default());
            value_error(format!("{name}{given} {why}, in {}", self.__repr__()))
        })
    }

    /// The discs that a move would flip. The list is empty for an illegal move.
    #[pyo3(signature = (r#move, /))]
    fn flips(&self, r#move: &Bound<PyAny>) -> PyResult<Vec<&'static str>> {
        let cell = self.read_move(r#move)?.cell();
        Ok(self.names(cell.map_or(Cells::EMPTY, |cell| self.0.flips(cell))))
    }

    /// The discs of "B" or "W" that can never be flipped. The list may miss some stable discs, but
    /// never has a disc that can be flipped.
    fn stable(&self, side: &Bound<PyAny>) -> PyResult<Vec<&'static str>> {
        Ok(self.names(self.0.stable(arguments::side(side)?)))
    }

    /// A move's name, such as "c2" or "pass".
    #[pyo3(signature = (r#move, /))]
    fn name(&self, r#move: &Bound<PyAny>) -> PyResult<&'static str> {
        Ok(self.0.game().name_of(self.read_move(r#move)?))
    }

    /// A move's (row, col), as a bot's function `move` returns it. A pass gives "pass".
    #[pyo3(signature = (r#move, /))]
    fn cell<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (game, py) = (self.0.game(), r#move.py());
        match self.read_move(r#move)? {
            Move::Place(cell) => game.row_and_column(cell).into_bound_py_any(py),
            Move::Pass => game.name_of(Move::Pass).into_bound_py_any(py),
        }
    }

    /// A move's action, as arrays use it: row * width + col, or width * width for a pass.
    #[pyo3(signature = (r#move, /))]
    fn action(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        Ok(self.grid().action(self.read_move(r#move)?))
    }

    /// The board drawn as text, with a * for each legal move.
    fn diagram(&self) -> String {
        format!("{:#}", self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.0.passes() {
            0 => format!("Position('{}')", self.0),
            passes => format!("Position('{}', passes={passes})", self.0),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, u8)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.0.passes()))
    }

    fn _repr_svg_(&self) -> String {
        let (black, white) = self.discs();
        let state = match self.0.side() {
            _ if self.0.is_over() => "the game is over".into(),
            side if self.0.opponent_passed() => format!("{side} to move, after a pass"),
            side => format!("{side} to move"),
        };
        drawing::svg(&self.0, &format!("Black {black}, White {white}: {state}")).to_string()
    }
}

impl PyPosition {
    fn after_passes(position: Position, passes: i64) -> PyResult<Self> {
        match passes {
            0..=2 => Ok(position.after_passes(passes as u8).into()),
            _ => Err(value_error(format!("passes is 0, 1 or 2, not {passes}"))),
        }
    }

    /// Reads a `Position`, a position's text or a position's array.
    pub fn read(value: &Bound<PyAny>) -> PyResult<Position> {
        if let Ok(position) = value.cast::<Self>() {
            Ok(position.get().0)
        } else if value.is_instance_of::<PyString>() {
            Ok(Self::new(value, 0)?.0)
        } else if value.hasattr("shape")? {
            Ok(Self::from_array(value, None)?.0)
        } else {
            Err(type_error("a position is a Position, its text or its array", value))
        }
    }

    fn grid(&self) -> &'static Grid {
        Grid::of(self.0.game())
    }

    fn names(&self, cells: Cells) -> Vec<&'static str> {
        cells.iter().map(|cell| self.0.game().name_of(cell)).collect()
    }

    /// Reads a move's name, its row and column, or its action. The move may be illegal.
    fn read_move(&self, value: &Bound<PyAny>) -> PyResult<Move> {
        let (grid, game) = (self.grid(), self.0.game());
        if let Ok(name) = value.cast::<PyString>() {
            game.parse_move(&name.to_cow()?).map_err(value_error)
        } else if let Some((row, column)) = arguments::row_and_column(value) {
            let off_board = || value_error(format!("{} is off the {game} board", quote(value)));
            grid.cell_at(row, column).map(Move::Place).ok_or_else(off_board)
        } else if let (Ok(action), false) = (value.extract(), value.is_instance_of::<PyBool>()) {
            grid.move_of(action).map_err(|why| value_error(format!("action {action} {why}")))
        } else {
            Err(type_error("a move is a name such as \"c2\", a (row, col) or an action", value))
        }
    }
}

/// How Python writes the winner of a finished game.
pub fn winner_name(winner: Option<Side>) -> &'static str {
    winner.map_or("draw", |side| SIDES[side])
}
