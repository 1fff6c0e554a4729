//! Tests how a bot's files are read. Above all, a run must keep using the files as they were when
//! the run began.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use rustix::process::{Pid, Signal, kill_process};

use crate::arena::{Arena, FIRST_PY, PROGRAM, Run, eventually, lacks, skip};

const READER: &str = "import os\ndef move(b, me):\n    import helper\n    \
    beside = os.path.join(os.path.dirname(__file__), 'deep', 'shift.txt')\n    \
    index = int(open('index.txt').read()) + int(open(beside).read()) + helper.SHIFT\n    \
    return legal_moves(b, me)[max(-1, index)]\n";
const MATCH: &str = "match bot.py random --games 60 --jobs 1";

fn scene() -> Arena {
    let arena = Arena::new();
    arena.write("bot.py", READER).write("helper.py", "SHIFT = 0");
    arena.write("index.txt", "0").write("deep/shift.txt", "0");
    arena
}

/// Plays a match. During the first games, suspends the judge, calls `deed`, and resumes the judge.
fn disturbed(arena: &Arena, flags: &str, deed: impl FnOnce()) -> Run {
    let judge = arena.start(&format!("{MATCH} {flags} --out r.jsonl --force"));
    eventually("the games begin", || arena.size("r.jsonl") > 0);
    kill_process(Pid::from_child(&judge), Signal::STOP).unwrap();
    assert!(arena.read("r.jsonl").lines().count() < 60, "the games were over too soon");
    deed();
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    Run::after(judge)
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn edits_during_a_run_change_no_game_and_are_named() {
    if lacks("python3") {
        return;
    }
    let arena = scene();
    let expected = arena.games(MATCH);
    let run = disturbed(&arena, "", || {
        arena.write("bot.py", "oops").write("helper.py", "SHIFT = -1");
        arena.write("index.txt", "-1").write("deep/shift.txt", "-1");
    });
    run.succeeds().warns("index.txt changed during the run: bot.py used an earlier copy");
    assert_eq!(arena.nameless_games("r.jsonl"), expected);
}

#[test]
fn saving_a_file_unchanged_disturbs_nothing() {
    if lacks("python3") {
        return;
    }
    for flags in ["--json", "--json --no-sandbox"] {
        let arena = scene();
        let run = disturbed(&arena, flags, || {
            arena.write("draft", READER);
            fs::rename(arena.path("draft"), arena.path("bot.py")).unwrap();
        });
        assert_eq!(run.succeeds().stderr, "");
    }
}

#[test]
fn outside_the_sandbox_edited_code_ends_the_run_and_edited_data_is_named() {
    if lacks("python3") {
        return;
    }
    let arena = scene();
    let run = disturbed(&arena, "--no-sandbox", || {
        arena.write("helper.py", "oops");
    });
    run.exits(1).warns("helper.py was edited during the run");
    assert!(arena.record("r.jsonl").iter().all(|game| game["end"] == "finished"));

    let arena = scene();
    let run = disturbed(&arena, "--no-sandbox", || {
        arena.write("index.txt", "-1");
    });
    run.succeeds().warns("index.txt changed during the run: bot.py reads that file directly");
}

#[test]
fn a_forfeit_names_the_original_file_and_no_temporary_one() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let deed = "raise ValueError(__import__('sys').path[0])\n    return";
    let run = arena.write("bot.py", FIRST_PY.replace("return", deed)).run("match bot.py");
    let original = arena.path("bot.py").canonicalize().unwrap();
    let run = run.warns(&format!("File \"{}\", line 2", original.display()));
    assert!(!run.stderr.contains("reversi-files-"), "{}", run.stderr);
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn a_submission_that_only_its_owner_may_read_is_graded_by_a_containers_root() {
    if lacks("python3") || lacks("setpriv") {
        return;
    }
    if !rustix::process::geteuid().is_root() {
        return skip("root");
    }
    let arena = Arena::new();
    arena.write("class/ann.py", FIRST_PY);
    let script = "chown 12345 class/ann.py && chmod 600 class/ann.py && \
                  exec setpriv --bounding-set -dac_read_search \"$0\" grade class --games 1 --json";
    let marks = Run::of(arena.program("sh").args(["-c", script, PROGRAM])).json();
    assert_eq!(marks["students"][0]["games"], 1);
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn a_neighbour_that_is_not_the_bots_is_refused_and_not_missing() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let opens = "open(__file__[:-6] + 'w%d.txt' % 1)";
    arena.write("w1.txt", "").write("bot.py", format!("{opens}\n{FIRST_PY}"));
    arena.run("match bot.py").exits(2).warns("Permission denied");
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn a_students_hidden_and_linked_files_open_by_their_relative_names() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let opens = "assert open('.weights').read() == open('link').read() == '7'";
    arena
        .write("class/ann/.weights", "7")
        .write("class/ann/bot.py", format!("{opens}\n{FIRST_PY}"));
    symlink(".weights", arena.path("class/ann/link")).unwrap();
    // This file's name is not valid UTF-8. With each byte escaped as text, the name would be too
    // long for the file system.
    fs::write(arena.path("class/ann").join(OsStr::from_bytes(&[0xe9; 200])), "").unwrap();
    let marks = arena.json("grade class --games 1");
    assert_eq!(marks["students"][0]["games"], 1, "{marks}");
}

#[test]
fn marks_can_be_written_to_standard_output() {
    let arena = Arena::new();
    arena.write("class/t1.js", "function t1move() { return 0; }");
    arena.run("grade class --games 1 --csv /dev/stdout").succeeds().prints("student,");
}
