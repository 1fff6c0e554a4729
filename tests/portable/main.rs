//! End-to-end tests that run on every operating system and against every package. `tests/cli` has
//! many more tests, for Linux alone.

mod program;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use reversi_arena::text::Digest;
use serde_json::{Value, json};

use program::{Folder, eventually, is_windows, skip};

const FIRST_JS: &str = include_str!("../bots/first.js");
const QUITTER_C: &str = include_str!("../bots/quitter.c");

fn digest(games: &[Value]) -> String {
    let moves: Vec<_> = games.iter().map(|game| [&game["start"], &game["moves"]]).collect();
    Digest::of(json!(moves).to_string())[..16].to_owned()
}

/// The source of a C bot that runs the statement `deed` before each move.
fn c_source(deed: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include \"reversi.h\"\n\
         static int moves;\n\
         static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {{\n\
           {deed}; return __builtin_ctzll(turn->placements); }}\n\
         const reversi_plugin *reversi_entry(void) {{\n\
           static const reversi_plugin plugin = {{.version = REVERSI_ABI_VERSION,\n\
             .games = REVERSI_6X6, .size = sizeof plugin, .choose = choose}};\n\
           return &plugin; }}\n"
    )
}

#[test]
fn the_manifests_tournament_has_the_same_games_everywhere() {
    let folder = Folder::new();
    assert!(folder.succeeds("--out r").stdout.contains("points won from"));
    assert_eq!(digest(&folder.games("r")), "1e196061dd4df3c9");
}

#[test]
fn stock_bots_play_the_same_games_in_workers_on_every_board() {
    let folder = Folder::new();
    for (game, expected) in
        [("6x6", "ec2d99b76111620b"), ("8x8", "5f3f0a4a780b1d3b"), ("hex", "44c6e22b15af267b")]
    {
        folder.succeeds(&format!(
            "tournament mcts stable mystery --games 2 --game {game} --move-time 60 --out {game}"
        ));
        assert_eq!(digest(&folder.games(game)), expected);
    }
}

#[test]
fn a_javascript_bot_plays_the_same_games_everywhere() {
    let folder = Folder::new();
    folder.succeeds("new t34.js --strong");
    folder.succeeds("match t34.js mystery --games 4 --out r");
    assert_eq!(digest(&folder.games("r")), "859c5791f77c3e80");
}

#[test]
fn a_python_bot_plays_the_same_games_everywhere_and_is_graded() {
    let folder = Folder::new();
    if folder.write("none.py", "").run("list none.py").stderr.contains("the bot needs Python") {
        return skip("a Python bot", "Python");
    }
    folder
        .write("lib/tools.py", "")
        .write("user.py", "from lib import tools\ndef move(b, me): return legal_moves(b, me)[0]");
    assert_eq!(folder.json("match user.py --games 1")["forfeits"], json!([0, 0]));
    folder.succeeds("new mine.py");
    folder.succeeds("match mine.py --games 4 --out r");
    assert_eq!(digest(&folder.games("r")), "7357a3a7eaae0639");
    assert_eq!(folder.json("grade mine.py --games 1 --no-sandbox")["students"][0]["games"], 1);

    let ran = folder
        .write("é_bad.py", "def move(b, me):\n  print('é')\n  1 / 0")
        .succeeds("match é_bad.py --games 1");
    assert!(ran.stderr.contains("line 3") && ran.stderr.contains("  é\n"), "{}", ran.stderr);
}

#[test]
fn a_c_bot_starts_each_game_afresh() {
    let folder = Folder::new();
    let bot = folder.write("a.c", &c_source("if (++moves > 32) abort()")).c_bot("a.c");
    let result = folder.json(&format!("match {bot} --games 6 --jobs 1"));
    assert_eq!((&result["games"], &result["forfeits"]), (&json!(6), &json!([0, 0])));
}

