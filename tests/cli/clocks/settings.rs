//! Tests a time control's keys in a manifest, a rubric, a ladder and a record's header.

use serde_json::{Value, json};

use super::{HELPERS, SPEAKER, arena};
use crate::arena::{Arena, bot, json_lines, lacks};

const ODDS: &str = "[tournament]
games = 2
time = '20+0.5'
clock = 'wall'
[[strategy]]
name = 'even'
plugin = 'house'
[[strategy]]
name = 'short'
plugin = 'house'
time = 10
move_time = 4
";

/// The keys of a time control in a record's header, or in one of its bots.
fn time_keys(table: &Value) -> Value {
    let keys = ["time", "move_time", "first_move_time", "clock", "ponder"];
    let entries = table.as_object().unwrap().clone().into_iter();
    entries.filter(|(key, _)| keys.contains(&key.as_str())).collect()
}

#[test]
fn a_manifest_gives_time_odds_and_the_record_keeps_them() {
    let arena = arena();
    arena.write("strategies.toml", ODDS);
    arena.run("tournament --out r").succeeds().prints("10 s a game, 4 s a move, wall time");
    let header = &json_lines(&arena.read("r"))[0];
    assert_eq!(time_keys(header), json!({"time": "20+0.5", "clock": "wall"}));
    assert_eq!(time_keys(&header["bots"][0]), json!({}));
    assert_eq!(
        time_keys(&header["bots"][1]),
        json!({"time": "10", "move_time": 4.0, "clock": "wall"})
    );

    arena.run("tournament --out r --resume").succeeds();
    arena.run("tournament --out r --resume --time 9").exits(2).warns("its time for a game");
    arena.run("tournament --out r --resume --ponder").exits(2).warns("`ponder`");
    arena.write("strategies.toml", ODDS.replace("time = 10", "time = 11"));
    arena.run("tournament --out r --resume").exits(2).warns("it gives short 10 s a game");
    arena.run("ladder add short").exits(2).warns("a ladder gives every bot the same time");
}

/// A program for Columbia's protocol, whose course allows 10 s a move.
fn columbia_bot(arena: &Arena) -> &'static str {
    arena.write("bot/s.py", SPEAKER).write("bot/reversi_course.py", HELPERS);
    "'program:protocol=columbia,folder=bot,command=python3 s.py columbia'"
}

#[test]
fn a_run_that_began_without_a_courses_limits_is_resumed_without_them() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let command = format!("match {} --games 2", columbia_bot(&arena));
    arena.run(&format!("{command} --out new")).succeeds().warns("its course's limits: 10 s a move");
    arena.run(&format!("{command} --out old --move-time 5")).succeeds();
    let whole = arena.read("old");
    arena.write("old", whole.split_inclusive('\n').take(2).collect::<String>());
    let run = arena.run(&format!("{command} --out old --resume")).succeeds();
    assert!(!run.stderr.contains("its course's limits") && arena.record("old").len() == 2);
}

#[test]
#[ignore = "slow: it places a program in a ladder"]
fn a_ladder_gives_a_bot_its_own_limits_and_not_those_of_the_bots_course() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let convention = "DEFINES = ['pick(board, me)']\nWIDTHS = [6]\nMOVE_TIME = 60\n\
                      def start(player, game): return player\n\
                      def ask(bot, board, game): return bot(board, game.me)\n\
                      def cell(answer, game): return answer\n";
    arena.write("rules.py", convention);
    arena.write("a.py", bot("", "assert time_left() <= 5").replace("def move", "def pick"));
    assert_eq!(arena.json("match a.py:convention=rules.py --games 2")["forfeits"][0], 2);
    let run = arena.run("ladder add a.py:convention=rules.py").succeeds();
    assert!(!run.stderr.contains("AssertionError"), "{}", run.stderr);
}

