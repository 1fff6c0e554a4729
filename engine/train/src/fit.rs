//! The training loop. Each round plays self-play games with the current weights, and fits the
//! weights to those games.

use std::sync::Arc;

use anyhow::Result;
use reversi_arena::player::{Seed, Stream};
use reversi_rules::Game;
use reversi_search::evaluation::Evaluation;
use reversi_strategy::Rng;

use crate::game_cache::GameCache;
use crate::model::Model;
use crate::plan::TrainingPlan;
use crate::sample::Sample;
use crate::{self_play, spreads};

/// The number of gradient steps in a round, for each of the round's new samples.
const REPLAYS: usize = 3;
/// The number of gradient steps after the last round, for each of the recent samples.
const LAST_REPLAYS: usize = 3;
/// The learning rate falls from 1 to this during the rounds, and from this to 0 after them.
const LAST_RATE: f32 = 0.6;
/// The running means of the weights look back over about one in this many of the rounds so far.
const AVERAGING: f32 = 16.0;
/// The samples for this many steps are drawn at once, so that their loads from memory overlap.
const BATCH: usize = 1 << 12;

/// Trains a game's weights, and returns them in the format of [`Evaluation::new`]. A round whose
/// games are already in `store` is not played again, but its learning step is repeated.
pub fn train(game: Game, plan: &TrainingPlan, seed: u64, store: &GameCache) -> Result<Vec<u8>> {
    let bar = crate::progress::bar(plan.rounds * plan.games_per_round, format!("{game}: games"));
    let seed_for = |purpose, index: usize| Seed { purpose, ..Seed::of_game(seed, index as u64) };
    let mut learner =
        Learner { game, model: Model::new(game, seed_for(2, 0)), samples: Vec::new() };
    let mut newest = Vec::new();
    for round in 0..plan.rounds {
        let evaluation = Arc::new(Evaluation::new(game, &learner.weights()));
        let game_at = |index| {
            let seed = seed_for(0, round * plan.games_per_round + index);
            self_play::play(game, plan.effort_in(round), &evaluation, seed)
        };
        let name = format!("{game}-seed-{seed}-round-{round}");
        let rate = 1.0 - (1.0 - LAST_RATE) * round as f32 / plan.rounds as f32;
        // Learning is single-threaded, so the other threads play the next round's games at the same
        // time.
        let (games, error) = rayon::join(
            || store.games(&name, plan, game_at),
            || learner.learn(newest, rate, seed_for(1, round)),
        );
        newest = games?
            .iter()
            .flat_map(|played| played.samples(game, TrainingPlan::lambda_in(round)))
            .collect();
        bar.set_message(format!("(mean error: {error:.2} discs)"));
        bar.inc(plan.games_per_round as u64);
    }
    bar.finish();
    learner.samples.extend(newest);
    learner.finish(seed_for(1, plan.rounds));
    Ok(learner.weights())
}

struct Learner {
    game: Game,
    model: Model,
    samples: Vec<Sample>,
}

/// All samples but the oldest quarter, whose games were played too badly to learn from.
fn recent(samples: &[Sample]) -> &[Sample] {
    &samples[samples.len() / 4..]
}

/// Draws a batch of samples. Each comes from the list that `source` gives for its index.
fn draw<'a>(rng: &mut Rng, source: impl Fn(usize) -> &'a [Sample]) -> Vec<Sample> {
    let drawn: Vec<_> = (0..BATCH).map(source).map(|from| &from[rng.below(from.len())]).collect();
    drawn.into_iter().copied().collect()
}

impl Learner {
    /// Trains the model on the `new` samples, mixed with recent earlier samples. Returns the
    /// model's mean absolute error on all those samples, in discs.
    fn learn(&mut self, new: Vec<Sample>, rate: f32, seed: Seed) -> f32 {
        let old = self.samples.len();
        self.samples.extend(new);
        let (recent, new) = (recent(&self.samples), &self.samples[old..]);
        let source = |step| if step % REPLAYS == 0 { new } else { recent };
        let batches = (REPLAYS * new.len()).div_ceil(BATCH);
        let errors: f32 = Stream::new(seed)
            .draw(|rng| (0..batches).map(|_| self.model.learn(&draw(rng, source), rate)).sum());
        let share = AVERAGING * new.len() as f32 / self.samples.len().max(1) as f32;
        self.model.update_means(share.clamp(0.1, 1.0));
        errors / batches.max(1) as f32
    }

