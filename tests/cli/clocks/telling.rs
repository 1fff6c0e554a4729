//! Tests that each language, protocol and convention tells its bot the truth about its time.

use super::{HELPERS, SPEAKER, arena};
use crate::arena::{Arena, FIRST_JS, PROGRAM, Run, bot, lacks, python_with_numpy};

/// Plays one game, and returns the numbers on each line of output that begins with `told`.
fn told(arena: &Arena, arguments: &str) -> Vec<Vec<f64>> {
    let run = arena.run(&format!("match {arguments} --show 0")).succeeds();
    assert!(!run.stdout.contains("forfeit"), "{}", run.stdout);
    let lines = run.stdout.lines().filter_map(|line| line.strip_prefix("told "));
    lines.map(|line| line.split(' ').map(|it| it.parse().unwrap()).collect()).collect()
}

#[test]
fn a_plugin_gets_its_time_with_the_turn() {
    if lacks("cc") {
        return;
    }
    let arena = arena();
    assert_eq!(told(&arena, "spender.c")[1], [5.0, 0.0, -1.0, 0.0]);
    assert_eq!(
        told(&arena, "spender.c --time 60+2 --move-time 9 --clock wall")[0],
        [9.0, 2.0, 60.0, 2.0]
    );
    let saved_up = told(&arena, "spender.c:spend=10 --time 5+5");
    assert_eq!(saved_up[0], [5.0, 5.0, 5.0, 1.0]);
    assert!((14.5..=14.98).contains(&saved_up[2][0]), "{saved_up:?}");
}

#[test]
fn a_script_sees_its_time_count_down() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let wait = "a = time_left()\n    while time_left() > a - 0.002: pass";
    arena.write("a.py", bot("", &format!("{wait}\n    print('told', a, time_increment())")));
    let wait = "const a = time_left(); while (time_left() > a - 0.002);";
    let body =
        FIRST_JS.replacen('{', &format!("{{ {wait} console.log('told', a, time_increment());"), 1);
    arena.write("a.js", body);
    for file in ["a.py", "a.js"] {
        let times = told(&arena, &format!("{file} random --time 7+3"));
        assert!(
            (6.5..=7.0).contains(&times[0][0]) && (9.5..=9.998).contains(&times[1][0]),
            "{times:?}"
        );
        assert_eq!(times[0][1..], [3.0]);
    }
}

#[test]
fn a_line_program_is_sent_its_time_only_if_it_asks() {
    if lacks("sh") {
        return;
    }
    let arena = arena();
    let turns =
        "while read -r a b c rest; do [ $a = time ] && echo told $b $c >&2 || echo $c; done";
    arena.write("asks.sh", format!("read -r a; echo ready time; {turns}"));
    arena.write("plain.sh", format!("read -r a; echo time; {turns}"));
    assert_eq!(told(&arena, "'program:command=sh asks.sh' --time 7+0.5")[0], [7000.0, 500.0]);
    assert!(told(&arena, "'program:command=sh plain.sh' --time 7+0.5").is_empty());
}

#[test]
fn a_caltech_program_is_told_the_time_that_it_may_really_use() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let telling = "x, y, ms = map(int, turn.split()); print('told', ms, file=sys.stderr)";
    arena.write("s.py", SPEAKER.replace("x, y, _ = map(int, turn.split())", telling));
    arena.write("reversi_course.py", HELPERS);
    let caltech = "'program:protocol=caltech,command=python3 s.py caltech'";
    for (flags, ms) in [("", 960_000.0), ("--time 30", 30_000.0), ("--move-time 1.5", 1500.0)] {
        assert_eq!(told(&arena, &format!("{caltech} {flags}"))[0], [ms]);
    }
    arena
        .run(&format!("match {caltech} --games 1"))
        .warns("gets its course's limits: 960 s a game");
}

#[test]
fn a_codingame_program_may_start_up_during_a_longer_first_turn() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let slow_start = "import time\nwhile time.process_time() < 0.5: pass\n";
    arena.write("s.py", slow_start.to_owned() + SPEAKER).write("reversi_course.py", HELPERS);
    let command = "match 'program:protocol=codingame,command=python3 s.py codingame' --games 1";
    assert_eq!(arena.json(&format!("{command} --move-time 0.15"))["forfeits"][0], 0);
}

#[test]
fn a_gtp_engine_is_sent_the_time_only_under_a_time_control() {
    let arena = arena();
    arena.write("e.sh", format!("tee heard | {PROGRAM} gtp house"));
    for (flags, expected) in [
        ("--time 60+1", &["time_settings 60 0 0", "time_left black 60 0"][..]),
        ("--move-time 9 --clock wall", &["time_settings 0 9 1", "time_left black 9 1"]),
        ("--time 60+1 --move-time 5", &["time_settings 0 3 1", "time_left black 3 1"]),
        ("--move-time 9", &[]),
    ] {
        let result = arena.json(&format!("match 'gtp:command=sh e.sh' --games 1 {flags}"));
        let heard = arena.read("heard");
        let times: Vec<_> = heard.lines().filter(|it| it.starts_with("time")).take(2).collect();
        assert_eq!((times.as_slice(), result["forfeits"][0].as_u64()), (expected, Some(0)));
    }
    // An engine may refuse these commands.
    let refusing = "while read c r; do case $c in time*) echo '? no';; \
                    genmove) echo = resign;; *) echo =;; esac; done";
    arena
        .write("e.sh", refusing)
        .run("match 'gtp:command=sh e.sh' --games 1 --time 9")
        .warns("it resigned");
}