#[test]
fn a_time_that_is_not_valid_is_refused_with_its_place() {
    let arena = arena();
    for (flags, words) in [
        ("--time 5m", "give the seconds for a game"),
        ("--time 5 --increment 1", "as in --time 60+1"),
        ("random --time 5 +0.5", "as in --time 60+1"),
        ("--clock 90", "for a game clock, write --time 90"),
        ("stable:move_time=1", "not an option of a bot: set it with the flag --move-time"),
        ("--time 0+1", "the time for a game must be from 0.001"),
        ("--first-move-time 0", "the time for the first move must be from 0.001"),
        ("--clock real", "unknown clock `real`"),
        ("--time 5 --in-process", "leave out --in-process"),
    ] {
        arena.run(&format!("match house {flags}")).exits(2).warns(words);
    }
    for (old, new, words) in [
        ("'20+0.5'", "'1:00'", "strategies.toml:3: write the seconds for a game as time = 60"),
        ("'20+0.5'", "3:00", "strategies.toml:3: write the seconds for a game"),
        ("'20+0.5'", "5m", "strategies.toml:3: write the seconds for a game"),
        ("'20+0.5'", "20+0.5", "strategies.toml:3: write the seconds for a game"),
        ("'20+0.5'", "“20+0.5”", "strategies.toml:3: curly quotes are not allowed"),
        ("clock = 'wall'", "time = 5", "strategies.toml:4: duplicate key"),
        ("clock = 'wall'", "increment = 1", "strategies.toml:4: unknown key `increment`: write"),
        ("time = 10", "game_time = 10", "strategies.toml:11: unknown key `game_time`: write"),
        ("move_time = 4", "move_time = '4'", "strategies.toml:12: write a number of seconds"),
        ("[tournament]", "", ":4: the key `clock` belongs in the table [tournament]"),
        ("time = 10", "time = 0", "strategies.toml:11: the time for a game must be"),
    ] {
        arena
            .write("strategies.toml", ODDS.replace(old, new))
            .run("tournament")
            .exits(2)
            .warns(words);
    }
    arena.write("rubric.toml", "[[test]]\nopponent = 'house'\npoints = 1\ntime = 2");
    let run = arena.write("class/a.py", "").run("grade class --rubric rubric.toml").exits(2);
    run.warns("rubric.toml:4: the key `time` belongs in the table [settings]");
}

#[test]
#[ignore = "slow: it places a bot in a ladder"]
fn a_ladder_keeps_its_time_control() {
    let arena = arena();
    arena.run("ladder add stable:depth=1 --time 30+1").succeeds();
    arena.run("ladder run --games 2").succeeds().prints("30+1 s a game, CPU time");
    assert!(json_lines(&arena.read("ladder/games.jsonl")).last().unwrap()["ms"].is_array());
    for flag in ["--time 9", "--move-time 9", "--clock wall", "--ponder"] {
        let name = flag.split(' ').next().unwrap();
        arena.run(&format!("ladder run {flag}")).exits(2).warns(&format!("leave out {name},"));
    }
}

#[test]
#[ignore = "slow: it grades a class"]
fn a_rubric_sets_the_time_for_a_class() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("class/quick.py", bot("", "assert 0.2 < time_left() <= 0.4"));
    arena.write(
        "class/slow.py",
        bot("", "end = max(0, time_left() - 0.11)\n    while time_left() > end: pass"),
    );
    let test = "[[test]]\nopponent = 'random'\ngames = 2\npoints = 1";
    arena.write("rubric.toml", format!("long_run = 0\n[settings]\ntime = 0.4\n{test}"));
    let marks = arena.json("grade class --rubric rubric.toml --no-sandbox");
    let notes = [0, 1].map(|student| marks["students"][student]["note"].to_string());
    assert!(!notes[0].contains("forfeit") && notes[1].contains("used up its time"), "{notes:?}");
    assert!(
        notes[1].contains("the bot had 0.4 s a game, CPU time, and its moves took 1"),
        "{notes:?}"
    );
}
