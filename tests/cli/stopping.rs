//! Tests that stopping a run with a signal never counts against a bot, whether the judge or the
//! bot's process gets the signal first.

use std::process::{Child, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use reversi_arena::player::{Seed, Stream};
use rustix::process::{Pid, Signal, kill_process};

use crate::arena::{Arena, FIRST_JS, FIRST_PY, PROGRAM, Run, eventually, lacks, spawn};

const BOT_C: &str = include_str!("../../engine/templates/bot.c");

/// Sends a signal to every process that the judge has started, as a cluster's scheduler does when
/// it cancels a job.
fn signal_others(arena: &Arena, judge: &Child, signal: Signal) {
    let ids = arena.processes().into_iter().filter_map(|it| it.file_name()?.to_str()?.parse().ok());
    for id in ids.filter_map(Pid::from_raw).filter(|&id| id != Pid::from_child(judge)) {
        // An error is ignored, because the process may have ended since it was listed.
        let _ = kill_process(id, signal);
    }
}

/// The environment variable `REVERSI_STOPS` sets the number of runs to stop.
#[test]
#[ignore = "slow: it stops and resumes many runs"]
fn runs_that_are_stopped_at_any_moment_resume_to_the_games_of_an_unbroken_one() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", FIRST_PY).write("t1.js", FIRST_JS).write("b.c", BOT_C);
    let fields = ["a.py b.c random", "t1.js b.c random"];
    let unbroken = fields.map(|field| arena.games(&format!("tournament {field} --games 6")));

    let mut stopped_midway = 0;
    let mut stream = Stream::new(Seed::default());
    for run in 0..env::var("REVERSI_STOPS").map_or(16, |runs| runs.parse().unwrap()) {
        let command = format!("tournament {} --games 6 --out r.jsonl --resume", fields[run % 2]);
        let (signal, judge_first) = ([Signal::INT, Signal::TERM][run / 2 % 2], run / 4 % 2 == 0);
        let [delay, gap] = [200, 20].map(|most| Duration::from_millis(stream.next_u64() % most));

        let judge = arena.start(&command);
        // Half of the runs are stopped while the bots are built and loaded, and half during the
        // games, which take much less time.
        if run / 8 % 2 == 0 {
            thread::sleep(delay);
        } else {
            eventually("the games begin", || arena.size("r.jsonl") > 0);
            thread::sleep(delay / 4);
        }
        for is_judges_turn in [judge_first, !judge_first] {
            if is_judges_turn {
                kill_process(Pid::from_child(&judge), signal).unwrap();
            } else {
                signal_others(&arena, &judge, signal);
            }
            thread::sleep(gap);
        }
        let stopped = Run::after(judge);
        assert!(matches!(stopped.status, Some(0 | 130) | None), "run {run}: {stopped:?}");
        assert!(!stopped.stderr.contains("warning"), "run {run}: {stopped:?}");

        stopped_midway += u32::from(stopped.status == Some(130) && arena.size("r.jsonl") > 0);

        arena.run(&command).succeeds();
        assert_eq!(arena.nameless_games("r.jsonl"), unbroken[run % 2], "run {run}");
        fs::remove_file(arena.path("r.jsonl")).unwrap();
    }
    assert!(stopped_midway > 0, "no run was stopped among its games");
}

#[test]
fn a_gtp_session_that_is_stopped_leaves_no_files() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    fs::create_dir(arena.path("tmp")).unwrap();
    let leftovers = || fs::read_dir(arena.path("tmp")).unwrap().count();
    arena.write("mine.py", FIRST_PY);
    let mut command = arena.command("gtp mine.py");
    let mut judge = command.env("TMPDIR", arena.path("tmp")).stdin(Stdio::piped()).spawn().unwrap();
    let _commands = judge.stdin.take();
    eventually("the bot's files are copied", || leftovers() > 0);
    kill_process(Pid::from_child(&judge), Signal::TERM).unwrap();
    assert_eq!((judge.wait().unwrap().code(), leftovers()), (Some(130), 0));
}

#[test]
fn a_stop_during_a_build_or_the_search_for_python_blames_nobody() {
    for (tool, bot) in [("cc", "b.c"), ("python3", "a.py"), ("cargo", "c.rs")] {
        let arena = Arena::new();
        arena.write(bot, "").write_program(&format!("bin/{tool}"), "#!/bin/sh\nsleep 1000\n");
        let path = format!("{}:{}", arena.path("bin").display(), env::var("PATH").unwrap());
        let mut command = arena.command(&format!("tournament {bot} house --out r.jsonl"));
        let judge = spawn(command.env("PATH", path).env_remove("CARGO"));
        eventually("the tool runs", || arena.processes().len() >= 3);
        signal_others(&arena, &judge, Signal::TERM);
        thread::sleep(Duration::from_millis(50));
        kill_process(Pid::from_child(&judge), Signal::TERM).unwrap();
        assert_eq!(Run::after(judge).exits(130).stderr, "error: stopped\n");
        assert!(!arena.path("r.jsonl").exists());
        eventually("the tool is gone", || arena.processes().is_empty());
    }
}

#[test]
fn an_engine_outlives_a_signal_that_the_judge_has_not_had() {
    let arena = Arena::new();
    let engine = format!("'gtp:command={PROGRAM} gtp house'");
    let mut judge = arena.start(&format!("match {engine} random --games 20 --json"));
    while judge.try_wait().unwrap().is_none() {
        signal_others(&arena, &judge, Signal::TERM);
        thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(Run::after(judge).json()["forfeits"][0], 0);
}
