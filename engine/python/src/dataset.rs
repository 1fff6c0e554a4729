//! Makes the arrays of `solve`, `evaluate` and `dataset`. The file `_data.py` documents them.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use reversi::dataset::{Label, Method, Recipe, Sample};
use reversi_arena::error::Error;
use reversi_arena::game_file::SavedGame;
use reversi_rules::Position;

use crate::arguments;
use crate::arrays::OutputArray;
use crate::caller::in_background;
use crate::errors::{exception, located, type_error, value_error};
use crate::game::PyGame;
use crate::grid::Grid;
use crate::position::PyPosition;

/// Returns the fields of `Labels`. Without `nodes`, the positions are solved.
#[pyfunction]
pub fn label<'py>(
    positions: &Bound<'py, PyAny>,
    nodes: Option<&Bound<PyAny>>,
    jobs: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, settings) = (positions.py(), arguments::settings(jobs)?);
    let nodes = nodes.map(|it| arguments::natural("nodes", it)).transpose()?;
    let method = nodes.map_or(Method::Solve, Method::Search);
    let positions = read_positions(positions)?;
    let mut arrays = LabelArrays::new(Grid::of(positions[0].game()), positions.len())?;
    let filled = in_background(py, move |caller| {
        let labels = method.label(&positions, &caller.stoppable(settings))?;
        labels.iter().enumerate().for_each(|(index, label)| arrays.set(index, label));
        Ok(arrays)
    })?;
    filled.into_fields(py)
}

/// Reads one position or several, which must be on one board. Returns at least one.
fn read_positions(value: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    let is_one_array = value.getattr("ndim").and_then(|it| it.eq(3)).unwrap_or(false);
    let is_one = is_one_array || value.is_instance_of::<PyString>();
    let Some(items) = value.try_iter().ok().filter(|_| !is_one) else {
        return Ok(vec![PyPosition::read(value)?]);
    };
    let mut positions = Vec::<Position>::new();
    for (index, item) in items.enumerate() {
        let at = |error| located(value.py(), format!("position {index}"), error);
        let position = PyPosition::read(&item?).map_err(at)?;
        if let Some(first) = positions.first().filter(|it| it.game() != position.game()) {
            let (game, other) = (position.game(), first.game());
            return Err(at(value_error(format!("it is on {game}, but the first is on {other}"))));
        }
        positions.push(position);
    }
    if positions.is_empty() { Err(value_error("there are no positions")) } else { Ok(positions) }
}

/// Returns the fields of `Dataset`. The field `labels` has the fields of `Labels`, or is None.
#[pyfunction]
pub fn dataset<'py>(
    games: &Bound<'py, PyAny>,
    nodes: Option<&Bound<PyAny>>,
    symmetries: bool,
    jobs: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, settings) = (games.py(), arguments::settings(jobs)?);
    let nodes = nodes.map(|it| arguments::natural("nodes", it)).transpose()?;
    let expected = "games is a list of Game, from read_games() or from a report's `played`";
    let refusal = || type_error(expected, games);
    let items = games.try_iter().map_err(|_| refusal())?;
    let held = items.map(|it| Ok(it?.cast_into::<PyGame>().map_err(|_| refusal())?.unbind()));
    let held = held.collect::<PyResult<Vec<_>>>()?;

    let recipe = Recipe::new(&saved_games(&held), nodes, symmetries).map_err(exception)?;
    let mut arrays = py.detach(|| SampleArrays::new(&recipe, recipe.count(&saved_games(&held))))?;
    let filled = in_background(py, move |caller| {
        recipe.for_each_sample(&saved_games(&held), &caller.stoppable(settings), |sample| {
            arrays.push(&sample);
            Ok::<_, Error>(())
        })?;
        Ok(arrays)
    })?;
    filled.into_fields(py)
}

fn saved_games(held: &[Py<PyGame>]) -> Vec<&SavedGame> {
    held.iter().map(|game| &game.get().0).collect()
}

struct LabelArrays {
    grid: &'static Grid,
    values: OutputArray<f32>,
    best: OutputArray<i64>,
    action_values: OutputArray<f32>,
    exact: OutputArray<bool>,
}