#[test]
fn the_gtp_command_passes_the_time_commands_to_its_bot() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("a.py", bot("", "print(round(time_left(), -1), file=open('told', 'w'))"));
    for (commands, seconds) in [
        ("time_settings 300 0 0", "300.0"),
        ("time_settings 300 0 0\nclear_board", "300.0"),
        ("time_settings 0 200 5", "40.0"),
        ("time_settings 300 0 0\ntime_left black 70 0\ntime_left white 20 0", "70.0"),
        ("time_settings 300 60 1\ntime_left black 60 2", "30.0"),
        ("time_settings 300 0 0\ntime_left black 0 0", "0.0"),
        ("time_settings 300 0 0\ntime_settings 0 1 0", "90.0"),
    ] {
        arena.write("commands", format!("{commands}\ngenmove black\n"));
        let input = std::fs::File::open(arena.path("commands")).unwrap();
        Run::of(arena.command("gtp a.py --no-sandbox --move-time 90").stdin(input)).prints("= d3");
        assert_eq!(arena.read("told").trim(), seconds, "{commands}");
    }
}

#[test]
fn the_gtp_command_keeps_the_time_itself_if_it_is_not_told_the_time_left() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let turn = "print(time_left(), file=open('told', 'w'))\n    \
                if ''.join(board).count('.') == 60: time.sleep(1.5)";
    arena.write("a.py", bot("import time", turn));
    for (settings, seconds) in [("300 0 0", 200.0..=298.5), ("0.1 100 1", 99.0..=100.0)] {
        let moves = "genmove black\nplay white c3\ngenmove black";
        arena.write("commands", format!("time_settings {settings}\n{moves}\n"));
        let input = std::fs::File::open(arena.path("commands")).unwrap();
        Run::of(arena.command("gtp a.py --no-sandbox").stdin(input)).prints("= b3");
        let told: f64 = arena.read("told").trim().parse().unwrap();
        assert!(seconds.contains(&told), "{settings}: {told}");
    }
}

/// Writes an opening that leaves each side two moves, and returns the flags that play from it.
fn late_start(arena: &Arena) -> &'static str {
    let game = &arena.games("match first.py first.py --game 8x8 --games 1")[0];
    let moves = game["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    arena.write("late.txt", moves.filter(|it| *it != "pass").take(56).collect::<String>());
    "--game 8x8 --openings late.txt"
}

#[test]
#[ignore = "slow: its bots think for their whole time"]
fn a_bot_that_thinks_until_it_is_stopped_gets_its_whole_time() {
    let Some(python) = python_with_numpy() else { return };
    let arena = arena();
    let late = late_start(&arena);
    // This bot finds its move only after nine tenths of its time.
    let sustech = "import time
class AI:
    def __init__(self, size, color, time_out):
        self.color, self.time_out, self.candidate_list = color, time_out, []
    def go(self, cells):
        print('told', self.time_out)
        self.candidate_list, end = [], time.process_time() + 0.9 * self.time_out
        while time.process_time() < end and self.time_out < 1: pass
        board = [''.join('.WB'[it] for it in row) for row in cells]
        self.candidate_list = legal_moves(board, '.WB'[self.color])
";
    arena.write("sustech.py", sustech);
    let name = format!("sustech.py:interpreter={python} {late}");
    assert_eq!(told(&arena, &name)[0], [5.0]);
    assert_eq!(told(&arena, &format!("{name} --move-time 0.5"))[0], [0.5]);

    let tjhsst = "class Strategy:
    def best_strategy(self, cells, me, best, running, limit):
        print('told', limit)
        board = [cells[at : at + 8].replace('x', 'B').replace('o', 'W') for at in range(0, 64, 8)]
        row, column = legal_moves(board, 'B' if me == 'x' else 'W')[0]
        best.value = 8 * row + column
        while True: pass
";
    arena.write("tjhsst.py", tjhsst);
    assert_eq!(told(&arena, &format!("tjhsst.py {late} --time 0.3+0.3"))[..2], [[0.3], [0.3]]);
    // With no increment, the clock is shared among the bot's two moves and a reserve.
    for flags in ["--time 1.5", "--time 1.5 --move-time 1.4"] {
        assert_eq!(told(&arena, &format!("tjhsst.py {late} {flags}"))[0], [0.5]);
    }
}
