//! Tests the command `ladder`. The accuracy of the ratings is tested in the crate `reversi-arena`,
//! on simulated ladders.

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::arena::{
    Arena, FIRST_C, FIRST_JS, FIRST_PY, PROGRAM, ROOT, Run, as_people_save, command_after,
    eventually, json_lines, lacks,
};
use crate::release::cases_of;

const GAMES: &str = "ladder/games.jsonl";
/// Adds a fast, weak bot. The stock bots of similar rating, which it must play, are fast too.
const QUICK: &str = "ladder add stable:depth=1 --as mine";

fn bot(arena: &Arena, name: &str) -> Value {
    let shown = arena.json("ladder show");
    shown["bots"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
}

fn games(arena: &Arena) -> Vec<Value> {
    let mut games = json_lines(&arena.read(GAMES));
    games.retain(|line| line["number"].is_u64());
    games.sort_by_key(|game| game["number"].as_u64());
    games
}

fn shown_games(arena: &Arena) -> u64 {
    arena.json("ladder show")["games"].as_u64().unwrap()
}

#[test]
fn a_rung_whose_rating_has_changed_gets_a_new_version_before_it_plays_again() {
    let arena = Arena::new();
    arena.run(QUICK).succeeds();
    // The ladder now looks as if an earlier release had given every rung another rating.
    let mut lines = json_lines(&arena.read(GAMES));
    for rating in lines.iter_mut().filter_map(|line| line.get_mut("add")?.get_mut("rung")) {
        *rating = json!(rating.as_i64().unwrap() + 1);
    }
    arena.write(GAMES, lines.iter().map(|line| line.to_string() + "\n").collect::<String>());
    fs::remove_file(arena.path("ladder/totals.json")).unwrap();

    arena.run("ladder run --games 20").succeeds();
    let played = games(&arena).split_off(60);
    assert_eq!(played.len(), 20);
    for name in played.iter().flat_map(|game| [&game["black"], &game["white"]]) {
        assert!(name == "mine@1" || name.as_str().unwrap().ends_with("@2"), "{name}");
    }
    assert_eq!(bot(&arena, "champion")["version"], 1);
}

#[test]
fn a_bot_is_placed_among_the_rungs_and_only_a_change_makes_a_version() {
    let arena = Arena::new();
    let first = arena.write("mine.py", FIRST_PY).run("ladder add mine.py").succeeds();
    first.prints("mine.py, version 1: rating ").prints("after 60 games").prints("below ");
    assert_eq!(bot(&arena, "random")["rating"], 0.0);

    let before = arena.read(GAMES);
    let again = format!("ladder add ./mine.py house {}", arena.path("mine.py").display());
    arena.run(&again).succeeds().prints("mine.py, version 1 (unchanged)").prints("a built-in bot");
    assert_eq!(arena.read(GAMES), before);

    fs::remove_file(arena.path("mine.py")).unwrap();
    arena.run("new mine.py --strong").succeeds();
    arena.run("ladder add mine.py:EFFORT=1 --as mine.py").succeeds().prints("version 2: ");
    let versions = &bot(&arena, "mine.py")["versions"];
    assert!(versions[0]["rating_high"].as_f64() < versions[1]["rating_low"].as_f64(), "{versions}");
    arena.run("ladder show").succeeds().prints("mine.py: v1 ").prints(", v2 ");
}

#[test]
fn the_copy_plays_on_with_its_modules_and_data_when_the_folder_has_moved() {
    let arena = Arena::new();
    let source = "import helper\nPLACE = int(open('place.txt').read() + open(__file__[:-2] + 'txt').read())\n\
                  def move(board, me): return helper.pick(legal_moves(board, me), PLACE)";
    arena.write("work/mine.py", source).write("work/place.txt", "-1").write("work/other.py", "");
    arena.write("work/mine.txt", " ");
    arena.write("work/helper.py", "def pick(cells, place): return cells[place]");
    arena.run("ladder add work/mine.py --ladder first").succeeds();
    arena
        .write("work/place.txt", "0")
        .run("ladder add work/mine.py --ladder first")
        .prints("version 2");

    fs::remove_dir_all(arena.path("work")).unwrap();
    fs::rename(arena.path("first"), arena.path("ladder")).unwrap();
    arena.run("ladder run --games 10").succeeds();
    let mine = bot(&arena, "work/mine.py");
    assert_eq!((&mine["games"], &mine["forfeits"]), (&70.into(), &0.into()));
    assert_eq!(mine["versions"][0]["games"], 60);
    let home = fs::read_dir(arena.path("ladder/bots")).unwrap().next().unwrap().unwrap().path();
    for name in ["mine.py", "mine.txt", "place.txt", "helper.py"] {
        assert!(home.join(name).is_file(), "{name}");
    }
    assert!(!home.join("other.py").exists());
}

#[test]
#[ignore = "slow: it places several bots in a ladder"]
fn compiled_bots_programs_and_students_folders_are_copied_too() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("work/ann/main.py", FIRST_PY).run("new work/mine.c").succeeds();
    let include = format!("-I{ROOT}/engine/strategy/include");
    let mut cc = arena.write("built.c", FIRST_C).program("cc");
    Run::of(cc.args(["-shared", "-fPIC", &include, "-owork/built.so", "built.c"])).succeeds();
    arena.write("work/bob/bot.sh", "echo hello\nread -r line\nexit 42");
    let program = "'program:folder=work/bob,command=sh bot.sh'";
    arena.run(&format!("ladder add work/mine.c work/built.so work/ann/ {program}")).succeeds();
    fs::remove_dir_all(arena.path("work")).unwrap();
    let run = arena.run("ladder run --games 120").succeeds();
    assert!(!run.stderr.contains("cannot play"), "{}", run.stderr);
    for name in ["work/mine.c", "work/built.so", "work/ann"] {
        assert_eq!(bot(&arena, name)["forfeits"], 0);
        arena.run(&format!("ladder retire {name}")).succeeds();
    }
    arena.run("ladder run --games 2").succeeds().warns("status: 42");
}

