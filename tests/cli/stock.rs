//! Tests that the stock bots play as their descriptions say, and are as strong as expected.

use std::collections::{BTreeMap, BTreeSet};

use reversi::rules::Position;
use reversi::{Bot, Settings, play_reversi};

use crate::arena::{Arena, json_lines};

/// Asks a bot for its move under each of `seeds` seeds, and returns each move's share of the
/// answers.
fn frequencies(bot: &str, position: &str, seeds: u32) -> BTreeMap<&'static str, f64> {
    let (bot, position): (_, Position) = (Bot::named(bot).unwrap(), position.parse().unwrap());
    let (mut settings, mut seen) = (Settings::default(), BTreeMap::new());
    for seed in 0..seeds {
        settings.seed = seed.into();
        let chosen = bot.choose(&position, &settings).unwrap();
        *seen.entry(position.game().name_of(chosen)).or_default() += 1.0 / f64::from(seeds);
    }
    seen
}

#[test]
fn house_plays_exactly_the_moves_that_the_referee_allows() {
    for case in json_lines(include_str!("../cases/house.jsonl")) {
        let allowed: BTreeSet<_> =
            case["allowed"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let played = frequencies("house", case["position"].as_str().unwrap(), 100);
        assert_eq!(played.into_keys().collect::<BTreeSet<_>>(), allowed, "{case}");
    }
}

#[test]
fn the_random_players_and_house_draw_with_the_specified_probabilities() {
    // In this position Black has three moves. Their cell ranks and numbers of flipped discs are: a3
    // (6, 3), c1 (6, 1) and b5 (1, 1).
    let position = "---OX- ------ -OOOX- ------ --OX-- ------ X";
    // In this position a3 and a4 each flip two discs, and c1 flips one.
    let tied = "---OX- ------ -OOX-- -OOX-- ------ ------ X";
    for (bot, position, expected) in [
        ("random", position, vec![("a3", 1.0 / 3.0), ("b5", 1.0 / 3.0), ("c1", 1.0 / 3.0)]),
        ("greedy-random", position, vec![("a3", 0.6), ("b5", 0.2), ("c1", 0.2)]),
        ("position-random", position, vec![("a3", 0.75), ("c1", 0.25)]),
        ("house", tied, vec![("a3", 0.5), ("a4", 0.5)]),
    ] {
        let seen = frequencies(bot, position, 10_000);
        assert_eq!(seen.len(), expected.len(), "{bot}: {seen:?}");
        for (cell, probability) in expected {
            // The tolerance is four standard errors of the measured share.
            assert!((seen[cell] - probability).abs() < 0.02, "{bot}: {seen:?}");
        }
    }
}

#[test]
fn stable_passes_the_courses_test_for_a_hundred_seeds() {
    let stable = Bot::named("stable").unwrap();
    for seed in 1..=100 {
        assert!(play_reversi(&stable, 6, seed).unwrap().passed, "seed {seed}");
    }
}

#[test]
fn the_searching_players_take_their_share_of_the_points() {
    for (pairing, least) in [
        ("stable house", 90.0),
        ("stable random --game hex", 95.0),
        ("stable greedy-random --game hex", 95.0),
        ("stable position-random --game hex", 95.0),
        ("mystery position-random --game hex", 55.0),
    ] {
        let result = Arena::new().json(&format!("match {pairing} --games 2000"));
        assert!(result["quality"].as_f64().unwrap() >= least, "{result}");
    }
}

#[test]
fn on_hex_a_searching_player_passes_back_only_when_it_leads() {
    let board = "--------------X------OX------XXO-----XXXO--------------------";
    for bot in ["stable", "mystery"] {
        let reply = |side| {
            Arena::new().json(&format!("move {bot} --position '{board} {side}' --after-pass"))
        };
        assert_eq!(reply("X")["move"], "pass");
        assert_ne!(reply("O")["move"], "pass");
    }
}
