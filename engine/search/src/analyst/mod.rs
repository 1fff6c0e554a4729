//! The questions that can be asked about a position.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, thread};

use reversi_rules::{Game, Move, Position};

use crate::evaluation::{DISC, Evaluation};
use crate::search::INFINITY;
use crate::solver::Claims;
use crate::table::Table;
use crate::thinker::{self, Shared, Think};

const ANY_VALUE: (i32, i32) = (-INFINITY, INFINITY);
/// The fewest empty cells for which more threads are worth starting.
const WORTH_THREADS: usize = 16;

/// What a move is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Valuation {
    /// The move.
    pub chosen: Move,
    /// The final margin for the side that makes it, with best play.
    pub discs: f64,
    /// Whether that margin is proven, rather than estimated.
    pub exact: bool,
}

/// Searches the positions of one game, and remembers what it has found.
///
/// A score is the final margin for the side to move. On square boards the empty cells count for
/// the winner, as in published scores. A method returns `None` when the nodes that were
/// [allowed](Analyst::allow) run out; at first there is no limit.
pub struct Analyst {
    shared: Arc<Shared>,
    /// One for each thread.
    thinkers: Vec<Box<dyn Think>>,
}

/// A view of an analyst's work, from any thread.
#[derive(Clone)]
pub struct Progress(Arc<Shared>);

impl Progress {
    /// The nodes searched so far.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }
}

impl Analyst {
    /// An analyst for searches of some milliseconds, on the caller's thread.
    #[must_use]
    pub fn new(game: Game) -> Self {
        Self::with_resources(game, 1 << 20, 1)
    }

