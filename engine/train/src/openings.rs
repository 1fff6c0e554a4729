//! Makes a board's set of balanced openings, by sifting random openings with the search.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use reversi_arena::schedule::Starts;
use reversi_arena::schedule::balanced::{self, StoredOpening};
use reversi_rules::{Game, Position};
use reversi_search::Analyst;
use reversi_search::book::canonical_position;
use reversi_search::evaluation::Evaluation;

use crate::progress;

/// How many candidates are judged in parallel.
const BATCH: usize = 256;
/// How many random openings are drawn at most. On 6x6, that finds nearly all that there are.
const MAX_DRAWS: u64 = 2_000_000;
const TABLE_BYTES: usize = 4 << 20;
/// The searches that an opening must pass: a node budget, and the largest lead that the search may
/// find for either side. The quick searches spare most candidates the slow one.
const SIEVES: [(u64, i32); 3] = [(2_000, 4), (30_000, 2), (400_000, 1)];

/// The first `count` balanced openings that the seed draws, or all if there are fewer. No two of
/// them lead to the same position, or to rotations or reflections of one position.
pub fn sift(
    game: Game,
    evaluation: &Arc<Evaluation>,
    count: usize,
    seed: u64,
) -> Result<Vec<StoredOpening>> {
    let starts = Starts::drawn(game, balanced::PLIES as u32, seed)?;
    let mut positions = HashSet::new();
    let mut candidates = (0..MAX_DRAWS)
        .map(|number| starts.for_pair(number))
        .filter(|opening| positions.insert(canonical_position(opening.end())));

    let bar = progress::bar(count, format!("{game}: balanced openings"));
    let mut found = Vec::new();
    while found.len() < count {
        let batch: Vec<_> = candidates.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        let passed = batch.par_iter().filter(|opening| is_balanced(opening.end(), evaluation));
        found.par_extend(passed.filter_map(balanced::encode));
        bar.set_position(found.len() as u64);
    }
    bar.finish();
    found.truncate(count);
    Ok(found)
}

/// Whether the position is a draw, as the solver proves on 6x6 and as the search estimates on the
/// other boards.
fn is_balanced(position: &Position, evaluation: &Arc<Evaluation>) -> bool {
    // With tables of its own, a verdict does not depend on what the thread has judged before.
    let mut analyst = Analyst::with_evaluation(evaluation.clone(), TABLE_BYTES, 1);
    let is_near_draw = SIEVES.iter().all(|&(nodes, lead)| {
        analyst.allow(nodes);
        analyst.judge(position).is_some_and(|verdict| verdict.score.abs() <= lead)
    });
    is_near_draw && (position.game() != Game::Six || is_proven_draw(position, &mut analyst))
}

fn is_proven_draw(position: &Position, analyst: &mut Analyst) -> bool {
    analyst.allow(u64::MAX);
    analyst.reaches(position, 0) == Some(true) && analyst.reaches(position, 1) == Some(false)
}
