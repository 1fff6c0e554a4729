//! Tests that a round robin is fair: no bot gains from its random numbers, its colours or its place
//! in the list.

use std::collections::BTreeMap;

use reversi::{Bot, Settings, Tournament};
use serde_json::Value;

use crate::arena::{Arena, command_after, json_lines, lacks};

/// Plays a round robin of twelve equal bots for each of `seeds` seeds. Asserts that about 5% of the
/// confidence intervals miss the true rating of 0, and that no place in the list is favoured.
fn assert_fair_to_twelve_equal_bots(seeds: u32) {
    let (bots, mut settings) = (vec![Bot::named("random").unwrap(); 12], Settings::default());
    let (mut misses, mut rank_sums) = (0, BTreeMap::<_, u32>::new());
    for seed in 1..=seeds {
        settings.seed = seed.into();
        let results = Tournament::round_robin(&bots, &settings).unwrap().play().unwrap();
        for (rank, it) in (1..).zip(results.standings) {
            misses += u32::from(it.elo_low.unwrap() > 0.0 || it.elo_high.unwrap() < 0.0);
            *rank_sums.entry(it.name).or_default() += rank;
        }
    }
    // The tolerances are for 200 seeds. Sampling noise grows by this factor with fewer seeds.
    let noise = (200.0 / f64::from(seeds)).sqrt();
    let missed_share = f64::from(misses) / f64::from(12 * seeds);
    assert!((missed_share - 0.05).abs() <= 0.02 * noise, "{missed_share}");
    // Over 200 seeds, a bot's mean rank should be 6.5, with a standard error of 0.24.
    let is_fair = |&sum: &u32| (f64::from(sum) / f64::from(seeds) - 6.5).abs() < 0.8 * noise;
    assert!(rank_sums.values().all(is_fair), "{rank_sums:?}");
}

#[test]
fn twelve_equal_bots_get_honest_intervals_whatever_their_order() {
    assert_fair_to_twelve_equal_bots(20);
}

#[test]
#[ignore = "slow: it plays 200 tournaments"]
fn twelve_equal_bots_are_treated_alike_over_many_seeds() {
    assert_fair_to_twelve_equal_bots(200);
}

/// Plays a tournament, and returns its games without their numbers. A game's number depends on
/// which other bots take part.
fn unnumbered(arena: &Arena, arguments: &str) -> Vec<Value> {
    arena.run(&format!("{arguments} --out r.jsonl --force")).succeeds();
    let mut games = arena.record("r.jsonl");
    for game in &mut games {
        game["number"].take();
    }
    games
}

#[test]
fn adding_a_bot_changes_no_other_pairing() {
    let arena = Arena::new();
    for (before, after) in [
        ("house random", "stable house mystery random"),
        ("house random stable --games 3", "house random stable mystery --games 3"),
    ] {
        let larger = unnumbered(&arena, &format!("tournament {after} --game hex"));
        for game in unnumbered(&arena, &format!("tournament {before} --game hex")) {
            assert!(larger.contains(&game), "{game}");
        }
    }
}

#[test]
fn colours_are_as_even_as_the_count_allows() {
    let results =
        Arena::new().json("tournament house stable random mystery greedy-random --games 1");
    for standing in results["standings"].as_array().unwrap() {
        let as_black = standing["as_black"].as_object().unwrap().values();
        assert_eq!(as_black.map(|count| count.as_u64().unwrap()).sum::<u64>(), 2, "{standing}");
    }
}

#[test]
fn the_first_games_of_a_run_are_spread_over_all_bots() {
    let arena = Arena::new();
    arena.run(&format!("tournament {} --jobs 1 --out r.jsonl", "random ".repeat(20))).succeeds();
    let mut counts = BTreeMap::<_, u32>::new();
    for game in &json_lines(&arena.read("r.jsonl"))[1..=60] {
        for colour in ["black", "white"] {
            *counts.entry((game[colour].to_string(), colour)).or_default() += 1;
        }
    }
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [3; 40]);
}

#[test]
fn the_printed_command_repeats_its_game_for_every_colour_and_pairing() {
    let arena = Arena::new();
    arena.write(
        "t1.js",
        "function t1move(b, s) { if (Math.random() < 0.3) throw 1; return t99move(b, s); }",
    );
    for field in ["t1.js t1.js random", "random house t1.js"] {
        let run =
            arena.run(&format!("tournament {field} --games 1 --out r.jsonl --force")).succeeds();
        let reports: Vec<_> = run.stderr.split("\n\n").filter(|it| !it.is_empty()).collect();
        assert!(!reports.is_empty());
        for report in reports {
            let number: usize = report[5..report.find(':').unwrap()].parse().unwrap();
            let game = arena.record("r.jsonl").remove(number);
            let moves: Vec<String> = serde_json::from_value(game["moves"].clone()).unwrap();
            let shown = arena.run(command_after("to see it again:", report)).succeeds();
            let shown = shown.prints(command_after("position:", report)).stdout;
            assert_eq!(
                shown.matches(") plays ").count(),
                moves.iter().filter(|it| *it != "pass").count()
            );
        }
    }
}

#[test]
fn a_run_that_began_on_the_first_schedule_is_resumed_on_it() {
    let (arena, command) = (Arena::new(), "tournament stable house random --games 3 --out r.jsonl");
    arena.run(command).succeeds();
    let header = arena.read("r.jsonl").lines().next().unwrap().replace("\"schedule\":2,", "");
    arena.write("r.jsonl", header + "\n").run(&format!("{command} --resume")).succeeds();
    let moves = |games: &[Value]| games.iter().map(|it| it["moves"].clone()).collect::<Vec<_>>();
    let as_match = arena.games("match stable random --games 3");
    assert_eq!(moves(&arena.record("r.jsonl")[3..6]), moves(&as_match));
}

#[test]
fn each_bot_of_a_large_field_is_loaded_once() {
    if lacks("python3") {
        return;
    }
    let (arena, mut command) =
        (Arena::new(), "tournament --games 1 --jobs 1 --no-sandbox".to_owned());
    for bot in 0..12 {
        let source = "open('loads', 'a').write('x')\ndef move(b, me): return legal_moves(b, me)[0]";
        arena.write(&format!("{bot}/bot.py"), source);
        command = format!("{command} {bot}/bot.py");
    }
    arena.run(&command).succeeds().prints("66 games");
    assert_eq!(arena.size("loads"), 12);
}
