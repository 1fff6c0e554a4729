use serde_json::Value;

use super::scale::score_of;
use super::*;
use crate::player::{Seed, Stream};

fn cases(kind: &str) -> Vec<(Vec<u64>, Value)> {
    let all: Value =
        serde_json::from_str(include_str!("../../../../tests/cases/stats.json")).unwrap();
    let with_counts =
        |case: &Value| (serde_json::from_value(case["counts"].clone()).unwrap(), case.clone());
    all[kind].as_array().unwrap().iter().map(with_counts).collect()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// Simulates a game with this expected score, and returns the half-points won. One game in twenty
/// is a draw.
fn game(stream: &mut Stream, score: f64) -> usize {
    let lot = stream.next_u64() as f64 / u64::MAX as f64;
    usize::from(lot < score - 0.025) + usize::from(lot < score + 0.025)
}

/// Simulates a colour-swapped pair of games, in which one colour has an advantage of a tenth of a
/// point. Returns the half-points won.
fn pair(stream: &mut Stream, score: f64) -> usize {
    game(stream, score + 0.1) + game(stream, score - 0.1)
}

#[test]
fn elo_its_interval_and_los_are_the_referees() {
    for (counts, case) in cases("elo") {
        let (estimate, figure) =
            (EloEstimate::new(&counts), |key: &str| case[key].as_f64().unwrap());
        assert_near(estimate.elo.unwrap(), figure("elo"), 1e-4);
        assert_near(
            (estimate.high.unwrap() - estimate.low.unwrap()) / 2.0,
            figure("half_width"),
            1e-3,
        );
        assert_near(estimate.los.unwrap(), figure("los"), 1e-5);
    }
}

#[test]
fn the_log_likelihood_ratio_is_the_referees() {
    for (counts, case) in cases("sprt") {
        let figure = |key: &str| case[key].as_f64().unwrap();
        let test = Sprt::try_from([figure("elo0"), figure("elo1")]).unwrap();
        assert_near(test.state(&counts.try_into().unwrap()).llr, figure("llr"), 1e-4);
    }
}

#[test]
fn a_figure_that_does_not_exist_is_none() {
    for (pairs, has_elo) in [
        ([0; 5], false),
        ([0, 0, 0, 0, 9], false),
        ([0, 0, 9, 0, 0], true),
        ([0, 1, 0, 0, 0], true),
    ] {
        let EloEstimate { elo, low, high, los } = EloEstimate::new(&pairs);
        assert_eq!((elo.is_some(), low, high, los), (has_elo, None, None, None), "{pairs:?}");
    }
}

#[test]
fn a_lead_in_a_few_pairs_establishes_nothing() {
    for (pairs, evidence) in [
        ([0, 0, 1, 0, 2], Significance::TooFew),
        ([0, 0, 0, 0, 5], Significance::TooFew),
        ([0, 0, 0, 0, 6], Significance::Stronger(0)),
        ([60, 0, 30, 0, 10], Significance::Stronger(1)),
        ([20, 0, 55, 0, 25], Significance::Close),
        ([0, 0, 50, 0, 0], Significance::Close),
    ] {
        assert_eq!(Significance::new(&pairs), evidence, "{pairs:?}");
    }
}

#[test]
fn at_200_games_the_interval_covers_the_truth_93_to_97_times_in_100() {
    let mut stream = Stream::new(Seed::default());
    for score in [0.25, 0.35, 0.5, 0.65, 0.75] {
        let covers = |_: &u32| {
            let mut pairs = [0; 5];
            (0..100).for_each(|_| pairs[pair(&mut stream, score)] += 1);
            let EloEstimate { low, high, .. } = EloEstimate::new(&pairs);
            (score_of(low.unwrap())..score_of(high.unwrap())).contains(&score)
        };
        let coverage = (0..10_000).filter(covers).count() as f64 / 10_000.0;
        println!("true score {score}: coverage {coverage}");
        assert_near(coverage, 0.95, 0.02);
    }
}

/// Simulates `runs` sequential tests under each hypothesis, and counts the wrong verdicts.
fn assert_errs_no_more_than_5_times_in_100(runs: u32) {
    let (mut stream, test) = (Stream::new(Seed::default()), Sprt::try_from([0.0, 50.0]).unwrap());
    for (elo, wrong) in [(0.0, Hypothesis::H1), (50.0, Hypothesis::H0)] {
        let errs = |_: &u32| {
            let mut pairs = [0; 5];
            loop {
                pairs[pair(&mut stream, score_of(elo))] += 1;
                if let Some(verdict) = test.state(&pairs).verdict {
                    return verdict == wrong;
                }
            }
        };
        let rate = (0..runs).filter(errs).count() as f64 / f64::from(runs);
        println!("true lead {elo}: error rate {rate}");
        // The tolerance is two standard errors of the simulation's own sampling noise.
        assert!(rate <= 0.05 + 2.0 * (0.05 * 0.95 / f64::from(runs)).sqrt(), "{rate}");
    }
}

#[test]
fn the_sequential_test_errs_no_more_than_5_times_in_100() {
    assert_errs_no_more_than_5_times_in_100(60);
}

#[test]
#[ignore = "slow: it simulates 4,000 matches"]
fn the_sequential_test_keeps_its_error_rate_over_many_matches() {
    assert_errs_no_more_than_5_times_in_100(2000);
}

#[test]
fn ratings_recover_the_strengths_behind_exact_results() {
    let truth = [700.0, 50.0, -150.0, -600.0];
    let row = |own: f64| truth.iter().map(|other| 100.0 * score_of(own - other)).collect();
    let ratings = Ratings::fit(&truth.map(row));
    for (bot, elo) in truth.into_iter().enumerate() {
        assert_near(ratings.without_prior.of(bot).unwrap().value, elo, 1e-6);
        assert_near(ratings.with_prior.of(bot).unwrap().value, elo, 0.02 * elo.abs() + 3.0);
    }
}

#[test]
fn a_ratings_interval_covers_the_truth_93_to_97_times_in_100() {
    let (mut stream, truth) = (Stream::new(Seed::default()), [150.0, 20.0, -50.0, -120.0]);
    let covers = |run: usize| {
        let mut points = vec![vec![0.0; 4]; 4];
        for (i, j) in (0..4).flat_map(|i| (0..i).map(move |j| (i, j))) {
            points[i][j] = (0..60)
                .map(|_| game(&mut stream, score_of(truth[i] - truth[j])) as f64 / 2.0)
                .sum();
            points[j][i] = 60.0 - points[i][j];
        }
        let ratings = Ratings::fit(&points);
        [ratings.with_prior.of(run % 4), ratings.without_prior.of(run % 4)].map(|rating| {
            let [low, high] = rating.unwrap().interval();
            (low..high).contains(&truth[run % 4])
        })
    };
    let runs: Vec<_> = (0..4000).map(covers).collect();
    for fit in 0..2 {
        assert_near(runs.iter().filter(|it| it[fit]).count() as f64 / 4000.0, 0.95, 0.02);
    }
}

#[test]
fn a_bot_that_won_every_game_has_a_rating_but_no_elo_and_the_rest_average_zero() {
    let ratings = Ratings::fit(&[vec![0.0, 4.0, 4.0], vec![0.0, 0.0, 3.0], vec![0.0, 1.0, 0.0]]);
    assert_eq!(ratings.without_prior.of(0), None);
    assert_near(ratings.without_prior.of(1).unwrap().value, 200.0 * 3_f64.log10(), 1e-6);
    assert_near(ratings.without_prior.of(2).unwrap().value, -200.0 * 3_f64.log10(), 1e-6);
    let values = [0, 1, 2].map(|bot| ratings.with_prior.of(bot).unwrap().value);
    assert!(values.is_sorted_by(|a, b| a > b) && values[0] < 1000.0, "{values:?}");
    assert_near(values.iter().sum(), 0.0, 1e-6);
}

#[test]
fn beside_known_ratings_more_bots_than_a_block_find_their_own() {
    let truth: Vec<_> = (0..520).map(|bot| f64::from(bot % 13) * 50.0).collect();
    let known: Vec<_> = (0..520).map(|bot| (bot < 13).then_some(truth[bot])).collect();
    let meetings = (13..520).flat_map(|bot| [[bot, bot % 7], [bot, bot - 1]]);
    let scores = meetings.flat_map(|[a, b]| [(a, b), (b, a)]).map(|(bot, opponent)| {
        let points = 1000.0 * score_of(truth[bot] - truth[opponent]);
        HeadToHead { bot, opponent, points, games: 1000.0 }
    });
    for (rating, truth) in anchored(&known, &scores.collect::<Vec<_>>()).iter().zip(&truth) {
        assert_near(rating.value, *truth, 1.0);
    }
}
