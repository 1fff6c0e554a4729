//! Tests the routes behind the page's editor, and the same findings on the command line.

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_JS, lacks};
use crate::server::Server;

/// A bot that plays at random, and prints how often it has been asked in this game.
const COUNTER: &str =
    "var t1calls = 0;\nfunction t1move(b, s) { console.log(++t1calls); return t99move(b, s); }";

fn with(mut request: Value, more: &Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

#[test]
fn unchanged_code_answers_each_position_as_it_did_in_the_test() {
    let (server, script) = (Server::start(), json!({ "bot": "t1.js", "source": COUNTER }));
    let tested = server.post("api/test", &script);
    let last_turns = tested["games"][39]["turns"].as_array().unwrap();
    assert_eq!(tested["printed"], format!("{}\n", last_turns.len()));
    let game = &tested["games"][13];
    let (moves, turns) = (game["moves"].as_array().unwrap(), game["turns"].as_array().unwrap());
    assert!(turns.len() > 20);
    for (count, turn) in (1..).zip(turns).step_by(5) {
        let at = turn["at"].as_u64().unwrap() as usize;
        let line = json!({
            "game": "hex", "start": game["start"], "moves": moves[..at], "place": game["place"],
        });
        let answer = server.post("api/ask", &with(line, &script));
        assert_eq!(answer["move"], moves[at]);
        assert_eq!([&turn["printed"], &answer["printed"]], [&json!(format!("{count}\n")); 2]);
    }
}

#[test]
fn a_request_with_source_code_leaves_the_listed_bot_alone() {
    let server = Server::start();
    server.add("t1.js", FIRST_JS);
    let asked = json!({ "bot": "t1.js", "game": "hex" });
    let broken = server.post("api/ask", &with(json!({ "source": "\n(" }), &asked));
    assert_eq!(broken["marks"][0]["line"], 2);
    assert!(server.post("api/ask", &asked)["move"].is_string());
}

#[test]
fn an_unchecked_script_is_listed_although_it_does_not_load() {
    let server = Server::start();
    server.add("t1.js", FIRST_JS);
    server.ask("PUT", "api/bots/t1.js?unchecked=true", "\n(").json();
    let answer = server.post("api/move", &json!({ "bot": "t1.js", "game": "hex" }));
    assert!(answer["fault"].as_str().unwrap().contains("line 2"), "{answer}");
}

#[test]
fn a_version_is_exactly_level_with_itself_and_impossible_totals_are_refused() {
    let server = Server::start();
    let request = json!({ "bot": "t1.js", "source": FIRST_JS, "previous": FIRST_JS });
    let mut answer = server.post("api/long-run", &request);
    while answer["previous"].is_null() {
        answer = server.post("api/long-run", &with(json!({ "known": answer["totals"] }), &request));
    }
    assert_eq!(answer["totals"]["previous"], json!([0, 0, 4, 0, 0]));
    assert_eq!(answer["previous"]["is_stronger"], json!(null));

    let mut known = answer["totals"].take();
    known["course"]["wins"] = u64::MAX.into();
    let request = with(json!({ "known": known }), &request).to_string();
    server.ask("POST", "api/long-run", &request).refuses(400, "more games than a long run");
}

#[test]
fn a_rating_that_errors_have_lowered_says_so() {
    let source = "var t1calls = 0;\nfunction t1move(b, s) {\n\
                  if (!t1calls++ && b.filter(Boolean).length > 14) throw Error('late');\n\
                  return t99move(b, s); }";
    let answer = Server::start().post("api/long-run", &json!({ "bot": "t1.js", "source": source }));
    assert!(answer["caveat"].as_str().unwrap().contains("in 12 games"), "{answer}");
    assert_eq!(answer["marks"][0]["line"], 3);
}

#[test]
fn the_long_run_has_the_games_of_a_match_and_finds_a_rungs_own_rating() {
    let arena = Arena::new();
    let long_run = &arena.json("review mystery --game 6x6 --games 1 --rate")["long_run"];
    let matched = arena.json("match mystery house --game 6x6 --games 200");
    assert_eq!(
        long_run["share"]["share"].as_f64(),
        matched["points"].as_f64().map(|it| it / 200.0)
    );
    // The benchmark `rungs` has measured 484 for `mystery`.
    let [low, high] =
        ["rating_low", "rating_high"].map(|it| long_run["rating"][it].as_f64().unwrap());
    assert!(low < 484.0 && 484.0 < high && high - low < 100.0, "{long_run}");
}

#[test]
fn only_a_bot_that_does_not_look_ahead_has_oversights() {
    let oversights = |bot: &str| {
        let review = Arena::new().json(&format!("review {bot} --game 6x6 --games 6"));
        review["goals"]["goals"][1]["oversights"].as_array().unwrap().len()
    };
    assert!(oversights("greedy-random") > 5);
    assert_eq!(oversights("champion:nodes=20000"), 0);
}

#[test]
fn check_and_review_warn_of_a_choice_from_a_set_until_it_is_sorted() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    for (convert, is_warned) in [("list", true), ("sorted", false)] {
        let choice = format!("moves = set(legal_moves(board, me))\n    return {convert}(moves)[0]");
        arena.write("mine.py", format!("def move(board, me):\n    {choice}\n"));
        for command in ["check mine.py", "review mine.py --games 1"] {
            let printed = arena.run(command).succeeds().stdout;
            let warning = "warning: mine.py, line 3: the bot chooses from a set";
            assert_eq!(printed.contains(warning), is_warned, "{printed}");
        }
    }
}
