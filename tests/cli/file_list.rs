//! Tests a bot's file list. The same list decides what the sandbox lets the bot read, what goes
//! into the bot's hash, and what a ladder copies.

use std::fs::{self, File};

use serde_json::Value;

use crate::arena::{Arena, Run, bot, json_lines, lacks};

/// The source of a Python bot whose moves depend on the number `STEP`. The code `top` must define
/// `STEP`.
fn stepping(top: &str) -> String {
    format!(
        "{top}\ndef move(board, me):\n    moves = legal_moves(board, me)\n    \
         return moves[STEP % len(moves)]\n"
    )
}

/// Python code that reads `STEP` from a data file, and falls back to 0 if the file cannot be
/// opened. The file's name is computed, so the engine cannot find the name in the source.
const FALLS_BACK: &str =
    "try: STEP = int(open(f'weights_{2 * 3}.txt').read())\nexcept OSError: STEP = 0";

/// Adds `bot` to a ladder, and asserts that `change` has no effect on the ladder's next games. The
/// ladder `first` plays those games before the change, and its copy `second` plays them after.
fn assert_ladder_ignores(arena: &Arena, bot: &str, change: impl FnOnce()) {
    run(arena, &format!("ladder add {bot} --as mine --ladder first")).succeeds();
    Run::of(arena.program("cp").args(["-a", "first", "second"])).succeeds();
    let undisturbed = ladder_games(arena, "first");
    change();
    assert_eq!(ladder_games(arena, "second"), undisturbed);
}

/// Plays a few more games in a ladder, and returns the moves of all its games.
fn ladder_games(arena: &Arena, ladder: &str) -> Vec<Value> {
    run(arena, &format!("ladder run --games 4 --ladder {ladder}")).succeeds();
    let lines = json_lines(&arena.read(&format!("{ladder}/games.jsonl")));
    let mut games: Vec<_> = lines.into_iter().filter(|line| line["number"].is_u64()).collect();
    games.sort_by_key(|game| game["number"].as_u64());
    assert!(games.iter().all(|game| game["end"] == "finished"), "{games:?}");
    games.iter().map(|game| game["moves"].clone()).collect()
}

/// Runs a command with the folder `lib` on `PYTHONPATH`.
fn run(arena: &Arena, arguments: &str) -> Run {
    Run::of(arena.command(arguments).env("PYTHONPATH", arena.path("lib")))
}

#[test]
fn a_withheld_file_is_refused_aloud_even_if_the_bot_would_catch_that() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let by_own_path = FALLS_BACK.replace("open(", "open(__file__.rpartition('/')[0] + '/' + ");
    arena.write("weights_6.txt", "1").write("plain.py", stepping("STEP = 1"));
    let games = arena.games("match plain.py random --games 2");
    for top in [FALLS_BACK, &by_own_path] {
        arena.write("bot.py", stepping(top));
        let refused =
            arena.run("match bot.py random --games 2").warns("add the option data=weights_6.txt");
        assert_ne!(refused.status, Some(0));
        assert_eq!(arena.games("match bot.py:data=weights_6.txt random --games 2"), games);
    }
}

/// The worker loads its plugin from `/proc/self/fd/N`. In the judge, descriptor N can be the log.
#[test]
fn a_file_that_only_the_judge_has_open_is_not_blamed_on_the_bot() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let opens_its_own = "for path in '/dev/stdin', '/dev/stdout', '/dev/fd/0', '/proc/thread-self/fd/0':\n    \
                         try: open(path)\n    except OSError: pass";
    let log = File::create(arena.write("bot.py", bot(opens_its_own, "")).path("0.log")).unwrap();
    let commands = File::open(arena.write("cmds7", "name\n").path("cmds7")).unwrap();
    Run::of(arena.command("gtp bot.py").stdin(commands).stdout(log)).succeeds();
    assert!(arena.read("0.log").starts_with('='));
}

#[test]
fn a_file_that_an_option_names_is_the_bots_own() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("net.py", stepping("CHECKPOINT = 'one.txt'\nSTEP = int(open(CHECKPOINT).read())"));
    arena.write("one.txt", "1").write("runs/two.txt", "2").write("two.py", stepping("STEP = 2"));
    let games = arena.games("match two.py random --games 2");
    for options in ["CHECKPOINT=runs/two.txt", "CHECKPOINT=runs/two.txt,data=runs/two.txt"] {
        assert_eq!(arena.games(&format!("match net.py:{options} random --games 2")), games);
    }
}

#[test]
#[ignore = "slow: it places Python bots in a ladder"]
fn a_ladders_version_keeps_its_data_and_its_modules_and_an_edit_makes_the_next() {
    if lacks("python3") {
        return;
    }
    for (top, bot, file, [old, new]) in [
        ("from kit import STEP", "bot.py", "lib/kit.py", ["STEP = 1", "STEP = 2"]),
        (FALLS_BACK, "bot.py:data=weights_6.txt", "weights_6.txt", ["1", "2"]),
    ] {
        let arena = Arena::new();
        arena.write("bot.py", stepping(top)).write(file, old).write("lib/unused.py", "");
        assert_ladder_ignores(&arena, bot, || fs::write(arena.path(file), new).unwrap());

        let add = format!("ladder add {bot} --as mine --ladder second");
        run(&arena, &add).succeeds().prints("version 2");
        arena.write("lib/unused.py", "# edited");
        run(&arena, &add).succeeds().prints("(unchanged)");
    }
}

#[test]
#[ignore = "slow: it places a Python program in a ladder"]
fn a_program_has_its_helper_module_in_a_ladder() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let helper = "import sys\ninput()\nprint('ready', flush=True)\n\
                  for turn in sys.stdin: print(turn.split()[2], flush=True)";
    arena.write("bot.py", "import helper").write("helper.py", helper);
    // Each game starts a new Python, and `-S` makes that quicker.
    let bot = "'program:command=python3 -S bot.py'";
    let remove = || fs::remove_file(arena.path("helper.py")).unwrap();
    assert_ladder_ignores(&arena, bot, remove);
}

#[test]
fn data_is_also_found_by_its_bare_name() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("ann/bot.py", stepping("STEP = int(open('book.txt').read())"));
    arena.write("course/book.txt", "1").write("one.py", stepping("STEP = 1"));
    let games = arena.games("match ann/bot.py:data=course/book.txt random --games 2");
    assert_eq!(games, arena.games("match one.py random --games 2"));
}

#[test]
fn data_above_a_courses_module_is_refused_aloud_and_makes_no_stale_mark_without_the_sandbox() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let kit = "import os\nSTEP = int(open(os.path.dirname(__file__) + '/../tables/book').read())";
    arena.write("course/lib/kit.py", kit).write("course/tables/book", "1");
    arena.write("class/ann.py", stepping("from kit import STEP"));
    let grade = |flags: &str| {
        let mut command = arena.command(&format!("grade class --games 1 --csv m.csv {flags}"));
        Run::of(command.env("PYTHONPATH", arena.path("course/lib")))
    };
    grade("").exits(1).warns("data=course/tables");
    grade("--no-sandbox").succeeds();
    grade("--no-sandbox").warns("1 reused");
    arena.write("course/tables/book", "22");
    assert!(!grade("--no-sandbox").succeeds().stderr.contains("reused"));
}