#[test]
fn a_class_is_added_at_once_and_who_cannot_play_keeps_nobody_out() {
    let arena = Arena::new();
    let faulty = "def move(board, me): return 'oops'";
    arena.write("a.py", FIRST_PY).write("b.py", "def move(").write("c.py", faulty);
    arena.write("t34.js", FIRST_JS).run("ladder add b.py").exits(2).warns("b.py");
    assert!(!arena.path("ladder").exists());

    let run = arena.run("ladder add a.py b.py c.py t34.js a.py").succeeds();
    let run = run
        .warns("b.py was not added")
        .warns("t34.js was not added to the ladder: the bot does not play 6x6");
    assert_eq!(run.stdout.lines().count(), 2);
    arena.run(command_after("to see it again:", &run.stderr)).succeeds().prints("oops");
    let faulty = bot(&arena, "c.py");
    assert!(faulty["forfeits"] == faulty["games"] && faulty["games"].as_u64() >= Some(60));

    arena.run("ladder add t34.js --ladder hex").succeeds();
    assert_eq!(arena.json("ladder show --ladder hex")["game"], "hex");
}

#[test]
fn run_plays_that_many_new_games_and_the_same_ones_on_any_number_of_jobs() {
    let played = [1, 3].map(|jobs| {
        let arena = Arena::new();
        arena.run(&format!("ladder add stable:depth=1 mcts:playouts=9 --jobs {jobs}")).succeeds();
        let placed = shown_games(&arena);
        for count in [33, 200] {
            arena.run(&format!("ladder run --games {count} --jobs {jobs}")).succeeds();
        }
        assert_eq!(shown_games(&arena), placed + 233);
        games(&arena)
    });
    assert_eq!(played[0], played[1]);
    let different: HashSet<_> = played[0].iter().map(|it| (&it["start"], &it["moves"])).collect();
    assert_eq!(different.len(), played[0].len());
}

#[test]
fn an_add_that_was_stopped_anywhere_resumes_to_the_games_of_a_whole_one() {
    let (arena, add) = (Arena::new(), "ladder add stable:depth=1 mcts:playouts=3 mcts:playouts=9");
    arena.run(&format!("{add} --jobs 1")).succeeds();
    let (whole, text) = (games(&arena), arena.read(GAMES));
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let first_game = lines.len() - whole.len();
    for kept in [0, 3, 16, 37, 70, whole.len() - 2] {
        // With several jobs, a game can finish before an earlier game does. So the cut file skips
        // one game and keeps the next.
        let overtaker = lines[first_game + kept + 1];
        arena.write(GAMES, lines[..first_game + kept].concat() + overtaker).run(add).succeeds();
        assert!(games(&arena) == whole, "after {kept} games");
    }
}

#[test]
fn every_game_is_played_under_the_limits_of_the_first() {
    let arena = Arena::new();
    let hog = "function t1move() { return new Uint8Array(100e6).fill(1).length; }";
    arena.write("t1.js", hog).run("ladder add stable:depth=1 --game hex --memory 64").succeeds();
    arena.run("ladder add t1.js").succeeds().warns("64 MB");
    arena.run("ladder retire stable:depth=1").succeeds();
    arena.run("ladder run --games 2").succeeds().warns("64 MB").prints("(5 s a move, 64 MB)");
    let limits = &arena.json("ladder show")["limits"];
    assert_eq!([&limits["move_time"], &limits["memory"]], [&json!(5.0), &json!(64)]);
}

