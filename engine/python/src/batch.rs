//! The class `Batch`.

use std::collections::HashMap;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use reversi::Settings;
use reversi_arena::player::Seed;
use reversi_arena::schedule::Starts;
use reversi_arena::text;
use reversi_rules::{Move, Position};

use crate::arrays::{InputArray, OutputArray};
use crate::caller::in_background;
use crate::errors::{exception, type_error, value_error, warn};
use crate::grid::Grid;
use crate::position::PyPosition;
use crate::stock_player::StockPlayer;
use crate::{arguments, pickle};

const MAX_SIZE: u64 = 1_000_000;

type Array1<'py, T> = Bound<'py, PyArray1<T>>;
/// A pickled batch: the version, the identity of the openings, the boards, and the two counters.
type State<Board> = (u32, Option<String>, Vec<Board>, u64, u64);

/// Many games that are stepped together, for training a bot.
///
/// `game` is "6x6", "8x8" or "hex", and `size` is the number of boards. `openings` is "balanced",
/// "random:PLIES" or the path of a file. The same `seed` and the same calls give the same games.
///
/// The sides take turns on each board, and a pass is a step like any other. An action is
/// row * width + col, or width * width for a pass.
#[pyclass(module = "reversi_arena")]
pub struct Batch {
    grid: &'static Grid,
    settings: Settings,
    starts: Starts,
    positions: Vec<Position>,
    /// How many games have been started. It numbers each game's opening.
    games: u64,
    /// How many times a bot has been asked for actions. It numbers the bots' random streams.
    requests: u64,
    bots: HashMap<String, Arc<StockPlayer>>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (game, size, *, seed = None, openings = None),
        text_signature = "(game, size, *, seed=1, openings=None)"
    )]
    fn new(
        py: Python,
        game: &Bound<PyAny>,
        size: &Bound<PyAny>,
        seed: Option<&Bound<PyAny>>,
        openings: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (game, size) = (arguments::game(game)?, arguments::natural("size", size)?);
        if !(1..=MAX_SIZE).contains(&size) {
            let most = text::thousands(MAX_SIZE);
            return Err(value_error(format!("size must be from 1 to {most}, not {size}")));
        }
        let seed = arguments::seed(seed)?;
        let openings = openings.map(arguments::openings).transpose()?;
        let (starts, warnings) = match openings.clone() {
            Some(openings) => in_background(py, move |_| openings.starts(game, seed))?,
            None => (Starts::plain(game, seed), Vec::new()),
        };
        warnings.iter().try_for_each(|warning| warn(py, warning, 1))?;
        let positions = py.detach(|| (0..size).map(|it| *starts.for_pair(it).end()).collect());
        let (grid, settings) = (Grid::of(game), Settings { seed, openings, ..Settings::default() });
        Ok(Self {
            grid,
            settings,
            starts,
            positions,
            games: size,
            requests: 0,
            bots: HashMap::new(),
        })
    }

    /// Each board as its side to move sees it: an int8 array of the shape (size, planes, rows,
    /// columns). `Position.to_array` describes the planes.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
        let mut array = OutputArray::new(self.positions.len(), &self.grid.observation_shape(), 0)?;
        for (board, position) in self.positions.iter().enumerate() {
            self.grid.observe(position, array.row(board));
        }
        array.into_numpy(py)
    }

    /// Which actions are legal: a bool array of the shape (size, actions). On a board whose game is
    /// over, only the pass is legal, and it changes nothing.
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let mut array = OutputArray::new(self.positions.len(), &[self.grid.action_count()], false)?;
        for (board, position) in self.positions.iter().enumerate() {
            self.grid.mark_legal(position, array.row(board));
        }
        array.into_numpy(py)
    }

    /// The side to move on each board, as an int8 array: 0 for Black and 1 for White.
    fn sides<'py>(&self, py: Python<'py>) -> Array1<'py, i8> {
        PyArray1::from_iter(py, self.positions.iter().map(|it| it.side().index() as i8))
    }

    /// The Position of each board.
    fn positions(&self) -> Vec<PyPosition> {
        self.positions.iter().copied().map(PyPosition::from).collect()
    }

    /// Plays one action on each board, and returns the arrays (rewards, ends).
    ///
    /// A reward is for the side that has just moved: 1 or -1 if the move ended the game in a win or
    /// a loss for that side, and otherwise 0. `ends` is True for each game that is over.
    ///
    /// If any action is illegal, raises ValueError and changes no board.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Array1<'py, f32>, Array1<'py, bool>)> {
        let (py, size) = (actions.py(), self.positions.len());
        let actions =
            self.per_board("actions", actions)?.elements(b"iu", "actions must be integers")?;
        let (mut next, mut rewards) = (Vec::with_capacity(size), vec![0.0; size]);
        for (board, (position, action)) in self.positions.iter().zip(actions).enumerate() {
            let after = self.play(position, action).map_err(|why| {
                value_error(format!("board {board}: action {action} {why}, in {position}"))
            })?;
            if after.is_over() && !position.is_over() {
                rewards[board] = (-after.margin()).signum() as f32;
            }
            next.push(after);
        }
        self.positions = next;
        let ends = PyArray1::from_iter(py, self.positions.iter().map(Position::is_over));
        Ok((rewards.into_pyarray(py), ends))
    }

    /// Starts a new game on every board, or on those for which the bool array `boards` is True.
    ///
    /// To replace the finished games, pass the `ends` that `step` returned.
    #[pyo3(signature = (boards = None))]
    fn reset(&mut self, boards: Option<&Bound<PyAny>>) -> PyResult<()> {
        for board in self.selection(boards)? {
            self.positions[board] = *self.starts.for_pair(self.games).end();
            self.games += 1;
        }
        Ok(())
    }

    /// The action that a stock bot, such as "house" or "champion:level=3", chooses on each board.
    ///
    /// With the bool array `boards`, the bot is asked only where that array is True, and the other
    /// actions are -1.
    #[pyo3(signature = (bot, boards = None))]
    fn bot_actions<'py>(
        &mut self,
        py: Python<'py>,
        bot: &Bound<PyAny>,
        boards: Option<&Bound<PyAny>>,
    ) -> PyResult<Array1<'py, i64>> {
        let refusal = |_| type_error("bot is the name of a stock bot, such as \"house\"", bot);
        let (bot, boards) = (bot.extract::<String>().map_err(refusal)?, self.selection(boards)?);
        if !self.bots.contains_key(&bot) {
            let player =
                StockPlayer::new(&bot, self.grid.game, &self.settings).map_err(exception)?;
            self.bots.insert(bot.clone(), player.into());
        }
        let positions: Vec<_> = boards.iter().map(|&board| self.positions[board]).collect();
        let seed = Seed::of_game(self.settings.seed, self.requests);
        let moves = self.bots[&bot].moves(py, positions, seed)?;
        self.requests += 1;

        let mut actions = vec![-1; self.positions.len()];
        for (board, chosen) in boards.into_iter().zip(moves) {
            actions[board] = self.grid.action(chosen) as i64;
        }
        Ok(actions.into_pyarray(py))
    }

    /// For `pickle` and `copy`.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((String, usize), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.settings.seed)?;
        keywords.set_item("openings", self.settings.openings.as_ref().map(ToString::to_string))?;
        Ok(((self.grid.game.to_string(), self.__len__()), keywords))
    }

    fn __getstate__(&self) -> State<PyPosition> {
        (pickle::VERSION, self.starts.identity(), self.positions(), self.games, self.requests)
    }

    fn __setstate__(&mut self, state: State<Bound<PyAny>>) -> PyResult<()> {
        let (version, openings, positions, games, requests) = state;
        pickle::check_version(version)?;
        if openings != self.starts.identity() {
            return Err(value_error(
                "the batch's file of openings has changed since the batch was made",
            ));
        }
        let positions = positions.iter().map(PyPosition::read).collect::<PyResult<Vec<_>>>()?;
        if positions.iter().any(|it| it.game() != self.grid.game) {
            return Err(value_error("the pickled batch has positions of another board"));
        }
        (self.positions, self.games, self.requests) = (positions, games, requests);
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.positions.len()
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} on {}>", text::count(self.__len__() as u64, "game"), self.grid.game)
    }
}

