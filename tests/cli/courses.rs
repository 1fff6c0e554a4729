//! Tests the files that students hand in: Python for the 6x6 course, and JavaScript for the hex
//! course.

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, lacks};
use crate::server::Server;

fn share(arena: &Arena, arguments: &str) -> f64 {
    let result = arena.json(&format!("match {arguments}"));
    assert_eq!((&result["forfeits"], &result["illegal"]), (&json!([0, 0]), &json!([0, 0])));
    result["points"].as_f64().unwrap() / result["games"].as_f64().unwrap()
}

#[test]
fn the_strong_python_file_beats_house() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.run("new mine.py --strong").succeeds();
    assert!(share(&arena, "mine.py house --games 4 --seed 2") >= 0.93);
}

#[test]
fn the_strong_javascript_file_keeps_to_its_teams_prefix_and_beats_mystery() {
    let arena = Arena::new();
    arena.run("new t7.js --strong").succeeds();
    assert!(!arena.read("t7.js").contains("t34"));
    let checked = &arena.json("check t7.js")["games"][0];
    assert_eq!((&checked["faults"], &checked["warnings"]), (&json!([]), &json!([])));
    assert!(share(&arena, "t7.js mystery --games 4") >= 0.85);
}

#[test]
#[ignore = "slow: it plays 160 games with searching scripts"]
fn the_strong_files_keep_their_strength_over_many_games() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.run("new mine.py --strong").succeeds();
    assert!(share(&arena, "mine.py house --games 100") >= 0.93);
    arena.run("new t7.js --strong").succeeds();
    assert!(share(&arena, "t7.js mystery --games 60") >= 0.85);
}

#[test]
fn only_the_courses_languages_have_a_strong_file() {
    let arena = Arena::new();
    arena.run("new mine.c --strong").exits(2).warns("leave it out for a C bot");
    assert!(!arena.path("mine.c").exists());
}

#[test]
fn check_warns_of_globals_that_would_clash_in_the_courses_page() {
    let arena = Arena::new();
    let player = "function YourPlayer(side) { this.nextMove = (board) => \
                  board.findIndex((_, cell) => t97alldirect(cell, board, side) > 0); }";
    for (globals, warning) in [
        ("var depth = 3;", "need the prefix t34, or files may clash: depth"),
        ("const t3x = 1, t345 = 2;", "may clash: t3x, t345"),
        ("var t97value = [];", "overwrites the course's globals: t97value"),
    ] {
        arena.write("t34.js", format!("{globals} {player}"));
        let warnings = arena.json("check t34.js")["games"][0]["warnings"].to_string();
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn the_editors_test_gives_the_verdict_of_grade() {
    let server = Server::start();
    server.add("first.js", FIRST_JS);
    let tested = server.post("api/test", &json!({ "bot": "first.js" }));
    let graded = server.arena.write("first.js", FIRST_JS).run("grade first.js --json").json();
    for key in ["games", "wins", "discs"] {
        let counts =
            tested["matches"].as_array().unwrap().iter().map(|it| it[key].as_i64().unwrap());
        assert_eq!(counts.sum::<i64>(), graded["students"][0][key]);
    }

    server.ask("DELETE", "api/bots/first.js", "").json();
    server.ask("POST", "api/test", r#"{"bot": "first.js"}"#).refuses(400, "first.js");
    server.ask("POST", "api/test", r#"{"bot": "house"}"#).refuses(400, "no course has a test");
}