#[test]
fn other_limits_are_refused_before_any_game_and_the_same_ones_are_accepted() {
    let arena = Arena::new();
    arena.run(&format!("{QUICK} --move-time 2")).succeeds();
    let text = arena.read(GAMES);
    for command in ["ladder run", "ladder add mcts:playouts=9"] {
        for (flag, kept) in [
            (
                "--move-time 0.02",
                "2 s a move, so that its ratings are comparable: leave out --move-time",
            ),
            ("--memory 64", "with 1024 MB of memory for each bot"),
            ("--in-process", "leave out --in-process"),
        ] {
            arena.run(&format!("{command} {flag}")).exits(2).warns(kept);
        }
    }
    assert_eq!(arena.read(GAMES), text);
    arena.run("ladder run --games 2 --move-time 2.0 --memory 1024 --seed 9").succeeds();

    let newer = arena.read("ladder/limits.json").replace("\"format\":1", "\"format\":3");
    for (file, message) in [(newer.as_str(), "upgrade reversi"), ("{", "limits.json: the file is")]
    {
        arena.write("ladder/limits.json", file).run("ladder run").exits(2).warns(message);
    }
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_ladder_keeps_to_its_protections_but_only_a_flag_switches_one_off() {
    let arena = Arena::new();
    arena.run(QUICK).succeeds();
    arena.run("ladder run --no-sandbox").exits(2).warns("leave out --no-sandbox");

    arena.run(&format!("{QUICK} --ladder open --no-sandbox --in-process")).succeeds();
    let run = |flags| arena.run(&format!("ladder run --games 2 --ladder open {flags}"));
    run("--in-process").exits(2).warns("add --no-sandbox");
    run("--no-sandbox").exits(2).warns("add --in-process");
    run("--no-sandbox --in-process").succeeds().prints("no sandbox");
}

#[test]
fn limits_under_which_no_game_was_played_bind_nothing() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move() { for (;;); }");
    arena.run("ladder add t1.js --move-time 0.05").exits(2).warns("ran out of time");
    assert_eq!(arena.json(&format!("{QUICK} --move-time 3"))["limits"]["move_time"], 3.0);
}

#[test]
fn a_ladder_without_limits_takes_those_of_its_next_game() {
    let arena = cases_of(2);
    assert_eq!(arena.json("ladder add bots/folder --move-time 9")["limits"], Value::Null);
    arena
        .run("ladder run --games 2 --move-time 3")
        .succeeds()
        .warns("will use these from now on: 3 s a move");
    arena.run("ladder run --move-time 5").exits(2).warns("a limit of 3 s a move");
}

#[test]
fn a_retired_bot_keeps_its_rating_and_gets_no_games() {
    let arena = Arena::new();
    arena.run("ladder add stable:depth=1 mcts:playouts=9").succeeds();
    arena.run("ladder retire mcts:playouts=9 nobody").exits(2).warns("unknown bot `nobody`");
    assert_eq!(bot(&arena, "mcts:playouts=9")["retired"], false);
    let (all, own) = (shown_games(&arena), bot(&arena, "mcts:playouts=9")["games"].clone());
    arena.run("ladder retire mcts:playouts=9").succeeds();
    arena.run("ladder add mcts:playouts=9").succeeds().prints("this bot is retired");
    arena.run("ladder run --for 200ms").succeeds().prints("retired");
    assert_eq!(bot(&arena, "mcts:playouts=9")["games"], own);
    assert!(shown_games(&arena) > all);
    arena.run("ladder retire stable:depth=1").succeeds();
    arena.run("ladder run").exits(2).warns("no bot that can play");
    arena.run("ladder add stable --as stable:depth=1").succeeds().prints("no longer retired");
}

#[test]
fn a_bot_whose_copy_is_gone_sits_out_and_single_games_take_turns_with_the_colours() {
    let arena = Arena::new();
    arena.write("a.py", FIRST_PY).run("ladder add a.py").succeeds();
    arena.run(QUICK).succeeds();
    fs::remove_dir_all(arena.path("ladder/bots")).unwrap();
    let colours = [(); 2].map(|()| {
        arena.run("ladder run --games 1").succeeds().warns("a.py@1 cannot play");
        games(&arena).pop().unwrap()["black"] == "mine@1"
    });
    assert_ne!(colours[0], colours[1]);
}

#[test]
fn its_games_open_in_replay_and_analyse() {
    let arena = Arena::new();
    arena.run(QUICK).succeeds();
    assert_eq!(arena.run(&format!("replay {GAMES}")).succeeds().stdout.lines().count(), 60);
    arena.run(&format!("replay {GAMES} 59")).succeeds().prints("mine@1");
    arena.run(&format!("analyse {GAMES} 7")).succeeds().prints("game 7: ");
}

