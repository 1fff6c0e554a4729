//! Tests the two rules that a course may change: `--goal fewest` and `--illegal random`.

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_JS, bot, json_lines, lacks};

/// A C bot that plays its first legal cell, and runs the statement `at_move` before each move.
fn c_bot(at_move: &str) -> String {
    format!("#define AT_OPEN\n#define AT_MOVE {at_move}\n{}", include_str!("../bots/deed.c"))
}

/// A program that plays its first legal move. It runs the shell command `each_move` before that.
fn program(each_move: &str) -> String {
    format!(
        "#!/bin/sh\nread start; echo ready\n\
         while read cells side first rest; do {each_move}; echo $first; done\n"
    )
}

fn discs(game: &Value) -> [i64; 2] {
    [0, 1].map(|side| game["discs"][side].as_i64().unwrap())
}

#[test]
fn the_fewest_discs_win_and_mcts_plays_for_them() {
    let arena = Arena::new();
    let run = "match mcts:playouts=100 random --goal fewest --games 10 --out run.jsonl";
    let (result, games) = (arena.json(run), arena.record("run.jsonl"));
    let mut lead = 0;
    for (number, game) in games.iter().enumerate() {
        let [black, white] = discs(game);
        let winner = (black != white).then_some(if black < white { "black" } else { "white" });
        assert_eq!(game["winner"], json!(winner));
        lead += if number % 2 == 0 { white - black } else { black - white };
    }
    assert!(result["wins"].as_u64().unwrap() >= 8 && lead > 0, "{result}");
    assert_eq!(result["discs"], lead);
    arena.run("report run.jsonl").prints("on 6x6, fewest discs win").prints("discs ahead");

    let pgn = arena.run("replay run.jsonl 0 --pgn").prints("[Variant \"6x6 fewest\"]").stdout;
    let shown = arena.run("replay run.jsonl 0").prints("(fewest discs win): mcts").stdout;
    assert_eq!(arena.write("game.pgn", pgn).run("replay game.pgn").stdout, shown);
    let solve = "solve --position 'XO---- ------ ------ ------ ------ ------ X'";
    assert_eq!(arena.json(solve)["score"], 36);
    assert_eq!(arena.json(&format!("{solve} --goal fewest"))["score"], -36);
}

#[test]
fn a_record_keeps_its_goal_and_only_an_unusual_record_has_the_newer_format() {
    let arena = Arena::new();
    let run = "match random random --games 4";
    arena.run(&format!("{run} --out most.jsonl --shard 0/2")).succeeds();
    arena.run(&format!("{run} --out few.jsonl --shard 1/2 --goal fewest")).succeeds();
    let [most, few] = ["most.jsonl", "few.jsonl"].map(|it| json_lines(&arena.read(it)).remove(0));
    assert_eq!((&most["format"], most.get("goal")), (&json!(1), None));
    assert_eq!((&few["format"], &few["goal"]), (&json!(2), &json!("fewest")));
    for command in
        [&format!("{run} --out few.jsonl --shard 1/2 --resume"), "report most.jsonl few.jsonl"]
    {
        arena.run(command).exits(2).warns("its goal is \"fewest\", not \"most\"");
    }
}

#[test]
fn what_assumes_the_most_discs_is_refused_or_left_out() {
    let arena = Arena::new();
    arena.run("match random --goal fewest --games 1 --out run.jsonl").prints("against mcts");
    for (command, words) in [
        ("match random house --goal fewest", "choose random or mcts"),
        ("tournament random mcts champion --goal fewest", "the stock bot champion always plays"),
        ("review random mcts --goal fewest", "`review` assumes that the most discs win"),
        ("analyse run.jsonl", "`analyse` assumes that the most discs win"),
        ("ladder add random --goal fewest", "ratings assumes that the most discs win"),
        ("match random --goal least", "choose most or fewest"),
    ] {
        arena.run(command).exits(2).warns(words);
    }
    let manifest = ["house", "random", "mcts"]
        .map(|name| format!("[[strategy]]\nname = '{name}'\nplugin = '{name}'\n"));
    arena.write("strategies.toml", format!("[tournament]\ngoal = 'fewest'\n{}", manifest.concat()));
    arena.run("tournament --games 1").prints("2 bots").warns("so they are left out: house");
}

#[test]
fn every_kind_of_bot_is_told_the_goal_and_a_forfeit_is_the_worst_score() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", bot("GOAL = game_goal()", "assert GOAL == 'most'"));
    let check = "{ if (goal !== 'most') throw 0;";
    arena.write("a.js", format!("const goal = game_goal();{}", FIRST_JS.replacen('{', check, 1)));
    arena.write("a.c", c_bot("assert(reversi_goal(host) == REVERSI_MOST)"));
    arena.write_program("a.sh", &program("[ $REVERSI_GOAL = most ] || exit"));
    for (name, cells) in [("a.py", 36), ("a.js", 61), ("a.c", 36), ("program:command=./a.sh", 36)] {
        let run = format!("match {name} random --games 1");
        assert_eq!(arena.games(&run)[0]["end"], "finished", "{name}");
        let game = &arena.games(&format!("{run} --goal fewest"))[0];
        assert_eq!((&game["winner"], discs(game)), (&json!("white"), [cells, 0]), "{name}");
    }
}