impl Batch {
    /// The position after an action. The error is worded to follow the action's number.
    fn play(&self, position: &Position, action: i64) -> Result<Position, String> {
        match self.grid.move_of(action)? {
            Move::Pass if position.is_over() => Ok(*position),
            chosen => position.play(chosen).map_err(|why| {
                let advice = if position.is_over() { " (reset the board, or pass)" } else { "" };
                format!("({}) {why}{advice}", self.grid.game.name_of(chosen))
            }),
        }
    }

    /// Reads the argument called `name` as an array with one element for each board.
    fn per_board<'py>(&self, name: &str, value: &Bound<'py, PyAny>) -> PyResult<InputArray<'py>> {
        let (array, size) = (InputArray::new(value)?, self.positions.len());
        if array.shape() == [size] {
            return Ok(array);
        }
        let shape = array.shape_text()?;
        Err(value_error(format!(
            "{name} must have the shape ({size},), with one element for each board, not {shape}"
        )))
    }

    /// The numbers of the boards that a mask selects. Without a mask, all boards are selected.
    fn selection(&self, boards: Option<&Bound<PyAny>>) -> PyResult<Vec<usize>> {
        let all = 0..self.positions.len();
        let Some(boards) = boards else { return Ok(all.collect()) };
        let mask: Vec<u8> =
            self.per_board("boards", boards)?.elements(b"b", "boards must be True or False")?;
        Ok(all.filter(|&board| mask[board] != 0).collect())
    }
}
