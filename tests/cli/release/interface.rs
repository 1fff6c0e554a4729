//! Tests that the first release's flags, JSON keys, CSV columns, HTTP routes and compiled plugins
//! still work.

use std::collections::BTreeSet;

use serde_json::Value;

use super::cases;
use crate::arena::{Run, json_lines, lacks};
use crate::server::Server;

/// Lists the key path and the type of everything inside a JSON value, such as
/// `.standings[].name:text`.
fn keys(value: &Value, path: &str) -> BTreeSet<String> {
    let typed = |kind| BTreeSet::from([format!("{path}:{kind}")]);
    match value {
        Value::Null => BTreeSet::new(),
        Value::Bool(_) => typed("flag"),
        Value::Number(_) => typed("number"),
        Value::String(_) => typed("text"),
        Value::Array(items) => {
            let within = items.iter().flat_map(|item| keys(item, &format!("{path}[]")));
            within.chain(typed("list")).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| keys(field, &format!("{path}.{key}"))).collect()
        }
    }
}

#[track_caller]
fn assert_has_keys(answer: &Value, case: &Value) {
    let found = keys(answer, "");
    for key in case["keys"].as_array().unwrap() {
        assert!(found.contains(key.as_str().unwrap()), "no {key} in {answer}");
    }
}

#[test]
fn every_command_keeps_its_flags() {
    let arena = cases();
    for line in arena.read("flags.txt").lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = arena.run(&format!("{command} --help")).succeeds().stdout;
        let offered: Vec<_> = help.lines().map(|line| line.get(6..).unwrap_or_default()).collect();
        for flag in flags.split(' ') {
            // In `flags.txt`, a flag that takes a value ends in `=`, such as `--seed=`.
            let start =
                if flag.ends_with('=') { flag.replace('=', " <") } else { format!("{flag}  ") };
            let is_it = |line: &&str| format!("{line}  ").starts_with(&start);
            assert!(offered.iter().any(is_it), "`{command}` has lost {flag}");
        }
    }
}

#[test]
fn every_command_keeps_its_json_keys() {
    let arena = cases();
    for case in json_lines(&arena.read("json.jsonl")) {
        assert_has_keys(&arena.json(case["command"].as_str().unwrap()), &case);
    }
}

#[test]
fn every_csv_keeps_its_columns_in_their_places() {
    let arena = cases();
    for (command, columns) in [
        (
            "grade club/bots/t34.js --games 1",
            "student,file,status,wins,draws,losses,games,discs,quality,long_run,seconds,sha256,note",
        ),
        (
            "report records/match.jsonl",
            "name,games,wins,draws,losses,points,pieces,forfeits,elo,elo_low,elo_high,discs,illegal,\
             black_games,black_points,white_games,white_points",
        ),
    ] {
        arena.run(&format!("{command} --csv out.csv")).succeeds();
        assert!(arena.read("out.csv").starts_with(columns), "{command}");
    }
}

#[test]
fn every_route_takes_and_gives_what_it_did() {
    let (arena, server) = (cases(), Server::start());
    for case in json_lines(&arena.read("routes.jsonl")) {
        let [method, route, body] =
            ["method", "route", "body"].map(|key| case[key].as_str().unwrap());
        assert_has_keys(&server.ask(method, &format!("api/{route}"), body).json(), &case);
    }
    let record = server.ask("GET", "api/tournaments/1/record", "");
    assert_eq!(record.body, arena.read("records/illegal.jsonl"));
}

#[test]
fn a_plugin_built_with_the_first_header_plays() {
    if lacks("cc") {
        return;
    }
    let arena = cases();
    Run::of(arena.program("cc").args(["-shared", "-fPIC", "-oplugin.so", "plugin.c"])).succeeds();
    for flags in ["--game 6x6", "--game 8x8 --in-process", "--game hex --openings random:3"] {
        let games = |bot| arena.games(&format!("match {bot} house {flags}"));
        assert_eq!(games("plugin.so:weight=2.5,motto=onwards"), games("random"));
    }
    arena.run("match plugin.so:level=8").exits(2).warns("open got the wrong arguments");
    arena.run("match plugin.so:level=10").exits(2).warns("from 1 to 9");
    arena.run("list plugin.so").prints("Plays like random.").prints("weight=0.5");
}