#[test]
fn a_bot_keeps_its_state_after_an_error_and_is_started_again_after_its_death() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    // Each bot fails on the second move that it is asked for since it was started.
    let python = |deed| {
        bot("import os\nturns = []", &format!("turns.append(0)\n    if len(turns) == 2: {deed}"))
    };
    arena.write("wrong.py", python("return (9, 9)")).write("raises.py", python("1 / 0"));
    arena.write("fails.c", c_bot("if (moves++ == 2) return REVERSI_FAILED"));
    arena.write("exits.py", python("os._exit(3)")).write("aborts.c", c_bot("assert(moves != 1)"));
    arena.write_program("exits.sh", &program("[ -z \"$seen\" ] || exit; seen=1"));
    let game = |name| arena.games(&format!("match {name} --illegal random --games 1")).remove(0);

    let once = game("wrong.py");
    assert_eq!((&once["random"], &once["illegal"]), (&json!([2]), &json!([1, 0])));
    assert_eq!([game("raises.py"), game("fails.c")], [once.clone(), once]);
    let often = game("exits.py");
    assert_eq!(often["end"], "finished");
    assert_eq!(often["random"].as_array().unwrap()[..3], [2, 6, 10]);
    assert_eq!([game("aborts.c"), game("program:command=./exits.sh")], [often.clone(), often]);

    let pgn = arena.run("replay games.jsonl --pgn").stdout;
    let shown = arena.run("replay games.jsonl").prints("a random move, after").stdout;
    assert_eq!(arena.write("game.pgn", pgn).run("replay game.pgn").stdout, shown);
    arena.write("bad.jsonl", arena.read("games.jsonl").replace("\"random\":[2,", "\"random\":["));
    arena.run("report bad.jsonl").exits(2).warns("counts of illegal moves");
}

#[test]
fn a_tournament_and_a_ladder_keep_a_bot_that_fails_only_at_its_first_move() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("late.py", bot("turns = []", "turns.append(0); turns[1]"));
    arena.write("never.py", bot("", "1 / 0"));
    let run = "tournament late.py never.py random --games 2 --jobs 1 --illegal random";
    let run = arena.run(&format!("{run} --out run.jsonl")).prints("random moves for illegal moves");
    run.warns("gets a random move after an error").warns("no legal move of its own in this game");
    let ends: Vec<_> = arena.record("run.jsonl").iter().map(|it| it["end"].clone()).collect();
    assert_eq!(ends, ["crash", "crash", "finished", "finished", "crash", "crash"]);

    arena.run("ladder add late.py --illegal random").succeeds();
    arena.run("ladder run --games 2 --illegal lose").exits(2).warns("with --illegal random");
    arena.run("ladder run --games 2").succeeds();
    assert!(!arena.read("ladder/games.jsonl").contains("crash"));
    arena.run("replay ladder/games.jsonl 0").prints("random moves: ");
}

#[test]
fn a_grading_follows_both_rules_and_its_receipt_knows_the_goal() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("class/ann.py", bot("turns = []", "turns.append(0); turns[1]"));
    arena.write("class/bob.py", bot("", "pass"));
    let test = "[[test]]\nopponent = 'random'\ngames = 6\npoints = 6";
    let settings = "long_run = 0\n[settings]\ngoal = 'fewest'\nillegal = 'random'";
    arena.write("rubric.toml", format!("{settings}\n{test}"));
    let flags = "--rubric rubric.toml --csv marks.csv";
    arena.run(&format!("grade class {flags} --feedback notes")).prints("6 random moves: ");
    let page = arena.read("notes/ann.html");
    assert!(page.contains("the fewest discs win"), "{page}");
    assert!(!page.contains("How your bot plays") && !page.contains("Mistakes"), "{page}");
    arena.run(&format!("grade class {flags} --student ann --goal most")).exits(2);
    arena.run(&format!("grade class {flags} --student ann")).succeeds();
}

#[test]
fn the_best_move_in_a_rubrics_position_depends_on_the_goal() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    // The bot plays f4 here, which is best only if the most discs win.
    arena.write("end.txt", "OOOO-OOOXXXXOOOXXOOOXXO-OOXOXX-OOX-X X\n");
    arena.write("class/ann.py", bot("", "pass"));
    arena.write("rubric.toml", "[[test]]\npositions = 'end.txt'\nexpect = 'best'\npoints = 1");
    arena.run("grade class --rubric rubric.toml").prints("highest 1;");
    arena.run("grade class --rubric rubric.toml --goal fewest").prints("highest 0;");
}