    /// Trains the model on all recent samples alike, at a rate that falls to zero.
    fn finish(&mut self, seed: Seed) {
        let recent = recent(&self.samples);
        let batches = (LAST_REPLAYS * recent.len()).div_ceil(BATCH);
        let bar = crate::progress::bar(batches, format!("{}: last steps", self.game));
        Stream::new(seed).draw(|rng| {
            for batch in bar.wrap_iter(0..batches) {
                let rate = LAST_RATE * (1.0 - batch as f32 / batches as f32);
                self.model.learn(&draw(rng, |_| recent), rate);
            }
        });
        self.model.update_means(1.0);
    }

    /// The model's weights, with the spreads that self-play uses.
    fn weights(&self) -> Vec<u8> {
        let mut rows = self.model.rounded();
        rows.extend(spreads::unfitted());
        rows.into_flattened()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use reversi_search::Analyst;
    use tempfile::TempDir;

    use super::*;
    use crate::self_play::SearchEffort;

    const SHORT: TrainingPlan = TrainingPlan {
        rounds: 4,
        games_per_round: 3,
        effort: SearchEffort { depth: 2, solved: 8 },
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
        let round = |round| folder.path().join(format!("6x6-seed-1-round-{round}.games-2"));
        let whole = train_in(&folder, 1).unwrap();
        fs::remove_file(round(2)).unwrap();
        fs::remove_file(round(3)).unwrap();
        assert!(train_in(&folder, 1).unwrap() == whole);

        fs::copy(round(0), round(1)).unwrap();
        assert!(train_in(&folder, 1).unwrap_err().to_string().contains("another search"));
        fs::write(round(1), [9]).unwrap();
        assert!(train_in(&folder, 1).unwrap_err().to_string().contains("round-1"));
    }

    #[test]
    fn games_of_another_plan_are_refused_and_kept() {
        let folder = TempDir::new().unwrap();
        let whole = train_in(&folder, 1).unwrap();
        for plan in [
            TrainingPlan { rounds: 5, ..SHORT },
            TrainingPlan { games_per_round: 2, ..SHORT },
            TrainingPlan { effort: SearchEffort { depth: 3, ..SHORT.effort }, ..SHORT },
        ] {
            let error = train(Game::Six, &plan, 1, &GameCache(folder.path().into())).unwrap_err();
            assert!(error.to_string().contains("another plan"), "{error}");
        }
        assert!(train_in(&folder, 1).unwrap() == whole);
    }

    #[test]
    fn a_little_training_predicts_the_scores_of_new_endings() {
        let plan = TrainingPlan { games_per_round: 1000, ..SHORT };
        let folder = TempDir::new().unwrap();
        let weights = train(Game::Six, &plan, 1, &GameCache(folder.path().into())).unwrap();
        let evaluation = Arc::new(Evaluation::new(Game::Six, &weights));
        let mut analyst = Analyst::with_evaluation(evaluation.clone(), 1 << 16, 1);
        let (mut errors, mut scores) = (0.0, 0.0);
        for index in 0..100 {
            let played =
                self_play::play(Game::Six, plan.effort, &evaluation, Seed::of_game(2, index));
            for position in played.positions(Game::Six).filter(|it| it.empty().len() == 8) {
                let score = f64::from(analyst.solve(&position).unwrap());
                errors += (analyst.value_at_depth(&position, 0).unwrap() - score).abs();
                scores += score.abs();
            }
        }
        // Untrained weights give every position the value 0, so their errors are the scores.
        assert!(errors < 0.7 * scores, "{errors} against {scores}");
    }
}
