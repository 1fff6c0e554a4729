//! Tests time controls. Each margin is wide, or is in CPU time, so that a busy machine fails no
//! test. The benchmarks `charges` and `margins` measure how exact the clocks are.

mod pausing;
mod settings;
mod telling;

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_PY, bot, command_after, lacks};

const SPENDER: &str = include_str!("../../bots/spender.c");
const SPEAKER: &str = include_str!("../../bots/speaker.py");
const HELPERS: &str = include_str!("../../../plugins/python/src/reversi_course/__init__.py");

fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("spender.c", SPENDER).write("first.py", FIRST_PY);
    arena
}

/// The milliseconds of Black's moves in a recorded game that began with Black's move.
fn blacks_times(game: &Value) -> Vec<f64> {
    let moves = game["moves"].as_array().unwrap().iter().zip(game["ms"].as_array().unwrap());
    let asked = moves.step_by(2).filter(|(name, _)| *name != "pass");
    asked.map(|(_, ms)| ms.as_f64().unwrap()).collect()
}

#[test]
fn a_bot_that_keeps_time_in_hand_plays_on_and_one_that_overspends_loses() {
    if lacks("cc") {
        return;
    }
    let arena = arena();
    let result = arena.json("match spender.c:keep=200 --time 0.3+0.002 --games 2");
    assert_eq!((&result["forfeits"], &result["time"][0]["losses"]), (&json!([0, 0]), &json!(0)));
    let least = result["time"][0]["ms_least_left"].as_f64().unwrap();
    assert!((100.0..=200.0).contains(&least), "{least}");

    let run = arena.run("match spender.c:keep=-5 --time 0.03+0.01 --games 2 --json");
    let result = run.warns("it used up its time for the game (--time sets").json();
    assert_eq!((&result["forfeits"], &result["time"][0]["losses"]), (&json!([2, 0]), &json!(2)));
}

#[test]
fn a_bot_is_withdrawn_for_an_endless_move_but_not_for_spending_its_clock() {
    if lacks("cc") || lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("loop.py", bot("", "while ''.join(board).count('.') < 28: pass"));
    for flags in ["--time 0.2", "--time 600 --move-time 0.2"] {
        let run = arena.run(&format!("tournament loop.py house random --games 2 {flags}"));
        run.succeeds().warns("loop.py is withdrawn");
    }
    let results = arena.json("tournament spender.c:spend=10 house random --time 0.03 --games 2");
    assert_eq!(results["standings"][2]["time"]["losses"], 4);
}

#[test]
fn a_move_is_charged_its_cpu_time_and_neither_loading_nor_sleeping_is() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let burn = "import time\ndef burn(seconds):\n    end = time.process_time() + seconds\n    \
                while time.process_time() < end: pass\nburn(0.3)";
    arena.write("a.py", bot(burn, "burn(0.003); time.sleep(0.04)"));
    arena.run("match a.py --time 1 --games 1 --out r").succeeds();
    let mut times = blacks_times(&arena.record("r")[0]);
    assert!(times[0] < 200.0, "{times:?}");
    times.sort_by(f64::total_cmp);
    assert!(times[0] >= 3.0 && times[times.len() / 2] < 9.0, "{times:?}");
}

#[test]
fn under_the_wall_clock_a_bot_that_sleeps_loses() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("a.py", bot("import time", "if ''.join(board).count('.') == 32: time.sleep(9)"));
    let run = arena.run("match a.py --move-time 0.8 --clock wall --games 1").succeeds();
    let run = run.warns("loses on time: a.py, line ").warns("it took more than 0.8 s");
    assert!(
        command_after("to see it again: ", &run.stderr).contains("--move-time 0.8 --clock wall")
    );
}

#[test]
fn a_first_move_may_take_longer_and_is_not_charged_to_the_game() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let spend = "while ''.join(board).count('.') == 32 and time.process_time() < 0.5: pass";
    arena.write("a.py", bot("import time", spend));
    for (flags, forfeits) in [
        ("--time 0.3", 1),
        ("--time 0.4 --first-move-time 0.4", 0),
        ("--move-time 0.2 --first-move-time 2", 0),
        ("--move-time 0.2 --first-move-time 0.3", 1),
    ] {
        let result = arena.json(&format!("match a.py --games 1 {flags}"));
        assert_eq!(result["forfeits"][0], forfeits, "{flags}");
    }
}

#[test]
fn the_times_are_in_the_record_and_in_everything_that_is_made_from_it() {
    let arena = arena();
    let run = arena.run("tournament stable house random --time 9+1 --games 2 --out r").succeeds();
    let run = run.prints("Time control: 9+1 s a game, CPU time").prints("least time left");
    assert!(arena.run("report r --csv r.csv").succeeds().stdout.starts_with(&run.stdout));
    assert!(
        arena
            .read("r.csv")
            .contains(",ms_per_move,ms_longest,ms_least_left,time_losses,mean_depth")
    );

    let games = arena.record("r");
    assert_eq!(
        games[0]["ms"].as_array().unwrap().len(),
        games[0]["moves"].as_array().unwrap().len()
    );
    let shown = arena.run("replay r 0").succeeds().prints(" ms\n").stdout;
    let pgn = arena.run("replay r 0 --pgn").succeeds().prints("{[%emt 0:00:00.").stdout;
    assert_eq!(arena.write("r.pgn", pgn).run("replay r.pgn").succeeds().stdout, shown);

    arena.write("short", arena.read("r").replace("\"ms\":[", "\"ms\":[1,"));
    arena.run("report short").exits(2).warns("`ms` must have a time for each move");
}

#[test]
fn a_limit_for_each_move_alone_is_no_time_control() {
    let arena = arena();
    let result = arena.json("match stable house --move-time 9 --games 2 --out r");
    assert!(result.get("time").is_none() && arena.record("r")[0].get("ms").is_none());
}

#[test]
fn stock_bots_ignore_the_clock_unless_the_champion_is_timed() {
    let arena = arena();
    let command = "match champion:nodes=2000 stable --game 8x8 --games 2";
    assert_eq!(arena.games(&format!("{command} --time 20+1")), arena.games(command));

    let used = |time: &str| {
        let command =
            format!("match champion:timed=true stable --game 8x8 --games 2 --time {time}");
        let result = arena.json(&command);
        assert_eq!(result["forfeits"], json!([0, 0]));
        result["time"][0]["ms_per_move"].as_f64().unwrap()
    };
    assert!(used("1.2") > 1.5 * used("0.15"));
    arena.run("match champion:timed=true,nodes=9").exits(2).warns("leave out `nodes` and `level`");
}

#[test]
fn check_lets_a_bot_read_the_clock_only_under_a_time_control() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let pick = "moves = legal_moves(board, me); return moves[time.time_ns() // 1000 % len(moves)]";
    arena.write("a.py", format!("import time\ndef move(board, me):\n    {pick}\n"));
    arena.run("check a.py").exits(1).prints("check it with --time");
    arena.run("check a.py --time 5").succeeds().prints("has no fault");

    // One move with a full clock would not show that the clock runs out.
    arena.write(
        "b.py",
        bot("", "end = max(0, time_left() - 0.02)\n    while time_left() > end: pass"),
    );
    let run = arena.run("check b.py --time 0.1").exits(1);
    let again = command_after("to see it again: reversi ", &run.stdout);
    assert!(again.starts_with("match b.py random "), "{again}");
    arena.run(again).succeeds().prints("it used up its time for the game");
}
