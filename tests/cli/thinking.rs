//! Tests that plugins built for an older or newer ABI still play. Also tests the optional
//! `thinking` ability, by which a bot reports its score, depth and node count.

use serde_json::json;

use crate::arena::{Arena, HEX_START, START, lacks};

const NEWER: &str = include_str!("../bots/newer.c");
/// A 6x6 endgame in which Black's best move, f4, wins by 4 discs.
const ENDING: &str = "OOOO-OOOXXXXOOOXXOOOXXO-OOXOXX-OOX-X X";

#[test]
fn a_newer_plugin_plays_and_is_asked_for_an_ability_by_name() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("newer.c", NEWER);
    for flags in ["", "--in-process"] {
        let command = format!("move newer.c --position '{START}' {flags}");
        let expected = json!({ "move": "c2", "margin": -2.5, "depth": 7, "nodes": null });
        assert_eq!(arena.json(&command), expected);
        let run = arena.run(&command).succeeds();
        assert_eq!(
            [&*run.stdout, &*run.stderr],
            ["c2\n", "the bot reported: margin -2.5, depth 7\n"]
        );
    }
}

#[test]
fn nothing_is_read_beyond_the_end_of_an_older_table() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    let older = NEWER.replace(".size = sizeof plugin", ".size = offsetof(reversi_plugin, ability)");
    let answer = arena.write("older.c", older).json(&format!("move older.c --position '{START}'"));
    assert_eq!(answer, json!({ "move": "c2", "margin": null, "depth": null, "nodes": null }));
}

#[test]
fn champion_and_stable_tell_the_true_margin_of_an_ending() {
    for bot in ["champion", "stable:depth=8"] {
        let answer = Arena::new().json(&format!("move {bot} --position '{ENDING}'"));
        assert_eq!([&answer["move"], &answer["margin"]], [&json!("f4"), &json!(4.0)], "{bot}");
        assert!(answer["depth"].as_u64() >= Some(4), "{answer}");
        assert!(answer["nodes"].as_u64() > Some(0), "{answer}");
    }
}

#[test]
fn champion_tells_only_of_the_search_that_chose_its_move() {
    let arena = Arena::new();
    let answer = arena.json("move champion:level=1 --moves f5d6c3");
    assert_eq!(answer["depth"], 1);
    assert!(answer["nodes"].as_u64() < Some(100) && answer["margin"].is_f64(), "{answer}");
    let from_book = arena.json("move champion --moves c2");
    assert_eq!([&from_book["depth"], &from_book["nodes"]], [&json!(null); 2]);
    assert!(from_book["margin"].as_f64() > Some(0.0), "{from_book}");
}

#[test]
fn a_shown_game_has_the_thinking_and_the_moves_of_an_unshown_one() {
    let arena = Arena::new();
    let shown = arena.run("match stable:depth=3 random --show 0").prints("depth 3, ").stdout;
    let shown: Vec<_> = shown.lines().filter(|line| line.contains(" plays ")).collect();
    let games = arena.games("match stable:depth=3 random --games 2");
    let moves = games[0]["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let placements: Vec<_> = moves.filter(|&name| name != "pass").collect();
    assert_eq!(shown.len(), placements.len());
    for (line, name) in shown.iter().zip(placements) {
        assert!(line.contains(&format!("plays {name}")), "{line}");
        assert_eq!(line.contains("node"), line.contains("Black"), "{line}");
    }
}

#[test]
fn a_crash_while_telling_is_a_crash_in_the_move() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("shy.c", NEWER.replace("thinking->margin = -2.5", "abort()"));
    assert_eq!(arena.json("match shy.c --games 2")["forfeits"], json!([2, 0]));
}

#[test]
fn scripts_and_programs_report_and_results_give_the_means() {
    let arena = Arena::new();
    // Each bot reports a depth of 2 and then of 5, and nodes only with the first of those moves.
    let python = "REPORTS = [dict(), dict(depth=5, nodes=float('inf')), dict(margin=-1, depth=2, nodes=70)]\n\
                  def move(board, me):\n    if REPORTS: report_thinking(**REPORTS.pop())\n    \
                  return legal_moves(board, me)[0]";
    let javascript = "const reports = [{ depth: 5 }, { margin: -1, depth: 2, nodes: 70 }];\n\
                      function t34move(board, side) {\n\
                      if (reports.length) report_thinking(reports.pop()); return t99move(board, side) }";
    let shell = "#!/bin/sh\nread -r terms; echo ready; set -- 'margin -1 depth 2 nodes 70' 'depth 5'\n\
                 while read -r cells side move more; do echo \"$move $1\"; [ $# = 0 ] || shift; done";
    arena.write("mine.py", python).write("mine.js", javascript).write_program("bot.sh", shell);
    let program = "program:command=./bot.sh";
    for (bot, position) in [("mine.py", START), ("mine.js", HEX_START), (program, START)] {
        let run = arena.run(&format!("move {bot} --position '{position}'")).succeeds();
        assert_eq!(run.stderr, "the bot reported: margin -1.0, depth 2, 70 nodes\n", "{bot}");

        let command = format!("match {bot} random --games 2 --out r.jsonl --force");
        let expected = json!([{ "depth": 3.5, "nodes": 70.0 }, null]);
        assert_eq!(arena.json(&command)["search"], expected, "{bot}");
        let printed = arena.run(&command).prints("mean depth  mean nodes").prints(" 3.5 ").stdout;
        arena.run("report r.jsonl --csv r.csv").prints(&printed);
        assert!(arena.read("r.csv").contains("mean_depth,mean_nodes"));
    }
    assert_eq!(arena.json("match house random").get("search"), None);
}