#[test]
fn a_cpp_bot_is_built_and_plays_the_same_games_everywhere() {
    let folder = Folder::new();
    folder.succeeds("new mine.cpp");
    let ran = folder.run("match mine.cpp --games 4 --move-time 60 --out r");
    if ran.stderr.contains("building this bot needs `c++`") {
        return skip("a C++ bot", "c++");
    }
    assert_eq!((ran.status, ran.stderr.contains("forfeit")), (Some(0), false), "{}", ran.stderr);
    assert_eq!(digest(&folder.games("r")), "7a7783f703a6658e");
}

#[test]
fn a_relative_command_is_found_from_its_own_folder() {
    let folder = Folder::new();
    folder.write("engines/quitter.c", QUITTER_C).c_program("engines/quitter");
    folder.succeeds("match gtp:folder=engines,command=./quitter --games 1 --move-time 60 --out r");
    assert_eq!(folder.games("r")[0]["end"], "resigned");
}

#[test]
fn a_bot_that_crashes_loops_or_hoards_loses_only_its_games() {
    let folder = Folder::new();
    let hoard = "for (;;) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }";
    // Outside Linux the judge measures memory only now and then, so this game must take a while.
    let hoard_slowly = "static char *volatile block; block = malloc(30 << 20); memset(block, 1, 30 << 20); \
        for (clock_t began = clock(); clock() - began < CLOCKS_PER_SEC / 50;)";
    for (deed, flags, reason) in [
        ("puts(\"last words\"); fflush(stdout); *(volatile int *)bot = 1", "", "last words"),
        ("for (volatile int spin = 0;; spin = 1);", "--move-time 0.3", "loses on time"),
        (hoard_slowly, "--memory 100", "100 MB of memory"),
        (hoard, "--memory 200 --move-time 60", "200 MB of memory"),
    ] {
        let bot = folder.write("a.c", &c_source(deed)).c_bot("a.c");
        let ran = folder.succeeds(&format!("match {bot} --games 2 --json {flags}"));
        assert!(ran.stdout.contains(r#""forfeits":[2,0]"#), "{}", ran.stdout);
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

/// Checks that `clock` charges a bot for its work, and that a bot loses if it overspends.
fn check_game_clock(clock: &str) {
    let folder = Folder::new();
    let bot = folder.write("spender.c", include_str!("../bots/spender.c")).c_bot("spender.c");
    let play = |rest| folder.json(&format!("match {bot}:{rest} --clock {clock} --games 1"));
    let result = play("spend=20 --time 600");
    let mean = result["time"][0]["ms_per_move"].as_f64().unwrap();
    assert!(mean >= 15.0 && result["forfeits"][0] == 0, "{result}");
    let result = play("keep=-100 --time 0.2");
    assert_eq!(result["time"][0]["losses"], 1, "{result}");
}

#[test]
fn a_game_clock_counts_cpu_time() {
    check_game_clock("cpu");
}

#[test]
fn a_game_clock_counts_wall_time() {
    check_game_clock("wall");
}

#[test]
fn a_bot_dies_with_the_judge() {
    let folder = Folder::new();
    let deed = "for (FILE *log = fopen(\"pulse\", \"w\");; fflush(log)) { fputc('.', log); for (volatile int i = 0; i < 1e6; i++); }";
    let bot = folder.write("a.c", &c_source(deed)).c_bot("a.c");
    let mut command =
        folder.command(&format!("match {bot} --games 1 --move-time 600 --no-sandbox"));
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the bot begins", || folder.size("pulse") > 0);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    eventually("the bot ends", || {
        let before = folder.size("pulse");
        thread::sleep(Duration::from_secs(1));
        folder.size("pulse") == before
    });
}

#[test]
fn a_run_keeps_others_out_of_its_record() {
    let folder = Folder::new();
    let run = "match champion stable --game 8x8 --jobs 1 --out held";
    let mut judge =
        folder.command(&format!("{run} --games 9999999")).stdout(Stdio::null()).spawn().unwrap();
    eventually("the record is begun", || folder.size("held") > 0);
    let refused = folder.run(&format!("{run} --games 2 --resume"));
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert!(refused.stderr.contains("another reversi command is writing"), "{}", refused.stderr);
}

#[test]
fn a_killed_run_is_resumed() {
    let (folder, run) = (Folder::new(), "match champion stable --game 8x8 --games 16 --jobs 1");
    let mut judge =
        folder.command(&format!("{run} --out killed")).stdout(Stdio::null()).spawn().unwrap();
    eventually("some games are played", || folder.size("killed") > 1000);
    judge.kill().and_then(|()| judge.wait()).unwrap();

    let record = std::fs::read_to_string(folder.path("killed")).unwrap();
    assert!(record.lines().count() < 17);
    folder.write("killed", &record[..record.len() - 20]);
    folder.succeeds(&format!("{run} --out killed --resume --jobs 2"));
    folder
        .write("whole", "to be replaced")
        .succeeds(&format!("{run} --out whole --force --jobs 2"));
    assert_eq!(folder.games("killed"), folder.games("whole"));
}

#[test]
fn without_a_sandbox_a_run_says_so_once_and_grade_refuses() {
    let has_sandbox =
        cfg!(all(target_os = "linux", not(feature = "general-unix"))) && !is_windows();
    let folder = Folder::new();
    let warnings = |command| folder.succeeds(command).stderr.matches("there is no sandbox").count();
    folder.write("a.js", FIRST_JS).write("b.js", FIRST_JS);
    assert_eq!(warnings("tournament a.js b.js random --games 1"), usize::from(!has_sandbox));
    assert_eq!(warnings("match a.js b.js --games 1 --no-sandbox"), 0);
    assert_eq!(warnings("match house random"), 0);
    assert_eq!(
        folder.run("grade a.js --games 1 --against random").status,
        Some(if has_sandbox { 0 } else { 2 })
    );
}

#[test]
fn the_page_is_served_and_written() {
    let folder = Folder::new();
    let mut server = folder
        .command("serve --port 0")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut address = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
    let parts: Vec<_> = address.split('/').collect();
    let (mut stream, mut answer) = (TcpStream::connect(parts[2]).unwrap(), String::new());
    write!(
        stream,
        "GET /{}/js/main.js HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n",
        parts[3], parts[2]
    )
    .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");

    folder.write("t1.js", FIRST_JS).succeeds("site out t1.js");
    folder.succeeds("site out t1.js");
    assert!(folder.size("out/js/main.js") > 0 && folder.size("out/bots/t1.js") > 0);
    assert!(folder.succeeds("completions bash").stdout.contains("--move-time"));
}

#[test]
fn a_site_has_the_licences_of_the_code_that_it_holds() {
    let folder = Folder::new();
    folder.succeeds("site out");
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert!(read("out/index.html").contains(r#"href="licences.txt""#));
    let notices = read("out/licences.txt");
    // These are the author of QuickJS, a dependency of the program, and a dependency that only a
    // plugin has.
    for expected in ["Fabrice Bellard", "\nlibloading 0.", "\nrquickjs-sys 0."] {
        assert!(notices.contains(expected), "{expected}");
    }
    assert!(!notices.contains("\nproptest "), "a crate that only the tests use is listed");
}

#[test]
fn paths_and_wildcards_follow_the_systems_habits() {
    let folder = Folder::new();
    folder.write("class/a.js", FIRST_JS).write("class/b.js", FIRST_JS);
    let path = folder.path("class/a.js").display().to_string();
    // Wine maps the Linux file system to the drive `Z:`.
    let path = if is_windows() && !cfg!(windows) {
        format!("Z:{}", path.replace('/', "\\"))
    } else {
        path
    };
    assert_eq!(folder.json(&format!("match {path}:include={path} random --games 1"))["games"], 1);
    assert!(folder.run(&format!("match {path}x:depth=2")).stderr.contains(&format!("{path}x")));

    // On Windows the program expands wildcards itself, and refuses the reserved name `aux`. On
    // other systems the shell expands wildcards, and `aux` is an ordinary name.
    let expected = if is_windows() { [0, 2] } else { [2, 0] };
    let statuses =
        ["tournament class/*.js --games 1", "new aux.py"].map(|it| folder.run(it).status.unwrap());
    assert_eq!(statuses, expected);
}
