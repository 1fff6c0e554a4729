//! Exact scores.

use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;

use crate::error::{Error, Result};
use crate::input::Input;

/// What best play leads to.
#[derive(Debug)]
pub struct Solution {
    /// The final margin of the side to move.
    pub score: i32,
    /// Best play to the end of the game.
    pub line: Vec<Move>,
    /// Each legal move's score, best first, if they were asked for.
    pub moves: Vec<(Move, i32)>,
    /// The work that it took.
    pub nodes: u64,
}

impl Solution {
    /// Solves a position, and with `all` each move from it.
    ///
    /// # Panics
    ///
    /// If the solver has a limit on its nodes, and reaches it.
    pub fn find(mut solver: Analyst, position: &Position, all: bool) -> Self {
        const UNLIMITED: &str = "the solver has no limit";
        let score = solver.solve(position).expect(UNLIMITED);
        let line = solver.best_line(position, score).expect(UNLIMITED);
        let scored =
            |chosen| (chosen, -solver.solve(&position.play_unchecked(chosen)).expect(UNLIMITED));
        let mut moves: Vec<_> = position.moves().filter(|_| all).map(scored).collect();
        moves.sort_by_key(|&(_, score)| -score);
        Self { score, line, moves, nodes: solver.progress().nodes() }
    }
}

/// A solver whose tables suit the position, within this many bytes.
pub fn solver(position: &Position, bytes: u64, threads: usize) -> Analyst {
    // Clearing a table that is larger than its search would take longer than the search.
    let useful = 1 << (position.empty().len() + 1).clamp(18, 40);
    Analyst::with_resources(position.game(), bytes.min(useful) as usize, threads)
}

/// The positions of an `.obf` file: one on each line, before any semicolon.
pub fn read_positions(mut input: Input, game: Option<Game>) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    while let Some(text) = input.next_entry()? {
        let position: Position = text.parse().map_err(|why| Error::input(why).at(input.place()))?;
        if let Some(game) = game.filter(|&game| game != position.game()) {
            let why = format!("the position is of {}, not {game}", position.game());
            return Err(Error::input(why).at(input.place()));
        }
        positions.push(position);
    }
    if positions.is_empty() {
        return Err(Error::input(format!("{} has no positions", input.name())));
    }
    Ok(positions)
}
