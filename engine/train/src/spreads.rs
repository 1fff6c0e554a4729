//! Measures the spreads of `ProbCut`: how far a deep search lands from the shallow search that
//! predicts it, for each game stage and depth.

use std::sync::Arc;

use rayon::prelude::*;
use reversi_arena::player::Seed;
use reversi_rules::{Game, Position};
use reversi_search::Analyst;
use reversi_search::evaluation::{Evaluation, Row, STAGES, WIDTH, stage};
use reversi_search::probcut::{SOLVER, SPREAD_STEPS, shallow_depth, shallow_depth_for_solver};

use crate::self_play::{self, SearchEffort};

/// The search with which the measured positions are played.
const PLAY: SearchEffort = SearchEffort { depth: 4, solved: 8 };
/// The spread, in discs, of every search during self-play, and of a search that was not measured.
const UNFITTED: i32 = 2;

/// How much is measured.
#[derive(Clone, Copy)]
pub struct Survey {
    /// The number of games whose positions are searched.
    pub games: u64,
    /// The deepest search. A deeper one gets the spread of this depth or of the one before.
    pub deepest: u32,
    /// The most empty cells that are solved. An earlier stage gets the spread of this one.
    pub solved: usize,
}

/// The sum of the squares of some differences, and their number.
type Squares = (f64, u32);

pub fn unfitted() -> [Row; STAGES] {
    [[(UNFITTED * SPREAD_STEPS) as u8; WIDTH]; STAGES]
}

/// Replaces the spreads at the end of `weights` by measured ones.
pub fn fit(game: Game, weights: &mut [u8], survey: Survey, seed: u64) {
    let first = weights.len() - STAGES * WIDTH;
    weights[first..].copy_from_slice(unfitted().as_flattened());
    let evaluation = Arc::new(Evaluation::new(game, weights));
    let of_game = |index| {
        let seed = Seed { purpose: 3, ..Seed::of_game(seed, index) };
        let played = self_play::play(game, PLAY, &evaluation, seed);
        let positions = played.positions(game).filter(|it| it.placements().len() > 1);
        positions.flat_map(|it| differences(&evaluation, &it, survey)).collect::<Vec<_>>()
    };
    let all: Vec<_> = (0..survey.games).into_par_iter().flat_map_iter(of_game).collect();

    let mut squares = vec![[Squares::default(); WIDTH]; STAGES];
    for (stage, depth, difference) in all {
        // A stage also counts for its neighbours, which smooths the spreads.
        for row in &mut squares[stage.saturating_sub(1)..STAGES.min(stage + 2)] {
            row[depth].0 += difference * difference;
            row[depth].1 += 1;
        }
    }
    let mut rows = unfitted();
    for stage in 0..STAGES {
        for depth in 0..WIDTH {
            rows[stage][depth] = match squares[stage][depth] {
                (sum, count @ 1..) => {
                    ((sum / f64::from(count)).sqrt() * f64::from(SPREAD_STEPS)).round() as u8
                }
                _ if depth > 2 => rows[stage][depth - 2],
                _ => rows[stage.saturating_sub(1)][depth],
            };
        }
    }
    weights[first..].copy_from_slice(rows.as_flattened());
}

/// For each deep search of a position: the stage, the index of the spread, and how far the search
/// lands from its shallow search, in discs.
fn differences(
    evaluation: &Arc<Evaluation>,
    position: &Position,
    survey: Survey,
) -> Vec<(usize, usize, f64)> {
    let mut analyst = Analyst::with_evaluation(evaluation.clone(), 1 << 20, 1);
    let empty = position.empty().len();
    let values = (0..=survey.deepest).map(|depth| analyst.value_at_depth(position, depth));
    let values: Vec<_> = values.flatten().collect();
    let difference =
        |depth: u32| (depth, values[depth as usize] - values[shallow_depth(depth) as usize]);
    let mut differences: Vec<_> = (1..=survey.deepest).map(difference).collect();
    if let Some(score) = (empty <= survey.solved).then(|| analyst.solve(position)).flatten() {
        let shallow = shallow_depth_for_solver(empty as u32).min(survey.deepest);
        differences.push((SOLVER, f64::from(score) - values[shallow as usize]));
    }
    differences.into_iter().map(|(depth, discs)| (stage(empty), depth as usize, discs)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreads_are_measured_for_each_stage_and_do_not_depend_on_the_earlier_ones() {
        let mut weights = include_bytes!("../../search/data/6x6.weights").to_vec();
        let survey = Survey { games: 12, deepest: 4, solved: 12 };
        fit(Game::Six, &mut weights, survey, 1);
        let rows = weights.as_chunks::<WIDTH>().0.last_chunk::<STAGES>().unwrap();
        // A ply changes the value far less in the well-known opening than in the ending.
        assert!(0 < rows[stage(30)][1] && 2 * rows[stage(30)][1] < rows[stage(10)][1]);
        assert_eq!(rows[stage(20)][9], rows[stage(20)][3]);
        assert_eq!(rows[stage(30)][SOLVER as usize], rows[stage(14)][SOLVER as usize]);

        let mut again = weights.clone();
        fit(Game::Six, &mut again, survey, 1);
        assert!(again == weights);
    }
}
