//! Tests that a bot which crashes, runs out of time or moves illegally loses that game, and
//! disturbs no other game.

use std::process::Stdio;

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, START, command_after, eventually, lacks};

#[test]
fn each_kind_of_fault_costs_the_bot_that_game_alone() {
    let arena = Arena::with_misfit();
    let clean = arena.games("match misfit.so random --games 4");
    for (fault, limit, end, reason) in [
        ("panic", "", "crash", "it panicked: no idea"),
        ("segfault", "", "crash", "segmentation fault"),
        ("abort", "", "crash", "it aborted"),
        ("exit", "", "crash", "exited with status 3"),
        ("overflow", "", "crash", "stack overflow"),
        ("hog", "--memory 64", "crash", "64 MB of memory"),
        ("loop", "--move-time 0.2", "timeout", "more than 0.2 s of CPU time"),
        ("sleep", "--move-time 0.25", "timeout", "no answer in 0.75 s"),
        ("babble", "--move-time 0.2", "timeout", "more than 0.2 s of CPU time"),
        ("taken", "", "illegal", "which is taken"),
        ("outside", "", "illegal", "not on the board"),
        ("pass", "", "illegal", "it passed"),
    ] {
        let games = arena
            .games(&format!("match misfit.so:fault={fault} random --games 4 --jobs 1 {limit}"));
        assert_eq!([&games[0], &games[2]], [&clean[0], &clean[2]], "{fault}");
        for game in [&games[1], &games[3]] {
            assert_eq!(
                [&game["end"], &game["winner"], &game["discs"]],
                [&json!(end), &json!("black"), &json!([36, 0])],
                "{game}"
            );
            // The reason for a timeout may differ under `general-unix`, because only the Linux code
            // can tell whether a bot was waiting for a CPU core or was asleep.
            let may_differ = cfg!(feature = "general-unix") && end == "timeout";
            assert!(may_differ || game["reason"].as_str().unwrap().contains(reason), "{game}");
        }
    }
}

#[test]
fn a_forfeit_shows_the_position_and_a_command_that_repeats_it() {
    let arena = Arena::with_misfit();
    let run = arena.run("tournament house random misfit.so:fault=taken --seed 5").succeeds();
    let run = run.warns("(White) loses by an illegal move").warns("a b c d e f").warns("* legal: ");
    let position = command_after("position:", &run.stderr);
    arena
        .run(command_after("to see it again:", &run.stderr))
        .succeeds()
        .prints(position)
        .prints("by forfeit");
}

#[test]
fn an_illegal_move_counts_as_a_pass_on_hex_or_when_asked() {
    let arena = Arena::with_misfit();
    for (flags, forfeits) in
        [("--game hex", 0), ("--illegal pass", 0), ("--game hex --illegal lose", 2)]
    {
        let run = arena.run(&format!(
            "match misfit.so:fault=taken --games 4 --json --out r.jsonl --force {flags}"
        ));
        let result = run.warns("by an illegal move").json();
        assert_eq!(
            [&result["illegal"], &result["forfeits"]],
            [&json!([2, 0]), &json!([forfeits, 0])]
        );
        assert_eq!(arena.json("report r.jsonl")["pairings"][0]["illegal"], result["illegal"]);
    }
}

#[test]
fn only_the_end_of_a_bots_output_is_shown_and_as_plain_text() {
    let run = Arena::with_misfit()
        .run("match misfit.so:fault=babble --games 2 --move-time 0.2")
        .warns("chatter");
    assert!(run.stderr.len() < 6000 && !run.stderr.contains('\x1b'), "{}", run.stderr);
}

#[test]
fn a_bot_that_cannot_be_made_is_refused_by_a_match_and_withdrawn_from_a_tournament() {
    let (arena, unfit) = (Arena::with_misfit(), "misfit.so:fault=refuse");
    arena.run(&format!("match {unfit}")).exits(2).warns("it is not in the mood");
    let run =
        arena.run(&format!("tournament {unfit} {unfit} house --games 2 --out r.jsonl --json"));
    let standings = &run.warns("is withdrawn").json()["standings"];
    assert_eq!(
        [&standings[0]["points"], &standings[1]["points"], &standings[2]["points"]],
        [4.0, 0.0, 0.0]
    );
    let between_the_two = &arena.record("r.jsonl")[0];
    assert_eq!(
        [&between_the_two["end"], &between_the_two["winner"]],
        [&json!("withdrawn"), &json!(null)]
    );
    assert_eq!(&arena.json("report r.jsonl")["standings"], standings);
}

