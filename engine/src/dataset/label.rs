//! Values every move of many positions, on several threads.

use std::sync::atomic::Ordering::Relaxed;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::check_cancelled;
use reversi_arena::{study, text};
use reversi_rules::{Goal, Move, Position};
use reversi_search::{Analyst, Symmetry};

use crate::settings::Settings;
use crate::system::parallel;

/// The largest node budget for one position.
const MAX_NODES: u64 = 1_000_000_000_000;
/// A position that is unlikely to be solved within this many nodes is refused.
const SOLVER_REACH: u64 = 1 << 34;
/// The most memory that the transposition tables take for each thread.
const TABLE_BYTES: u64 = 64 << 20;

/// How a position is valued.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// Exactly, however long that takes.
    Solve,
    /// As well as a search of about this many nodes allows.
    Search(u64),
}

/// The values of a position and of its moves. A value is the final lead in discs of the side to
/// move, if both sides then play their best.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The value of the best move, or the final score if the game is over.
    pub value: f32,
    /// Each legal move with its value, best first.
    pub moves: Vec<(Move, f32)>,
    /// Whether all the values are proven.
    pub is_exact: bool,
}

impl Label {
    /// The best move, or a pass if the game is over.
    pub fn best(&self) -> Move {
        self.moves.first().map_or(Move::Pass, |&(chosen, _)| chosen)
    }

    /// The label of the position's image under a symmetry.
    pub(super) fn image(&self, symmetry: &Symmetry) -> Self {
        let moves = self.moves.iter().map(|&(chosen, value)| (symmetry.of_move(chosen), value));
        Self { moves: moves.collect(), ..*self }
    }
}

impl Method {
    /// Labels each position, on up to `settings.jobs` threads.
    ///
    /// Each position is searched with empty tables. So its label depends neither on the other
    /// positions nor on the number of threads.
    pub fn label(self, positions: &[Position], settings: &Settings) -> Result<Vec<Label>> {
        settings.check()?;
        match self {
            Self::Solve => check_solvable(positions)?,
            Self::Search(nodes) => check_nodes(nodes)?,
        }
        // Only an exact score is the same on any number of threads.
        let (nodes, threads) = match self {
            Self::Solve => (u64::MAX, (settings.jobs / positions.len().max(1)).max(1)),
            Self::Search(nodes) => (nodes, 1),
        };
        let labels = parallel::map(positions, settings.jobs, |position| {
            check_cancelled(&settings.stop).ok()?;
            let bytes = TABLE_BYTES * threads as u64;
            let mut analyst = study::solver(position, Goal::Most, nodes, bytes, threads);
            let stop = settings.stop.clone();
            analyst.stop_when(move || stop.load(Relaxed));
            self.label_one(&mut analyst, position)
        });
        check_cancelled(&settings.stop)?;
        Ok(labels.into_iter().map(|it| it.expect("only a cancelled search fails")).collect())
    }

    /// Returns `None` if the search is cancelled.
    fn label_one(self, analyst: &mut Analyst, position: &Position) -> Option<Label> {
        if position.is_over() {
            let value = analyst.solve(position)? as f32;
            return Some(Label { value, moves: Vec::new(), is_exact: true });
        }
        let (mut moves, is_exact): (Vec<_>, _) = match self {
            Self::Solve => {
                let solved = |it| Some((it, -analyst.solve(&position.play_unchecked(it))? as f32));
                (position.moves().map(solved).collect::<Option<_>>()?, true)
            }
            Self::Search(nodes) => {
                let found = analyst.moves(position, nodes);
                let moves = found.iter().map(|it| (it.chosen, it.discs as f32));
                (moves.collect(), found.iter().all(|it| it.exact))
            }
        };
        moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Some(Label { value: moves.first()?.1, moves, is_exact })
    }
}

pub(super) fn check_nodes(nodes: u64) -> Result<()> {
    if (1..=MAX_NODES).contains(&nodes) {
        return Ok(());
    }
    let most = text::thousands(MAX_NODES);
    Err(Error::input(format!("nodes must be from 1 to {most}, not {nodes}")))
}

fn check_solvable(positions: &[Position]) -> Result<()> {
    let is_far = |it: &Position| !it.is_over() && !Analyst::may_solve(it, SOLVER_REACH);
    let Some(index) = positions.iter().position(is_far) else { return Ok(()) };
    let (game, empty) = (positions[index].game(), positions[index].empty().len());
    Err(Error::input(format!(
        "position {index} has {empty} empty cells, which is too many to solve on {game}: evaluate \
         it instead"
    )))
}