/// Kills `ladder run` this many times, each time at another moment. Asserts that no game is lost
/// once `ladder show` has counted it.
fn assert_survives_kills(kills: u64) {
    let arena = Arena::new();
    arena.run(QUICK).succeeds();
    for kill in 0..kills {
        let (size, mut run) = (arena.size(GAMES), arena.start("ladder run --for 1h"));
        if kill % 5 > 0 {
            eventually("a game", || arena.size(GAMES) > size);
        }
        thread::sleep(Duration::from_micros(kill * 7919 % 20_000));
        let (counted, bytes) = (shown_games(&arena), fs::read(arena.path(GAMES)).unwrap());
        run.kill().unwrap();
        run.wait().unwrap();
        assert!(shown_games(&arena) >= counted);
        let whole_lines = &bytes[..bytes.iter().rposition(|&it| it == b'\n').unwrap()];
        assert!(fs::read(arena.path(GAMES)).unwrap().starts_with(whole_lines));
    }
    let shown = arena.json("ladder run --games 2");
    let numbers: HashSet<_> = games(&arena).iter().map(|it| it["number"].as_u64()).collect();
    assert_eq!(shown["games"], numbers.len());
    fs::remove_file(arena.path("ladder/totals.json")).unwrap();
    assert_eq!(arena.json("ladder show"), shown);
}

#[test]
fn a_kill_loses_no_game_that_was_shown() {
    assert_survives_kills(5);
}

#[test]
#[ignore = "slow: it kills the program 50 times"]
fn fifty_kills_lose_no_game_that_was_shown() {
    assert_survives_kills(50);
}

#[test]
fn a_full_disk_and_a_second_writer_are_refused_and_lose_nothing() {
    let arena = Arena::new();
    arena.run(QUICK).succeeds();
    // The file size limit also applies to the in-memory files that hold the plugins, so it cannot
    // be small. The games file is padded until it is just under the limit.
    let padded = arena.read(GAMES) + &format!("{:999}\n", "").repeat(((32 << 20) - 40_000) / 1000);
    let script = "ulimit -f 65536 && exec \"$0\" ladder run --games 5000";
    let full = Run::of(arena.write(GAMES, padded).program("sh").args(["-c", script, PROGRAM]));
    full.exits(1).warns("the results already in the file are safe");
    let kept = shown_games(&arena);
    assert!(kept > 60);
    assert_eq!(arena.json("ladder run --games 4")["games"], kept + 4);

    let (size, mut run) = (arena.size(GAMES), arena.start("ladder run --for 1h --jobs 1"));
    eventually("a game", || arena.size(GAMES) > size);
    let second = arena.run("ladder add mcts:playouts=9");
    run.kill().unwrap();
    run.wait().unwrap();
    second.exits(2).warns("another reversi command is writing");
}

#[test]
fn its_file_reads_the_same_however_it_was_saved_and_a_torn_end_is_mended() {
    let arena = Arena::new();
    let (shown, text) = (arena.json(QUICK), arena.read(GAMES));
    for saved in as_people_save(&text).into_iter().chain([format!("{text}{{\"numb").into()]) {
        assert_eq!(arena.write(GAMES, saved).json("ladder show"), shown);
        assert_eq!(arena.json("ladder run --games 2")["games"], 62);
        fs::remove_file(arena.path("ladder/totals.json")).unwrap();
        assert_eq!(shown_games(&arena), 62);
    }
}

#[test]
fn mistakes_are_named() {
    let arena = Arena::new();
    arena.run("ladder show").exits(2).warns("there is no ladder in the folder ladder");
    arena.write("a.py", FIRST_PY).run(QUICK).succeeds();
    let text = arena.read(GAMES);
    for (command, message) in [
        ("add a.py --as house", "built-in bots has that name"),
        ("add stable:depth=3 --as house", "built-in bots has that name"),
        ("add a.py house --as b", "--as can name only one bot"),
        ("add a.py --game 8x8", "this ladder is for 6x6"),
        ("retire house", "is a rung (a built-in bot), so it cannot be retired"),
        ("retire mien", "did you mean `mine`"),
        ("run --games 0", "games must be from 1"),
        ("run --for 10", "unit"),
    ] {
        arena.run(&format!("ladder {command}")).exits(2).warns(message);
    }
    assert_eq!(arena.read(GAMES), text);

    for (damaged, message) in [
        (text.replacen("\"ladder\":1", "\"ladder\":2", 1), "upgrade reversi"),
        (text.replacen("\"add\"", "\"ad\"", 1), "games.jsonl:2: this line is damaged"),
        (text.replace("\"illegal\":[0,0]", "\"illegal\":[9,0]"), "is impossible"),
        ("my thesis".into(), "is not a ladder's file"),
    ] {
        arena.write(GAMES, &damaged).run("ladder add a.py").exits(2).warns(message);
        assert_eq!(arena.read(GAMES), damaged);
    }
}
