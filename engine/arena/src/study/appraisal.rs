//! The values of all of a line's positions, and which of them to think about next.

use std::sync::atomic::AtomicBool;

use reversi_rules::Position;
use reversi_search::Analyst;

use super::insight::Insight;
use crate::error::Result;
use crate::line::Line;

/// The nodes of a position's searches, one after another. The last two only solve.
const EFFORTS: [u64; 5] = [200_000, 2_000_000, 16_000_000, 128_000_000, 2_048_000_000];
/// How many of those any position gets, and how many the one on show.
const COMMON: usize = 2;
const ON_SHOW: usize = 3;
/// What a node seems to cost in the position on show, in the one before it, and in any other.
const WEIGHTS: [u64; 3] = [1, 4, 32];
/// Solving every move takes about this many times the nodes that stand a chance with one.
const FOR_ALL_MOVES: u64 = 64;

/// A line, and what is known along it.
#[derive(Debug)]
pub struct Appraisal {
    pub(super) line: Line,
    /// How many of its moves, passes included, were imposed on the players.
    pub(super) opening: usize,
    pub(super) positions: Vec<Position>,
    pub(super) insights: Vec<Insight>,
}

impl Appraisal {
    /// It starts from what is `known` of its first positions. What does not fit them is dropped.
    pub fn new(line: Line, opening: usize, known: Vec<Insight>) -> Self {
        let (positions, mut known) = (line.positions().collect::<Vec<_>>(), known.into_iter());
        let insights = positions.iter().map(|position| {
            let fits = |it: &Insight| {
                it.values.len() == position.moves().count()
                    && position.moves().all(|chosen| it.of(chosen).is_some())
            };
            known.next().filter(fits).unwrap_or_default()
        });
        Self { insights: insights.collect(), line, opening, positions }
    }

    /// One for each position of the line.
    pub fn insights(&self) -> &[Insight] {
        &self.insights
    }

    /// Searches each position that has not been yet, with this many nodes.
    pub fn survey(&mut self, nodes: u64, stop: &AtomicBool) -> Result<()> {
        for (insight, position) in self.insights.iter_mut().zip(&self.positions) {
            if insight.nodes == 0 {
                insight.deepen(position, nodes, stop)?;
            }
        }
        self.pass_back();
        Ok(())
    }

    /// Takes one step, for somebody who looks at the position after `shown` moves.
    pub fn think(&mut self, shown: usize, stop: &AtomicBool) -> Result<()> {
        if self.insights.iter().any(|insight| insight.nodes == 0) {
            self.survey(EFFORTS[0], stop)?;
        } else if let Some((at, nodes)) = self.next_search(shown) {
            self.insights[at].deepen(&self.positions[at], nodes, stop)?;
            self.pass_back();
        }
        if self.lacks_line(shown) {
            self.insights[shown].find_line(&self.positions[shown]);
        }
        Ok(())
    }

    /// Whether [`think`](Self::think) has nothing left to do.
    pub fn is_done(&self, shown: usize) -> bool {
        self.next_search(shown).is_none()
    }

    fn lacks_line(&self, shown: usize) -> bool {
        self.insights[shown].line.len() == 1
    }

    /// The position whose next search is the cheapest for what it tells, and that search's nodes.
    fn next_search(&self, shown: usize) -> Option<(usize, u64)> {
        let searches = self.insights.iter().zip(&self.positions).enumerate().rev();
        let searches =
            searches.filter(|(_, (it, _))| !it.is_exact()).filter_map(|(at, (it, position))| {
                let step = EFFORTS.iter().position(|&nodes| nodes > it.nodes)?;
                // The words about the last move rest on the position before it.
                let (most, weight) = match shown.checked_sub(at) {
                    Some(0) => (ON_SHOW, WEIGHTS[0]),
                    Some(1) => (ON_SHOW, WEIGHTS[1]),
                    _ => (COMMON, WEIGHTS[2]),
                };
                // Two more are worth it where the last of them is likely to solve the position.
                let is_due = step < most
                    || (step < most + 2
                        && Analyst::may_solve(position, EFFORTS[most + 1] / FOR_ALL_MOVES));
                is_due.then_some((EFFORTS[step] * weight, at, EFFORTS[step]))
            });
        searches.min_by_key(|&(cost, ..)| cost).map(|(_, at, nodes)| (at, nodes))
    }

    /// Lets each position learn from the one after it, from the last.
    fn pass_back(&mut self) {
        let moves: Vec<_> = self.line.moves().collect();
        for (at, played) in moves.into_iter().enumerate().rev() {
            let (earlier, later) = self.insights.split_at_mut(at + 1);
            earlier[at].learn_from(played, &later[0]);
        }
    }
}
