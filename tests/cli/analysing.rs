//! Tests the command `analyse`, and the route `api/study` that the web page's Study view calls.

use std::fs;

use serde_json::{Value, json};

use crate::arena::{Arena, HEX_START, public_data};
use crate::server::Server;

const ENDGAME: &str = "OOOO-OOOXXXXOOOXXOOOXXO-OOXOXX-OOX-X X";

/// Asks `api/study` about one position repeatedly, as the web page does, and returns every answer.
/// Stops when the analysis is done or when `is_enough` accepts an answer.
fn study(server: &Server, mut request: Value, is_enough: fn(&Value) -> bool) -> Vec<Value> {
    let mut answers = vec![server.post("api/study", &request)];
    while let Some(last) = answers.last().filter(|it| it["done"] == false && !is_enough(it)) {
        request["known"] = last["positions"].clone();
        answers.push(server.post("api/study", &request));
    }
    answers
}

#[test]
fn each_move_is_set_beside_the_best() {
    let arena = Arena::new();
    arena.write("g.pgn", format!("[Black \"Ann\"]\n[FEN \"{ENDGAME}\"]\n1. e6"));
    let game = &arena.json("analyse g.pgn")["games"][0];
    assert_eq!((&game["black"], &game["white"]), (&json!("Ann"), &json!(null)));
    let expected = json!({ "side": "black", "move": "e6", "best": "f4", "loss": 8, "exact": true, "mark": "mistake", "imposed": false });
    assert_eq!(game["moves"], json!([expected]));
    arena
        .run("analyse g.pgn")
        .prints("move 1, e6, gives away 8 discs, and turns a win into a loss: f4 was best");
    arena.run("analyse g.pgn --player An").exits(2).warns("Ann");
}

#[test]
fn a_players_habits_are_those_that_review_finds() {
    let (arena, bots) = (Arena::new(), "random stable --games 6");
    arena.run(&format!("match {bots} --out r")).succeeds();
    let analysis = arena.json("analyse r --player RANDOM --nodes 2000");
    assert_eq!(analysis["player"]["habits"], arena.json(&format!("review {bots}"))["habits"]);
    assert_eq!(analysis, arena.json("analyse r --player RANDOM --nodes 2000 --jobs 1"));
}

#[test]
fn an_imposed_opening_counts_against_nobody() {
    let arena = Arena::new();
    // In this opening, White's move b2 gives away the corner a1 and loses the game.
    arena.write("o.txt", "b3b2c2b4a1c1");
    arena.run("match champion stable --games 1 --openings o.txt --out r").succeeds();
    arena.write("r.pgn", arena.run("replay r --pgn").stdout);
    arena.write("r.txt", arena.run("replay r --transcript").stdout);
    let opening_loss = |moves: &Value| -> i64 {
        moves.as_array().unwrap()[..6].iter().map(|it| it["loss"].as_i64().unwrap()).sum()
    };
    let analysis = |file| arena.json(&format!("analyse {file} --nodes 2000"))["games"][0].take();
    assert!(opening_loss(&analysis("r.txt")["moves"]) > 10);
    for game in ["r", "r.pgn"].map(analysis) {
        assert_eq!((opening_loss(&game["moves"]), &game["decided"]), (0, &json!(null)));
        assert_eq!([&game["moves"][5]["imposed"], &game["moves"][6]["imposed"]], [true, false]);
    }
    arena.run("analyse r --nodes 2000").prints("The opening up to move 6, c1 was set in advance");

    let moves = ["b3", "b2", "c2", "b4", "a1", "c1", "b1"];
    let request = json!({ "game": "6x6", "moves": moves, "opening": 6 });
    assert_eq!(opening_loss(&Server::start().post("api/study", &request)["comments"]), 0);
}

#[test]
fn on_hex_estimates_are_on_the_scale_of_exact_scores() {
    let server = Server::start();
    // In this start position, Black has 4 discs and White has 6.
    let start = HEX_START.replacen("XOXO", "OOXO", 1);
    let answer = server.post("api/study", &json!({ "game": "hex", "start": start }));
    let values = answer["positions"][0]["values"].as_array().unwrap();
    let pass = values.iter().find(|it| it["move"] == "pass").unwrap()["discs"].as_i64().unwrap();
    assert!((-30..=-2).contains(&pass), "{pass}");
}

#[test]
fn no_mark_or_sentence_disagrees_with_the_values() {
    let Some(path) = public_data("wthor-2024.txt") else { return };
    let (server, mut marks) = (Server::start(), 0);
    for text in fs::read_to_string(path).unwrap().lines().skip(20).take(30) {
        let line = server.post("api/parse", &json!({ "game": "8x8", "text": text }));
        let request = json!({ "game": "8x8", "moves": line["moves"], "at": 43 });
        for answer in study(&server, request, |it| it["positions"][43]["nodes"] != 200_000) {
            for comment in answer["comments"].as_array().unwrap() {
                let values =
                    answer["positions"][comment["at"].as_u64().unwrap() as usize]["values"]
                        .as_array()
                        .unwrap();
                let value =
                    |key: &str| values.iter().find(|it| it["move"] == comment[key]).unwrap();
                let [played, best] =
                    ["move", "best"].map(|key| value(key)["discs"].as_i64().unwrap());
                assert_eq!(values.iter().filter_map(|it| it["discs"].as_i64()).max(), Some(best));
                assert_eq!(comment["loss"], best - played);
                let is_proven = value("move")["exact"] == true && value("best")["exact"] == true;
                if is_proven && best.signum() != played.signum() {
                    assert_ne!(comment["mark"], json!(null), "{text}");
                }
                if let Some(remark) = comment["remark"].as_str() {
                    marks += 1;
                    assert!(remark.contains(&format!(" {} disc", best - played)), "{remark}");
                    assert_eq!(
                        remark.contains("about"),
                        values.iter().any(|it| it["exact"] == false)
                    );
                }
            }
        }
    }
    assert!(marks > 50);
}

#[test]
fn left_alone_study_makes_every_move_exact() {
    let Some(path) = public_data("fforum-20-39.obf") else { return };
    let server = Server::start();
    for problem in fs::read_to_string(path).unwrap().lines().take(15) {
        let (start, scores) = problem.split_once(';').unwrap();
        let answers = study(&server, json!({ "game": "8x8", "start": start }), |_| false);
        let position = &answers.last().unwrap()["positions"][0];
        let values = position["values"].as_array().unwrap();
        assert!(values.iter().all(|it| it["exact"] == true), "{problem}");
        let best = scores.split([':', ';']).nth(1).unwrap();
        assert_eq!(values[0]["discs"], best.parse::<i32>().unwrap(), "{problem}");
        let played = server
            .post("api/line", &json!({ "game": "8x8", "start": start, "moves": position["line"] }));
        assert_eq!(played["positions"].as_array().unwrap().last().unwrap()["over"], true);
    }
}