impl LabelArrays {
    fn new(grid: &'static Grid, rows: usize) -> PyResult<Self> {
        Ok(Self {
            grid,
            values: OutputArray::new(rows, &[], 0.0)?,
            best: OutputArray::new(rows, &[], 0)?,
            action_values: OutputArray::new(rows, &[grid.action_count()], f32::NAN)?,
            exact: OutputArray::new(rows, &[], false)?,
        })
    }

    fn set(&mut self, index: usize, label: &Label) {
        self.values.elements()[index] = label.value;
        self.best.elements()[index] = self.grid.action(label.best()) as i64;
        self.exact.elements()[index] = label.is_exact;
        for &(chosen, value) in &label.moves {
            self.action_values.row(index)[self.grid.action(chosen)] = value;
        }
    }

    fn into_fields(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("values", self.values.into_numpy(py)?)?;
        fields.set_item("best", self.best.into_numpy(py)?)?;
        fields.set_item("action_values", self.action_values.into_numpy(py)?)?;
        fields.set_item("exact", self.exact.into_numpy(py)?)?;
        Ok(fields)
    }
}

struct SampleArrays {
    grid: &'static Grid,
    /// How many rows have been filled.
    filled: usize,
    positions: OutputArray<i8>,
    legal: OutputArray<bool>,
    actions: OutputArray<i64>,
    results: OutputArray<f32>,
    margins: OutputArray<f32>,
    sides: OutputArray<i8>,
    games: OutputArray<i32>,
    plies: OutputArray<i32>,
    labels: Option<LabelArrays>,
}

impl SampleArrays {
    fn new(recipe: &Recipe, rows: usize) -> PyResult<Self> {
        let grid = Grid::of(recipe.game);
        Ok(Self {
            grid,
            filled: 0,
            positions: OutputArray::new(rows, &grid.observation_shape(), 0)?,
            legal: OutputArray::new(rows, &[grid.action_count()], false)?,
            actions: OutputArray::new(rows, &[], 0)?,
            results: OutputArray::new(rows, &[], 0.0)?,
            margins: OutputArray::new(rows, &[], 0.0)?,
            sides: OutputArray::new(rows, &[], 0)?,
            games: OutputArray::new(rows, &[], 0)?,
            plies: OutputArray::new(rows, &[], 0)?,
            labels: recipe.has_labels().then(|| LabelArrays::new(grid, rows)).transpose()?,
        })
    }

    fn push(&mut self, sample: &Sample) {
        let (index, or_nan) = (self.filled, |it: Option<i32>| it.map_or(f32::NAN, |it| it as f32));
        self.grid.observe(&sample.position, self.positions.row(index));
        self.grid.mark_legal(&sample.position, self.legal.row(index));
        self.actions.elements()[index] = self.grid.action(sample.chosen) as i64;
        self.results.elements()[index] = or_nan(sample.result);
        self.margins.elements()[index] = or_nan(sample.margin);
        self.sides.elements()[index] = sample.position.side().index() as i8;
        self.games.elements()[index] = sample.game as i32;
        self.plies.elements()[index] = sample.ply as i32;
        if let Some((arrays, label)) = self.labels.as_mut().zip(sample.label.as_ref()) {
            arrays.set(index, label);
        }
        self.filled += 1;
    }

    fn into_fields(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("positions", self.positions.into_numpy(py)?)?;
        fields.set_item("legal", self.legal.into_numpy(py)?)?;
        fields.set_item("actions", self.actions.into_numpy(py)?)?;
        fields.set_item("results", self.results.into_numpy(py)?)?;
        fields.set_item("margins", self.margins.into_numpy(py)?)?;
        fields.set_item("sides", self.sides.into_numpy(py)?)?;
        fields.set_item("games", self.games.into_numpy(py)?)?;
        fields.set_item("plies", self.plies.into_numpy(py)?)?;
        fields.set_item("labels", self.labels.map(|it| it.into_fields(py)).transpose()?)?;
        Ok(fields)
    }
}
