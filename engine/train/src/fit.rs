//! Fitting the weights, by stochastic gradient descent on the games of the weights so far.

use std::sync::Arc;

use rayon::prelude::*;
use reversi_arena::player::{Seed, Stream};
use reversi_rules::{Game, Position};
use reversi_search::evaluation::{self, DISC, Evaluation, Layout};

use crate::plan::Plan;
use crate::self_play::{self, Sample};

/// How often a sample is learnt from, on average.
const REPLAYS: usize = 4;

/// The weights, as [`Evaluation::new`] takes them.
pub fn train(game: Game, plan: &Plan, seed: u64) -> Vec<[u8; 2]> {
    let bar = crate::progress::bar(plan.rounds * plan.games_a_round, format!("{game}: games"));
    let (mut model, mut samples) = (Model::new(game), Vec::<Sample>::new());
    for round in 0..plan.rounds {
        let evaluation = Arc::new(Evaluation::new(game, model.weights()));
        let samples_of = |index| {
            let mut stream = Stream::new(Seed::of_game(seed, index as u64));
            self_play::game(game, plan, &evaluation, &mut stream)
        };
        let old = samples.len();
        samples.par_extend(
            (round * plan.games_a_round..(round + 1) * plan.games_a_round)
                .into_par_iter()
                .flat_map_iter(samples_of),
        );

        let new = samples.len() - old;
        let error: f32 = samples[old..]
            .iter()
            .map(|(position, label)| (label - model.value(position)).abs())
            .sum();
        bar.set_message(format!("(off by {:.2} discs)", error / new as f32));
        bar.inc(plan.games_a_round as u64);

        // The earlier half of all games was played too badly to learn from.
        let recent = &samples[old / 2..];
        let least_rate = 0.0001 + 0.001 * (1.0 - round as f32 / plan.rounds as f32);
        Stream::new(Seed { purpose: 1, ..Seed::of_game(seed, round as u64) }).draw(|rng| {
            for step in 0..REPLAYS * new {
                let from = if step % REPLAYS == 0 { &samples[old..] } else { recent };
                model.learn(&from[rng.below(from.len())], least_rate);
            }
        });
    }
    bar.finish();
    model.weights()
}

#[derive(Clone, Copy, Default)]
struct Weight {
    discs: f32,
    lessons: f32,
}

/// Each weight is a part that all stages share plus a part of its stage's own, so that a rare
/// pattern learns from every stage that it turns up in.
struct Model {
    layout: &'static Layout,
    twins: Vec<usize>,
    /// For each index, the shared part and then each stage's.
    parts: Vec<Weight>,
    /// The parts that the last position used.
    used: Vec<usize>,
    indices: Vec<usize>,
}

impl Model {
    fn new(game: Game) -> Self {
        let layout = Layout::of(game);
        let parts = vec![Weight::default(); layout.size() * (1 + layout.stages())];
        Self { layout, twins: layout.twins(), parts, used: Vec::new(), indices: Vec::new() }
    }

    fn parts_of(&self, index: usize, stage: usize) -> [usize; 2] {
        let shared = self.twins[index] * (1 + self.layout.stages());
        [shared, shared + 1 + stage]
    }

    fn value(&mut self, position: &Position) -> f32 {
        evaluation::features(position, &mut self.indices);
        let (stage, mut used) =
            (self.layout.stage(position.empty().len()), std::mem::take(&mut self.used));
        used.clear();
        used.extend(self.indices.iter().flat_map(|&index| self.parts_of(index, stage)));
        self.used = used;
        self.used.iter().map(|&part| self.parts[part].discs).sum()
    }

    /// A weight that has had few lessons takes longer steps.
    fn learn(&mut self, (position, label): &Sample, least_rate: f32) {
        let error = label - self.value(position);
        for &part in &self.used {
            let weight = &mut self.parts[part];
            weight.lessons += 1.0;
            weight.discs += error * (0.05 / (weight.lessons + 50.0).sqrt()).max(least_rate);
        }
    }

    fn weights(&self) -> Vec<[u8; 2]> {
        let weight = |index, stage| {
            let discs: f32 =
                self.parts_of(index, stage).iter().map(|&part| self.parts[part].discs).sum();
            ((discs * DISC as f32).round() as i16).to_le_bytes()
        };
        (0..self.layout.stages())
            .flat_map(|stage| (0..self.layout.size()).map(move |index| weight(index, stage)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use reversi_search::Analyst;

    use super::*;

    const SHORT: Plan = Plan { rounds: 4, games_a_round: 150, depth: 2, solved: 8 };

    #[test]
    fn the_seed_alone_decides_the_weights() {
        let on = |threads, seed| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| train(Game::Six, &SHORT, seed))
        };
        assert!(on(1, 1) == on(3, 1) && on(1, 1) != on(1, 2));
    }

    #[test]
    fn a_little_training_teaches_that_a_corner_is_good() {
        let evaluation = Arc::new(Evaluation::new(Game::Six, train(Game::Six, &SHORT, 1)));
        let position: Position = "------ -OXXO- -OOXO- -XOXX- -XOO-- ------ X".parse().unwrap();
        let mut moves: Vec<_> = position.moves().collect();
        moves.reverse();
        Analyst::with_evaluation(evaluation, 1 << 16, 1).rank_at_depth(&position, &mut moves, 1);
        assert!(Game::Six.corners().contains(moves[0].cell().unwrap()));
    }
}
