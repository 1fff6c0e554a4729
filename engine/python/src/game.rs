//! The class `Game`, and the function that reads games from a file.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use reversi::dataset;
use reversi_arena::game_file::SavedGame;
use reversi_arena::player::End;
use reversi_arena::text;
use reversi_rules::Side;

use crate::caller::in_background;
use crate::errors::{value_error, warn};
use crate::pickle;
use crate::position::{PyPosition, winner_name};

/// A game that `read_games` has read, or that bots have played.
#[pyclass(name = "Game", module = "reversi_arena", frozen)]
pub struct PyGame(pub SavedGame);

#[pymethods]
impl PyGame {
    /// The game's number in its file or its tournament, counted from 0.
    #[getter]
    fn number(&self) -> u64 {
        self.0.number
    }

    /// The name of Black's player, or None if the file does not give it.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.names[Side::Black].as_deref()
    }

    /// The name of White's player, or None if the file does not give it.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.names[Side::White].as_deref()
    }

    /// The names of the moves, with every pass.
    #[getter]
    fn moves(&self) -> Vec<&'static str> {
        let line = self.0.played.written_line();
        line.moves().map(|chosen| line.game().name_of(chosen)).collect()
    }

    /// The position before each move, and then the last position.
    #[getter]
    fn positions(&self) -> Vec<PyPosition> {
        self.0.played.written_line().positions().map(PyPosition::from).collect()
    }

    /// The last discs of Black and of White. The winner of a forfeited game gets the whole board.
    #[getter]
    fn discs(&self) -> (u32, u32) {
        self.0.played.discs.into()
    }

    /// "B", "W" or "draw". None if the game has no result, or if both sides forfeited it.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        let winner = self.0.played.winner;
        (winner.is_some() || self.0.has_fair_result()).then(|| winner_name(winner))
    }

    /// How the game ended: "finished" or "unfinished", or the kind of forfeit, such as "illegal".
    #[getter]
    fn end(&self) -> PyResult<String> {
        let played = &self.0.played;
        if played.end == End::Finished && !self.0.is_played_out() {
            return Ok("unfinished".into());
        }
        serde_json::to_value(played.end).and_then(serde_json::from_value).map_err(value_error)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (pickle::write_game(&self.0)?,)))
    }

    #[classmethod]
    #[pyo3(name = "_unpickle")]
    fn unpickle(_class: &Bound<PyType>, state: &str) -> PyResult<Self> {
        pickle::read_game(state).map(Self)
    }

    fn __repr__(&self) -> String {
        let [black, white] = Side::ALL.map(|side| text::one_line(&self.0.name(side)));
        let (number, board) = (self.0.number, self.0.played.line.game());
        format!("<Game {number} on {board}: {black} against {white}, {}>", self.0.result())
    }
}

/// Reads a file of games: a record, a ladder's games, PGN, GGF, WTHOR, SGF, CSV or transcripts.
///
/// Returns a list of Game, in the order of their numbers. In a file of positions, each position is
/// a game without moves. A damaged game is skipped with a warning.
#[pyfunction]
pub fn read_games(py: Python, path: PathBuf) -> PyResult<Vec<PyGame>> {
    let (games, warnings) =
        in_background(py, move |caller| dataset::read_games(&path, &caller.stop))?;
    warnings.iter().try_for_each(|warning| warn(py, warning, 1))?;
    Ok(games.into_iter().map(PyGame).collect())
}
