//! Exact scores.

use std::path::Path;
use std::time::Instant;

use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;

use crate::text::Lines;
use crate::{Error, Result};

pub(crate) struct Solution {
    pub(crate) score: i32,
    /// Best play to the end of the game.
    pub(crate) line: Vec<Move>,
    /// Each legal move's score, best first, if they were asked for.
    pub(crate) moves: Vec<(Move, i32)>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
}

/// The positions of an `.obf` file: one on each line, before any semicolon.
pub(crate) fn read(path: &Path, game: Option<Game>) -> Result<Vec<Position>> {
    let (mut lines, mut positions) = (Lines::open(path)?, Vec::new());
    while let Some(line) = lines.next_entry()? {
        let position: Position = line.parse().map_err(|why| Error::input(why).at(lines.place()))?;
        if let Some(game) = game.filter(|&game| game != position.game()) {
            return Err(Error::input(format!(
                "the position is of {}, not {game}",
                position.game()
            ))
            .at(lines.place()));
        }
        positions.push(position);
    }
    if positions.is_empty() {
        Err(Error::input(format!("{} has no positions", path.display())))
    } else {
        Ok(positions)
    }
}

/// A solver whose tables suit the position, within `megabytes` and half of the machine's memory.
pub(crate) fn solver(position: &Position, megabytes: u64, jobs: usize) -> Analyst {
    let machine = rustix::system::sysinfo();
    let allowed =
        megabytes.saturating_mul(1 << 20).min(machine.totalram * u64::from(machine.mem_unit) / 2);
    // Clearing a table that is larger than its search would take longer than the search.
    let useful = 1 << (position.empty().len() + 1).clamp(18, 40);
    Analyst::with_resources(position.game(), allowed.min(useful) as usize, jobs)
}

/// Solves a position, and with `all` each move from it. The solver has no limit on its nodes.
pub(crate) fn solve(mut solver: Analyst, position: &Position, all: bool) -> Solution {
    const UNLIMITED: &str = "the solver has no limit";
    let began = Instant::now();
    let score = solver.solve(position).expect(UNLIMITED);
    let line = solver.best_line(position, score).expect(UNLIMITED);
    let scored =
        |chosen| (chosen, -solver.solve(&position.play_unchecked(chosen)).expect(UNLIMITED));
    let mut moves: Vec<_> = position.moves().filter(|_| all).map(scored).collect();
    moves.sort_by_key(|&(_, score)| -score);
    Solution {
        score,
        line,
        moves,
        nodes: solver.progress().nodes(),
        seconds: began.elapsed().as_secs_f64(),
    }
}
