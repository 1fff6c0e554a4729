//! Tests a time control's keys in a manifest, a rubric, a ladder and a record's header.

use serde_json::{Value, json};

use super::arena;
use crate::arena::{bot, json_lines, lacks};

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

#[test]
fn a_time_that_is_not_valid_is_refused_with_its_place() {
    let arena = arena();
    for (flags, words) in [
        ("--time 5m", "give the seconds for a game"),
        ("--time 0+1", "the time for a game must be from 0.001"),
        ("--first-move-time 0", "the time for the first move must be from 0.001"),
        ("--clock real", "unknown clock `real`"),
        ("--time 5 --in-process", "leave out --in-process"),
    ] {
        arena.run(&format!("match house {flags}")).exits(2).warns(words);
    }
    for (old, new, words) in [
        ("'20+0.5'", "'1:00'", "strategies.toml:3: give the seconds"),
        ("'20+0.5'", "20+0.5", "strategies.toml:3: "),
        ("time = 10", "time = 0", "strategies.toml:11: the time for a game must be"),
    ] {
        arena
            .write("strategies.toml", ODDS.replace(old, new))
            .run("tournament")
            .exits(2)
            .warns(words);
    }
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
    arena.write("class/slow.py", bot("", "while time_left(): pass"));
    let test = "[[test]]\nopponent = 'random'\ngames = 2\npoints = 1";
    arena.write("rubric.toml", format!("long_run = 0\n[settings]\ntime = 0.4\n{test}"));
    let marks = arena.json("grade class --rubric rubric.toml --no-sandbox");
    let notes = [0, 1].map(|student| marks["students"][student]["note"].to_string());
    assert!(!notes[0].contains("forfeit") && notes[1].contains("used up its time"), "{notes:?}");
}
