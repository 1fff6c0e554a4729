//! What is certain, by the solver.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use reversi_rules::{Game, Move, Position};

use super::Analyst;
use crate::evaluation::DISC;
use crate::search::ANY_VALUE;
use crate::think::Think;
use crate::thinker::Aim;

/// The fewest empty cells for which more threads are worth starting.
const WORTH_THREADS: usize = 16;

impl Analyst {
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

    /// The exact score.
    pub fn solve(&mut self, position: &Position) -> Option<i32> {
        // The nearer the first guess, the fewer the passes. This search costs a small part of one.
        let (empty, mut guess) = (position.empty().len() as u32, 0);
        for depth in (0..=(empty.saturating_sub(8) * 3 / 4).min(18)).step_by(2) {
            guess = self.thinkers[0].estimate(position, depth, ANY_VALUE, Aim::Order)?;
        }
        self.solve_near(position, (guess + guess.signum() * DISC / 2) / DISC)
    }

    /// Plaat's MTD(f): null windows close in on the score from a guess.
    pub(super) fn solve_near(&mut self, position: &Position, mut guess: i32) -> Option<i32> {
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
