//! Tests that the first release's records and manifests still work, and that each seed still gives
//! the same games. Grades and appeals depend on both.

use serde_json::json;
use sha2::{Digest, Sha256};

use super::{cases, includes};
use crate::arena::json_lines;

#[test]
fn every_stored_record_gives_the_report_that_it_gave() {
    let arena = cases();
    for case in json_lines(&arena.read("reports.jsonl")) {
        let record = format!("records/{}", case["record"].as_str().unwrap());
        let report = arena.json(&format!("report {record}"));
        assert!(includes(&report, &case["report"]), "{record}: {report}");

        let last = &arena.record(&record).pop().unwrap()["number"];
        arena.run(&format!("replay {record} {last}")).succeeds().prints("transcript: ");
    }
}

#[test]
fn a_new_record_has_the_keys_and_values_of_a_stored_one() {
    let arena = cases();
    arena.run("match stable house --games 5 --jobs 1 --out new.jsonl").succeeds();
    let mut stored = json_lines(&arena.read("records/match.jsonl"));
    stored[0].as_object_mut().unwrap().remove("version");
    stored[0]["bots"] = json!([{ "name": "stable" }, { "name": "house" }]);
    let new = json_lines(&arena.read("new.jsonl"));
    assert!(includes(&json!(new), &json!(stored)), "{new:?}");
    assert!(new[0]["version"].is_string() && new[0]["bots"][0]["sha256"].is_string());
}

#[test]
fn every_key_of_a_stored_manifest_has_its_effect() {
    let arena = cases();
    let run = arena.run("--manifest club/strategies.toml --out r.jsonl");
    run.succeeds().warns("hex only does not play 8x8");
    let header = json_lines(&arena.read("r.jsonl")).remove(0);
    let expected = json!({
        "game": "8x8", "games": 4, "seed": 7, "illegal": "pass", "move_time": 20.5, "memory": 500,
        "bots": [{ "name": "deep" }, { "name": "José's" }],
    });
    assert!(includes(&header, &expected), "{header}");
    assert_eq!(arena.record("r.jsonl")[2]["opening"], json!(["f5", "f6"]));
    assert_eq!(
        arena.games("match deep \"José's\" --manifest club/strategies.toml"),
        arena.games("match stable:depth=3 mcts:playouts=20")
    );
}

#[test]
fn a_seed_gives_the_games_that_it_gave() {
    let arena = cases();
    for line in arena.read("games.txt").lines() {
        let (expected, command) = line.split_once(' ').unwrap();
        let mut hasher = Sha256::new();
        for game in arena.games(command) {
            let moves: Vec<String> = serde_json::from_value(game["moves"].clone()).unwrap();
            hasher.update(format!("{} {}\n", game["start"].as_str().unwrap(), moves.join(" ")));
        }
        let start = u64::from_be_bytes(*hasher.finalize().first_chunk().unwrap());
        assert_eq!(format!("{start:016x}"), expected, "{command}");
    }
}

#[test]
fn a_grade_is_the_sum_of_those_matches() {
    let arena = cases();
    let row = &arena.json("grade club/bots/t34.js")["students"][0];
    let matches = ["random", "greedy-random", "position-random", "mystery"]
        .map(|opponent| arena.json(&format!("match club/bots/t34.js {opponent}")));
    for key in ["wins", "draws", "losses", "discs"] {
        assert_eq!(row[key], matches.iter().map(|it| it[key].as_i64().unwrap()).sum::<i64>());
    }
}