#[test]
fn a_bot_that_times_out_in_both_trial_games_is_withdrawn() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move() { for (;;); }");
    arena
        .run("tournament t1.js house --games 1000 --move-time 0.2")
        .succeeds()
        .prints("it ran out of time in two games in a row: t1.js, line 1: it ");
}

#[test]
fn bots_that_forfeit_at_their_first_move_take_no_points_from_each_other() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", "def move(board, me):\n    print('hi')\n    raise ValueError('not yet')\n");
    arena.write("b.py", "def move(board, me):\n    return (0, 0)\n");
    arena.write("c.py", "def move(board, me):\n    return 1 / 0\n");
    let command = "tournament a.py b.py c.py random --games 2 --out r.jsonl --resume --json";
    let run = arena.run(command).warns(
        "a.py is withdrawn, and forfeits every game: it failed before its first legal move in \
         two games in a row: ",
    );
    let results = run.warns("ValueError: not yet").warns("the bot printed:\n  hi").json();
    let points = [0, 1, 2, 3].map(|rank| results["standings"][rank]["points"].clone());
    assert_eq!(points, [6.0, 0.0, 0.0, 0.0]);

    let begun: String = arena.read("r.jsonl").split_inclusive('\n').take(4).collect();
    assert_eq!(arena.write("r.jsonl", begun).json(command), results);

    // `grade` does not withdraw such a bot. It plays the games, so that the student sees each
    // error.
    let graded = &arena.json("grade a.py --games 1")["students"][0];
    assert_eq!([&graded["status"], &graded["losses"]], [&json!("fail"), &json!(1)]);
}

#[test]
fn no_process_outlives_the_judge_even_after_sigkill() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::with_misfit();
    arena.write("stuck.py", FIRST_PY.replace("return", "while True: pass\n    return"));
    arena.write("engine.sh", "sleep 1000 & sleep 1000");
    // Each number counts the processes to wait for: the judge, a worker, the worker's fork for the
    // game, and any processes that the bot needs.
    for (bots, processes) in [
        ("misfit.so:fault=loop --show 1", 3),
        ("stuck.py --show 0", 5),
        ("'gtp:command=sh engine.sh'", 5),
    ] {
        let mut judge = arena
            .command(&format!("match {bots} --move-time 100"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the bot runs", || arena.processes().len() >= processes);
        judge.kill().unwrap();
        judge.wait().unwrap();
        eventually("all are gone", || arena.processes().is_empty());
    }
}

#[test]
fn what_a_bot_printed_before_it_failed_to_load_is_shown() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("bot.py", "print('h' + 'i there')\nraise ValueError");
    arena.write("engine.sh", "echo hi there >&2");
    for bot in ["bot.py", "'gtp:command=sh engine.sh'"] {
        for command in ["match", "match --show 0", "check", "tournament house"] {
            arena.run(&format!("{command} {bot}")).warns("the bot printed:\n  hi there");
        }
    }
}

#[test]
fn move_shows_what_the_bot_prints_and_its_traceback() {
    if lacks("python3") {
        return;
    }
    let (arena, command) = (Arena::new(), format!("move bot.py --position '{START}'"));
    arena.write("bot.py", FIRST_PY.replace("return", "print('hmm')\n    return"));
    assert_eq!(arena.run(&command).succeeds().warns("hmm").stdout, "c2\n");
    arena.write("bot.py", "def inner(): 1 / 0\ndef move(b, me): inner()");
    arena
        .run(&command)
        .exits(1)
        .warns("bot.py\", line 2, in move")
        .warns("line 1: ZeroDivisionError");
}

#[test]
fn loading_may_take_longer_than_a_move() {
    let arena = Arena::new();
    arena.write(
        "t1.js",
        format!("for (var end = Date.now() + 800; Date.now() < end; );\n{FIRST_JS}"),
    );
    assert_eq!(arena.json("match t1.js --games 1 --move-time 0.2")["forfeits"], json!([0, 0]));
}

#[test]
fn too_old_a_python_is_named() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let old = "#!/bin/sh\nexec python3 -c \"import sys; sys.hexversion = 0x30709f0; sys.version = '3.7.9 '\n$2\"\n";
    arena.write("a.py", FIRST_PY).write_program("old", old);
    let run = arena.run("match a.py:interpreter=./old").exits(1);
    run.warns("the bot needs Python 3.8 or later, but `./old` says: this is Python 3.7.9");
}
