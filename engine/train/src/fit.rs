//! The training loop. Each round plays self-play games with the current weights, and fits the
//! weights to those games.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use reversi_arena::player::{Seed, Stream};
use reversi_rules::Game;
use reversi_search::evaluation::Evaluation;

use crate::game_cache::GameCache;
use crate::model::Model;
use crate::plan::TrainingPlan;
use crate::self_play::{self, Sample};

/// The average number of gradient steps that each training sample is used for.
const REPLAYS: usize = 5;

/// Trains a game's weights, and returns them in the format of [`Evaluation::new`]. A round whose
/// games are already in `store` is not played again, but its learning step is repeated.
pub fn train(game: Game, plan: &TrainingPlan, seed: u64, store: &GameCache) -> Result<Vec<u8>> {
    let bar = crate::progress::bar(plan.rounds * plan.games_per_round, format!("{game}: games"));
    let seed_for = |purpose, index: usize| Seed { purpose, ..Seed::of_game(seed, index as u64) };
    let mut learner = Learner { model: Model::new(game, seed_for(2, 0)), samples: Vec::new() };
    let mut newest = Vec::new();
    for round in 0..plan.rounds {
        let evaluation = Arc::new(Evaluation::new(game, learner.model.rounded()));
        let game_at =
            |index| self_play::play(game, plan.effort_in(round), &evaluation, seed_for(0, index));
        let indices = round * plan.games_per_round..(round + 1) * plan.games_per_round;
        let name = format!("{game}-seed-{seed}-round-{round}");
        let rate = 1.0 - round as f32 / (plan.rounds + 1) as f32;
        // Learning is single-threaded, so the other threads play the next round's games at the same
        // time.
        let (games, error) = rayon::join(
            || store.games(&name, || indices.into_par_iter().map(game_at).collect()),
            || learner.learn(newest, rate, seed_for(1, round)),
        );
        newest = games?.iter().flat_map(|played| played.samples(game)).collect();
        bar.set_message(format!("(mean error: {error:.2} discs)"));
        bar.inc(plan.games_per_round as u64);
    }
    learner.learn(newest, 1.0 / (plan.rounds + 1) as f32, seed_for(1, plan.rounds));
    bar.finish();
    Ok(learner.model.rounded())
}

struct Learner {
    model: Model,
    samples: Vec<Sample>,
}

impl Learner {
    /// Trains the model on the `new` samples, mixed with recent earlier samples. Returns the mean
    /// absolute error, in discs, that the model had on the new samples before this training.
    fn learn(&mut self, new: Vec<Sample>, rate: f32, seed: Seed) -> f32 {
        let errors = new.iter().map(|(position, label)| (label - self.model.value(position)).abs());
        let error = errors.sum::<f32>() / new.len().max(1) as f32;

        let old = self.samples.len();
        self.samples.extend(new);
        // Skip the oldest third of the earlier samples, whose games were played too badly to learn
        // from.
        let (recent, new) = (&self.samples[old / 3..], &self.samples[old..]);
        Stream::new(seed).draw(|rng| {
            for step in 0..REPLAYS * new.len() {
                let from = if step % REPLAYS == 0 { new } else { recent };
                self.model.learn(&from[rng.below(from.len())], rate);
            }
        });
        error
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use reversi_rules::Position;
    use reversi_search::Analyst;
    use tempfile::TempDir;

    use super::*;
    use crate::self_play::SearchEffort;

    const SHORT: TrainingPlan = TrainingPlan {
        rounds: 4,
        games_per_round: 3,
        effort: SearchEffort { nodes: 60, solved: 8 },
    };

    fn train_in(folder: &TempDir, seed: u64) -> Result<Vec<u8>> {
        train(Game::Six, &SHORT, seed, &GameCache(folder.path().into()))
    }

    #[test]
    fn the_seed_alone_decides_the_weights() {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| train_in(&TempDir::new().unwrap(), seed).unwrap())
        };
        let weights = on(1, 1);
        assert!(weights == on(3, 1) && weights != on(1, 2));
    }

    #[test]
    fn a_stopped_training_goes_on_from_its_games_to_the_same_weights() {
        let folder = TempDir::new().unwrap();
        let round = |round| folder.path().join(format!("6x6-seed-1-round-{round}.games-1"));
        let whole = train_in(&folder, 1).unwrap();
        fs::remove_file(round(2)).unwrap();
        fs::remove_file(round(3)).unwrap();
        assert!(train_in(&folder, 1).unwrap() == whole);

        fs::copy(round(0), round(1)).unwrap();
        assert!(train_in(&folder, 1).unwrap() != whole, "the kept games were played again");
        fs::write(round(1), [9]).unwrap();
        assert!(train_in(&folder, 1).unwrap_err().to_string().contains("round-1"));
    }

    #[test]
    fn a_little_training_teaches_that_a_corner_is_good() {
        let plan = TrainingPlan { games_per_round: 150, ..SHORT };
        let folder = TempDir::new().unwrap();
        let weights = train(Game::Six, &plan, 1, &GameCache(folder.path().into())).unwrap();
        let evaluation = Arc::new(Evaluation::new(Game::Six, weights));
        let position: Position = "------ -OXXO- -OOXO- -XOXX- -XOO-- ------ X".parse().unwrap();
        let mut moves: Vec<_> = position.moves().collect();
        moves.reverse();
        Analyst::with_evaluation(evaluation, 1 << 16, 1).rank_at_depth(&position, &mut moves, 1);
        assert!(Game::Six.corners().contains(moves[0].cell().unwrap()));
    }
}
