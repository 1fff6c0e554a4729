//! Which moves are best, by a search that need not reach the end of the game.

use std::cmp::Ordering;

use reversi_rules::{Move, Position};

use super::Analyst;
use crate::evaluation::DISC;
use crate::search::{ANY_VALUE, INFINITY};
use crate::thinker::Aim;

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

impl Analyst {
    /// Every legal move, best first, within about this many nodes.
    pub fn moves(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let tries_proof = Self::may_solve(position, nodes);
        let mut all = self.estimates(position, if tries_proof { nodes / 4 } else { nodes });
        if tries_proof {
            self.allow(nodes);
            for it in &mut all {
                let Some(proven) = self.proven(position, *it) else { break };
                *it = proven;
            }
            all.sort_by(best_first);
        }
        // A move that ends the game keeps its place, however small the margin by which it loses.
        for it in all.iter_mut().filter(|it| position.play_unchecked(it.chosen).is_over()) {
            *it = self.proven(position, *it).unwrap_or(*it);
        }
        all
    }

    /// Every legal move, best first, by the deepest search that these nodes finish.
    fn estimates(&mut self, position: &Position, nodes: u64) -> Vec<Valuation> {
        let mut all = Vec::new();
        for depth in 0..position.empty().len() as u32 {
            if depth < 2 {
                // The first round always finishes, since a leaf takes no account of the limit.
                self.allow(nodes);
            }
            let estimate = |chosen| {
                let next = position.play_unchecked(chosen);
                let value = -self.thinkers[0].estimate(&next, depth, ANY_VALUE, Aim::Show)?;
                Some(Valuation { chosen, discs: f64::from(value) / f64::from(DISC), exact: false })
            };
            let Some(deeper) = position.moves().map(estimate).collect() else { break };
            all = deeper;
        }
        all.sort_by(best_first);
        // On hex that loses for certain, where a larger deficit is only a guess.
        all.sort_by_key(|it| it.chosen == Move::Pass && position.margin() < 0);
        all
    }

    fn proven(&mut self, position: &Position, guess: Valuation) -> Option<Valuation> {
        let score =
            -self.solve_near(&position.play_unchecked(guess.chosen), -guess.discs as i32)?;
        Some(Valuation { discs: score.into(), exact: true, ..guess })
    }

    /// Searches deeper and deeper while there are nodes enough, and puts the best of these legal
    /// moves first. Of moves that seem equal, the earlier stays ahead.
    pub fn rank(&mut self, position: &Position, moves: &mut [Move]) {
        self.deepen(position, moves);
    }

    /// As [`Analyst::rank`]. Returns the deepest search that was finished, and its value in discs.
    #[doc(hidden)]
    pub fn deepen(&mut self, position: &Position, moves: &mut [Move]) -> Option<(u32, f64)> {
        let thinker = &mut self.thinkers[0];
        moves.sort_by_cached_key(|&chosen| {
            thinker.estimate(&position.play_unchecked(chosen), 0, ANY_VALUE, Aim::Play)
        });
        let depths = 2..=position.empty().len() as u32;
        let progress = self.progress();
        let latest_start = progress.nodes().saturating_add(self.allowed / 5 * 3);
        let values = depths.take_while(|_| progress.nodes() <= latest_start).map_while(|depth| {
            let value = self.bring_forward(position, moves, depth, Aim::Play)?;
            Some((depth, f64::from(value) / f64::from(DISC)))
        });
        values.last()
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
        Some(self.bring_forward(position, moves, depth, Aim::Learn)? as f32 / DISC as f32)
    }

    fn bring_forward(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
        aim: Aim,
    ) -> Option<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let next = position.play_unchecked(moves[index]);
            let mut value = |alpha: i32, beta: i32| {
                Some(-self.thinkers[0].estimate(&next, depth - 1, (-beta, -alpha), aim)?)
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
}

fn best_first(a: &Valuation, b: &Valuation) -> Ordering {
    b.discs.total_cmp(&a.discs)
}
