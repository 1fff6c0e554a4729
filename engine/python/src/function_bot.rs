//! Lets the judge play a Python function, which runs on the thread that called from Python.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use reversi::bot::LinkedBot;
use reversi::bot::languages::Capabilities;
use reversi_arena::judge::Notation;
use reversi_arena::line::Line;
use reversi_arena::player::{Allowance, Answer, Description, Fault, Player, Seed, Stream};
use reversi_rules::{Game, Goal, Move, Side};
use reversi_strategy::Thinking;

use crate::arguments::{self, SIDES};
use crate::caller::Caller;
use crate::errors::quote;
use crate::grid::Grid;

/// A user's function, wrapped in a `FunctionPlayer` of `_functions.py`.
#[derive(Clone, Debug)]
pub struct FunctionBot {
    wrapper: Arc<AssertUnwindSafe<Py<PyAny>>>,
    caller: Caller,
    /// What the function has reported of its last move.
    thinking: Option<Thinking>,
}

impl FunctionBot {
    pub fn new(wrapper: Py<PyAny>, caller: &Caller) -> Self {
        Self { wrapper: AssertUnwindSafe(wrapper).into(), caller: caller.clone(), thinking: None }
    }
}

impl LinkedBot for FunctionBot {
    fn description(&self) -> Description {
        Description::of_any_board()
    }

    fn capabilities(&self) -> Capabilities {
        // The function's global variables and its wrapper hold the state of one game.
        Capabilities {
            notation: Notation::RowAndColumn,
            plays_in_parallel: false,
            ..Capabilities::ANY
        }
    }

    fn open(&self, _: Game, _: Goal, _: &[Option<String>]) -> Result<Box<dyn Player>, Fault> {
        Ok(Box::new(self.clone()))
    }
}

impl Player for FunctionBot {
    fn start(&mut self, _: Side, seed: Seed) -> Result<(), Fault> {
        // The adapter for Python files takes the same number as the game's seed.
        let (wrapper, seed) = (self.wrapper.clone(), Stream::new(seed).next_u64());
        self.caller.call(move |py| wrapper.call_method1(py, "start", (seed,)).map(drop))
    }

    /// The answer has no time, so that a function never loses on time while it is being debugged.
    fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault> {
        let (wrapper, position, grid) = (self.wrapper.clone(), *line.end(), Grid::of(line.game()));
        let passes = grid.game.allows_free_pass().then_some(position.passes());
        let seconds = allowance.time_left.as_secs_f64();
        let turn = (grid.rows(&position), SIDES[position.side()], passes, seconds);
        let (answer, report) = self.caller.call(move |py| {
            let (returned, report): (Bound<PyAny>, String) =
                wrapper.bind(py).call_method1("choose", turn)?.extract()?;
            Ok((answer_of(&returned, grid), report))
        })?;
        self.thinking = (!report.is_empty()).then(|| Thinking::from_words(&report));
        Ok(answer)
    }

    fn thinking(&mut self) -> Option<Thinking> {
        self.thinking
    }

    fn finish(&mut self) -> bool {
        true
    }
}

/// Reads what the function has returned. A cell's name is refused, as it is when a file returns it.
fn answer_of(returned: &Bound<PyAny>, grid: &Grid) -> Answer {
    let refusal = |why| Answer::no_move(&format!("the bot returned {}, {why}", quote(returned)));
    if let Some((row, column)) = arguments::row_and_column(returned) {
        let cell = grid.cell_at(row, column);
        return cell.map_or_else(|| refusal("which is off the board"), |it| Move::Place(it).into());
    }
    let (game, text) = (grid.game, returned.extract::<String>().ok());
    if game.allows_free_pass() && text.as_deref() == Some(game.name_of(Move::Pass)) {
        Move::Pass.into()
    } else if returned.is_instance_of::<PyString>() || returned.extract::<i64>().is_ok() {
        refusal("but a move must be (row, col), which position.cell(move) gives")
    } else if game.allows_free_pass() {
        refusal("but a move must be \"pass\" or two integers: (row, col)")
    } else {
        refusal("but a move must be two integers: (row, col)")
    }
}
