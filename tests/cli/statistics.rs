//! Tests the statistics in reports: Elo, confidence intervals, ratings and the sequential test.

use serde_json::Value;

use crate::arena::{Arena, FIRST_C, lacks};

#[test]
fn elo_comes_from_the_complete_pairs() {
    let arena = Arena::new();
    let result = arena.json("match house position-random --games 201 --out r.jsonl");
    let games = arena.record("r.jsonl");
    let point = |game: &Value, colour: &str| {
        if game["winner"].is_null() { 0.5 } else { f64::from(game["winner"] == colour) }
    };
    let scores: Vec<_> = games
        .chunks_exact(2)
        .map(|pair| f64::midpoint(point(&pair[0], "black"), point(&pair[1], "white")))
        .collect();
    let mean = scores.iter().sum::<f64>() / 100.0;
    let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / 100.0;
    for (key, score) in
        [("elo", mean), ("elo_low", mean - 1.96 * error), ("elo_high", mean + 1.96 * error)]
    {
        assert!(
            (result[key].as_f64().unwrap() + 400.0 * (1.0 / score - 1.0).log10()).abs() < 0.01,
            "{key}"
        );
    }
    arena.run("report r.jsonl").prints("are enough to tell that house is stronger.");
}

#[test]
fn a_figure_that_does_not_exist_is_null_and_the_words_say_why() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("first.c", FIRST_C);
    for (arguments, words) in [
        ("stable:depth=4 random --games 20", "too one-sided to measure the difference in rating"),
        ("house random --games 1", "1 game is too few to tell"),
        ("first.c first.c --games 2", "2 games are too few to tell"),
    ] {
        let result = arena.json(&format!("match {arguments}"));
        assert_eq!([&result["elo_low"], &result["elo_high"], &result["los"]], [&Value::Null; 3]);
        let text = arena.run(&format!("match {arguments}")).prints(words).stdout;
        assert!(!text.contains("NaN") && !text.contains("inf"));
    }
}

#[test]
fn a_bot_that_forfeits_is_told_to_fix_that_and_not_to_play_more_games() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move() { throw Error('not yet'); }");
    let run = arena.run("match t1.js random --games 20").prints("t1.js forfeited 20 of 20 games");
    assert!(!run.stdout.contains("stronger"), "{}", run.stdout);
}

#[test]
fn repeated_games_establish_nothing_until_openings_vary_them() {
    if lacks("cc") {
        return;
    }
    let (arena, pairing) = (Arena::new(), "stable:depth=3 first.c --games 200");
    arena.write("first.c", FIRST_C);
    let result = arena.json(&format!("match {pairing}"));
    assert!(
        result["distinct"].as_u64().unwrap() < 100 && result["established"] == false,
        "{result}"
    );
    arena
        .run(&format!("match {pairing}"))
        .prints("different in 200), so they cannot tell which bot is stronger")
        .prints("--openings");
    arena
        .run(&format!("tournament {pairing}"))
        .prints("cannot tell which is stronger")
        .prints("--openings");
    let sequential = &arena.json("match first.c first.c --sprt 0,20")["sprt"];
    assert!(sequential["llr"].as_f64().unwrap() < -2.9 && sequential["verdict"].is_null());
    assert_eq!(arena.json(&format!("match {pairing} --openings random:6"))["established"], true);
}

#[test]
fn distinct_looks_at_the_first_thousand_games() {
    assert_eq!(Arena::new().json("match random random --games 1500")["distinct"], 1000);
}

#[test]
fn ratings_average_zero_and_lie_within_their_intervals() {
    let results = Arena::new().json("tournament house random position-random mystery --games 100");
    let figures = |key: &str| -> Vec<f64> {
        results["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[key].as_f64().unwrap())
            .collect()
    };
    let (elo, low, high) = (figures("elo"), figures("elo_low"), figures("elo_high"));
    assert!(elo.iter().sum::<f64>().abs() < 1e-6 && elo.is_sorted_by(|a, b| a > b));
    assert!((0..4).all(|bot| low[bot] < elo[bot] && elo[bot] < high[bot]));
}

#[test]
fn the_sequential_test_stops_at_the_same_game_for_any_jobs_and_after_a_resume() {
    let arena = Arena::new();
    for (pairing, verdict) in
        [("position-random random --sprt 0,20", "H1"), ("random random --sprt 0,30", "H0")]
    {
        let games = arena.games(&format!("match {pairing} --jobs 1"));
        assert_eq!(arena.games(&format!("match {pairing} --jobs 7")), games);
        let report = &arena.json("report games.jsonl");
        assert_eq!([&report["pairings"][0]["games"], &report["missing"]], [games.len(), 0]);
        assert_eq!(report["pairings"][0]["sprt"]["verdict"], verdict);

        let whole = arena.read("games.jsonl");
        arena.write("cut.jsonl", &whole[..whole.len() / 2]);
        for _ in 0..2 {
            arena
                .run(&format!("match {pairing} --out cut.jsonl --resume"))
                .succeeds()
                .prints(&format!("{verdict} accepted"));
            assert_eq!(arena.read("cut.jsonl"), whole);
        }
        let capped = arena.json(&format!("match {pairing} --games {}", games.len() - 2));
        assert_eq!(capped["sprt"]["verdict"], Value::Null);
    }
}

#[test]
fn the_sequential_test_claims_only_what_it_has_ruled_out() {
    for (arguments, claim) in [
        (
            "random house --sprt 0,20",
            "H0 accepted: random is not 20 Elo stronger, and may be weaker.",
        ),
        ("random house --sprt -20,0", "H0 accepted: random is weaker by more than 0 Elo."),
        ("house random --sprt 5,30", "H1 accepted: house is stronger by more than 5 Elo."),
        ("house random --sprt -20,0", "H1 accepted: house is not 20 Elo weaker."),
    ] {
        Arena::new().run(&format!("match {arguments}")).prints(claim);
    }
}

#[test]
fn a_sweep_has_a_finite_rating_and_walkovers_lift_none() {
    let arena = Arena::new();
    let field = "tournament stable:depth=5 random house --games 4";
    let alone = arena.json(field)["standings"].clone();
    let best = |key: &str| alone[0][key].as_f64();
    assert_eq!((best("points"), best("elo")), (Some(8.0), None));
    assert!(best("rating_low") < best("rating") && best("rating") < best("rating_high"));

    let with_broken = arena.write("bad.so", "no").json(&format!("{field} bad.so"));
    for (place, it) in with_broken["standings"].as_array().unwrap().iter().enumerate() {
        assert_eq!(it["rating"], alone[place]["rating"]);
        assert_eq!(it["walkovers"], if place < 3 { 4 } else { 0 });
    }
    arena
        .run(&format!("{field} bad.so"))
        .prints("walkovers  rating")
        .prints("does not count for ratings");
}