    /// An analyst with tables of this many bytes, which solves on this many threads. With more
    /// than one, the count of nodes varies from run to run, but no score does.
    #[must_use]
    pub fn with_resources(game: Game, bytes: usize, threads: usize) -> Self {
        Self::with_evaluation(Arc::new(Evaluation::trained(game)), bytes, threads)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_evaluation(evaluation: Arc<Evaluation>, bytes: usize, threads: usize) -> Self {
        let threads = threads.max(1);
        // The two smaller tables are meant to stay in the CPU's cache.
        let for_each_thread = (bytes / 4 / threads).min(128 << 10);
        let for_estimates = (bytes / 2).min((1 << 20).max(bytes / 64));
        let shared = Arc::new(Shared {
            evaluation,
            estimates: Table::new(for_estimates),
            proofs: Table::new(bytes - for_estimates - threads * for_each_thread),
            claims: (threads > 1).then(Claims::new),
            done: false.into(),
            nodes: 0.into(),
        });
        Self {
            thinkers: (0..threads).map(|_| thinker::new(&shared, for_each_thread)).collect(),
            shared,
        }
    }

    /// Allows this many more nodes on each thread, in place of what was left.
    pub fn allow(&mut self, nodes: u64) {
        self.shared.estimates.grow_older();
        self.shared.proofs.grow_older();
        self.thinkers.iter_mut().for_each(|thinker| thinker.allow(nodes));
    }

    /// A count of the nodes searched, which follows the work.
    #[must_use]
    pub fn progress(&self) -> Progress {
        Progress(self.shared.clone())
    }

    /// Whether this many nodes stand a chance of solving a position.
    #[must_use]
    pub fn may_solve(position: &Position, nodes: u64) -> bool {
        // For the same number of empty cells, a small board has fewer moves, and hex has passes too.
        let slack = match position.game() {
            Game::Six => 3,
            Game::Hex => -1,
            _ => 0,
        };
        position.empty().len() as i32 <= nodes.max(1).ilog2() as i32 + slack
    }

    /// Every legal move, best first, within about this many nodes.
    pub fn moves(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let mut all: Vec<_> =
            position.moves().map(|chosen| Valuation { chosen, discs: 0.0, exact: false }).collect();
        let tries_proof = Self::may_solve(position, nodes);
        for depth in 0..position.empty().len() as u32 {
            if depth < 2 {
                // The first round always finishes, since a leaf takes no account of the limit.
                self.allow(if tries_proof { nodes / 4 } else { nodes });
            }
            let mut value = |it: &Valuation| {
                self.thinkers[0].estimate(
                    &position.play_unchecked(it.chosen),
                    depth,
                    ANY_VALUE,
                    true,
                )
            };
            let Some(values) = all.iter().map(&mut value).collect::<Option<Vec<_>>>() else {
                break;
            };
            all.iter_mut()
                .zip(values)
                .for_each(|(it, value)| it.discs = f64::from(-value) / f64::from(DISC));
        }
        all.sort_by(|a, b| b.discs.total_cmp(&a.discs));

        self.allow(if tries_proof { nodes } else { 0 });
        for it in &mut all {
            let next = position.play_unchecked(it.chosen);
            if let Some(score) = (tries_proof || next.is_over())
                .then(|| self.solve_near(&next, -it.discs as i32))
                .flatten()
            {
                (it.discs, it.exact) = (f64::from(-score), true);
            }
        }
        all.sort_by(|a, b| b.discs.total_cmp(&a.discs));
        all
    }

    /// Searches deeper and deeper until the nodes run out, and puts the best of these legal moves
    /// first. Of moves that seem equal, the earlier stays ahead.
    pub fn rank(&mut self, position: &Position, moves: &mut [Move]) {
        let thinker = &mut self.thinkers[0];
        moves.sort_by_cached_key(|&chosen| {
            thinker.estimate(&position.play_unchecked(chosen), 0, ANY_VALUE, true)
        });
        for depth in 2..=position.empty().len() as u32 {
            if self.bring_forward(position, moves, depth, true).is_none() {
                break;
            }
        }
    }

    /// Searches every line to a depth of at least 1, puts the first of the best moves first, and
    /// returns its value in discs.
    #[doc(hidden)]
    pub fn rank_at_depth(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
    ) -> Option<f32> {
        Some(self.bring_forward(position, moves, depth, false)? as f32 / DISC as f32)
    }

    fn bring_forward(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
        selective: bool,
    ) -> Option<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let next = position.play_unchecked(moves[index]);
            let mut value = |alpha: i32, beta: i32| {
                Some(-self.thinkers[0].estimate(&next, depth - 1, (-beta, -alpha), selective)?)
            };
            if index == 0 || value(best, best + 1)? > best {
                let value = value(best, INFINITY)?;
                if value > best {
                    best = value;
                    moves[..=index].rotate_right(1);
                }
            }
        }
        Some(best)
    }

    /// The exact score.
    pub fn solve(&mut self, position: &Position) -> Option<i32> {
        // The nearer the first guess, the fewer the passes. This search costs a small part of one.
        let (empty, mut guess) = (position.empty().len() as u32, 0);
        for depth in (0..=(empty.saturating_sub(8) * 3 / 4).min(18)).step_by(2) {
            guess = self.thinkers[0].estimate(position, depth, ANY_VALUE, true)?;
        }
        self.solve_near(position, (guess + guess.signum() * DISC / 2) / DISC)
    }

    /// Plaat's MTD(f): null windows close in on the score from a guess.
    fn solve_near(&mut self, position: &Position, mut guess: i32) -> Option<i32> {
        let most = position.game().cells().len() as i32;
        let (mut lower, mut upper) = (-most, most);
        while lower < upper {
            let beta = guess.clamp(lower + 1, upper);
            guess = self.bound(position, beta)?;
            *if guess >= beta { &mut lower } else { &mut upper } = guess;
        }
        Some(lower)
    }

    /// Whether the side to move can score at least this much. A score of 1 is a win.
    pub fn reaches(&mut self, position: &Position, score: i32) -> Option<bool> {
        Some(self.bound(position, score)? >= score)
    }

    /// The first of these legal moves that scores at least this much, or `Some(None)` if none does.
    pub fn first_to_reach(
        &mut self,
        position: &Position,
        moves: &[Move],
        score: i32,
    ) -> Option<Option<Move>> {
        for &chosen in moves {
            if !self.reaches(&position.play_unchecked(chosen), 1 - score)? {
                return Some(Some(chosen));
            }
        }
        Some(None)
    }

    /// A line of best play to the end of the game, from a position with this exact score.
    pub fn best_line(&mut self, position: &Position, mut score: i32) -> Option<Vec<Move>> {
        let (mut position, mut line) = (*position, Vec::new());
        while !position.is_over() {
            let (mut moves, known): (Vec<_>, _) =
                (position.moves().collect(), self.thinkers[0].best(&position));
            moves.sort_by_key(|chosen| Reverse(known.is_some() && chosen.cell() == known));
            let chosen = self.first_to_reach(&position, &moves, score)??;
            line.push(chosen);
            (position, score) = (position.play_unchecked(chosen), -score);
        }
        Some(line)
    }

    fn bound(&mut self, position: &Position, beta: i32) -> Option<i32> {
        if self.thinkers.len() == 1 || position.empty().len() < WORTH_THREADS {
            return self.thinkers[0].bound(position, beta);
        }
        let done = &self.shared.done;
        let bound = thread::scope(|scope| {
            let work = |thinker: &mut Box<dyn Think>| {
                thinker.bound(position, beta).inspect(|_| done.store(true, Relaxed))
            };
            let threads: Vec<_> = self
                .thinkers
                .iter_mut()
                .map(|thinker| scope.spawn(move || work(thinker)))
                .collect();
            threads.into_iter().find_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        done.store(false, Relaxed);
        bound
    }
}

impl fmt::Debug for Analyst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyst").field("threads", &self.thinkers.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Progress").field(&self.nodes()).finish()
    }
}
