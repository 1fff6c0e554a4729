//! Tests record files: resuming, sharding and reporting must lose no game and invent none.

use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::arena::{
    Arena, FIRST_JS, HEX_START, PROGRAM, Run, as_people_save, eventually, json_lines,
};

const LONG: &str = "match stable:depth=4 random --games 9999999 --out r.jsonl";

fn start_until(arena: &Arena, arguments: &str, bytes: u64) -> Child {
    let child = arena.start(arguments);
    eventually("the record grows", || arena.size("r.jsonl") >= bytes);
    child
}

#[test]
#[ignore = "slow: it kills the program 20 times"]
fn twenty_kills_seven_shards_and_an_unbroken_run_give_the_same_games() {
    let (arena, tournament) = (
        Arena::new(),
        "tournament stable:depth=4 mystery random --game hex --games 301 --openings random:2",
    );
    let printed = arena.run(&format!("{tournament} --out whole.jsonl")).succeeds().stdout;
    let (whole, resume) =
        (arena.record("whole.jsonl"), format!("{tournament} --out r.jsonl --resume"));

    for kill in 0..20 {
        let mut child = start_until(&arena, &resume, arena.size("whole.jsonl") * kill / 32);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(arena.size("r.jsonl") < arena.size("whole.jsonl"));
    assert_eq!(arena.run(&resume).succeeds().stdout, printed);
    assert_eq!(arena.record("r.jsonl"), whole);

    let mut merged = Vec::new();
    for shard in 0..7 {
        arena.run(&format!("{tournament} --shard {shard}/7 --out {shard}")).succeeds();
        merged.extend(arena.record(&shard.to_string()));
    }
    merged.sort_by_key(|game| game["number"].as_u64());
    assert_eq!(merged, whole);
    assert_eq!(arena.run("report 6 5 4 3 2 1 0 3 whole.jsonl").prints(&printed).stderr, "");
    arena
        .run("report 0 1 2 4 5 6")
        .succeeds()
        .warns("129 games missing from the results, numbered 6-7, 20-21,");
}

#[test]
fn ctrl_c_prints_the_standings_of_exactly_the_recorded_games() {
    let arena = Arena::new();
    let child = start_until(&arena, &format!("{LONG} --json"), 5000);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let run = Run::after(child).exits(130).warns("--resume");
    assert_eq!(
        serde_json::from_str::<Value>(&run.stdout).unwrap()["games"],
        arena.record("r.jsonl").len()
    );
}

#[test]
fn a_record_that_another_run_holds_is_left_alone() {
    let arena = Arena::new();
    let mut child = start_until(&arena, LONG, 1000);
    let runs = ["--resume", "--force"].map(|flag| arena.run(&format!("{LONG} {flag}")));
    child.kill().unwrap();
    child.wait().unwrap();
    for run in runs {
        run.exits(2).warns("another reversi command is writing to r.jsonl");
    }
}

#[test]
fn a_full_disk_ends_the_run_and_resume_finishes_it() {
    let (arena, arguments) = (Arena::new(), "match house random --games 4000");
    let script = format!("ulimit -f 2000 && exec \"$0\" {arguments} --out r.jsonl");
    Run::of(arena.program("sh").args(["-c", &script, PROGRAM]))
        .exits(1)
        .warns("with --resume to continue");
    let report = arena.run("report r.jsonl").succeeds().warns("missing");
    // The last line is usually incomplete, but the disk may happen to fill at the end of a line.
    let last_line = serde_json::from_str::<Value>(arena.read("r.jsonl").lines().last().unwrap());
    assert_eq!(report.stderr.contains("is incomplete"), last_line.is_err(), "{}", report.stderr);
    arena.run(&format!("{arguments} --out r.jsonl --resume")).succeeds();
    arena.run(&format!("{arguments} --out whole.jsonl")).succeeds();
    assert_eq!(arena.record("r.jsonl"), arena.record("whole.jsonl"));
}

#[test]
fn a_record_cut_at_any_byte_resumes_to_the_whole() {
    let (arena, arguments) =
        (Arena::new(), "match house random --games 2 --jobs 1 --out r.jsonl --resume");
    arena.run(arguments).succeeds();
    let whole = arena.read("r.jsonl");
    let line_ends = whole.match_indices('\n').flat_map(|(end, _)| [end - 1, end, end + 1]);
    for cut in (0..whole.len()).step_by(97).chain(line_ends) {
        arena.write("r.jsonl", &whole[..cut]).run(arguments).succeeds();
        assert_eq!(arena.read("r.jsonl"), whole, "cut at {cut}");
    }
}

#[test]
fn resume_refuses_what_has_changed_and_nothing_is_overwritten_unasked() {
    let arena = Arena::new();
    arena.write("t34.js", FIRST_JS).write("notes.txt", "my thesis");
    arena.run("match t34.js stable --out r.jsonl").succeeds();
    let before = arena.read("r.jsonl");
    for (arguments, cause) in [
        ("t34.js stable", "already exists"),
        ("t34.js stable --resume --seed 2", "its seed is 1, not 2"),
        ("t34.js stable --resume --games 12", "its number of games is 10, not 12"),
        ("t34.js stable --resume --illegal lose", "its rule for illegal moves is"),
        ("t34.js stable --resume --openings random:2", "its openings"),
        ("t34.js stable --resume --shard 0/2", "its shard"),
        ("t34.js house --resume", "the bot stable in place of house"),
    ] {
        arena.run(&format!("match {arguments} --out r.jsonl")).exits(2).warns(cause);
    }
    arena.write("t34.js", FIRST_JS.replace("> 0", "> 1"));
    arena
        .run("match t34.js stable --out r.jsonl --resume")
        .exits(2)
        .warns("of t34.js have changed");
    arena.run("match house --out notes.txt --resume").exits(2).warns("not a record");
    arena.write("o.txt", HEX_START).write("more.js", "//").write("strategies.toml", "#");
    for input in ["t34.js", "more.js", "o.txt", "strategies.toml"] {
        let run = arena
            .run(&format!("match t34.js:include=more.js --openings o.txt --out {input} --force"));
        run.exits(2).warns(&format!("would overwrite {input}"));
    }
    arena.run("report r.jsonl --csv r.jsonl").exits(2).warns("would overwrite r.jsonl");
    assert_eq!([arena.read("r.jsonl"), arena.read("notes.txt")], [before, "my thesis".into()]);
}

#[test]
fn report_refuses_what_cannot_be_trusted() {
    let arena = Arena::new();
    arena.run("match house random --games 2 --jobs 1 --out r.jsonl").succeeds();
    arena.run("match house random --games 2 --seed 2 --out other.jsonl").succeeds();
    arena
        .run("report r.jsonl other.jsonl")
        .exits(2)
        .warns("a different tournament: its seed is 2, not 1");

    let (whole, game) = (arena.read("r.jsonl"), arena.record("r.jsonl").remove(0));
    let lines: Vec<_> = whole.lines().collect();
    arena
        .write("bad", whole.replace("\"format\":1", "\"format\":3"))
        .run("report bad")
        .exits(2)
        .warns("the record has format version 3");
    arena
        .write("bad", [lines[0], "{\"num", lines[2]].join("\n"))
        .run("report bad")
        .exits(2)
        .warns("bad:2: this line is not a game");
    let later = whole.replace("\"schedule\":1", "\"schedule\":4");
    arena.write("bad", later).run("report bad").exits(2).warns("upgrade reversi");
    for (key, value, cause) in [
        ("moves", json!(["a1"]), "move 1, a1, flips no discs"),
        ("moves", json!(["pass"]), "move 1, pass, is not allowed"),
        ("moves", json!(["c2"]), "the game is not over"),
        ("discs", json!([36, 0]), "do not follow from its moves"),
        ("winner", Value::Null, "do not follow from its moves"),
        ("end", json!("crash"), "was played to its end"),
        ("illegal", json!([4_000_000_000_u32, 7]), "its counts of illegal moves"),
        ("illegal", json!([0, 1]), "its counts of illegal moves"),
        ("number", json!(2), "the schedule ends at game 1"),
        ("black", json!("random"), "the schedule has house as Black"),
    ] {
        let mut game = game.clone();
        game[key] = value;
        arena
            .write("bad", format!("{}\n{game}\n", lines[0]))
            .run("report bad")
            .exits(2)
            .warns("bad:2: game ")
            .warns(cause);
    }
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let arena = Arena::new();
    arena.run("tournament house random stable --out r.jsonl").succeeds();
    let (whole, expected) = (arena.read("r.jsonl"), arena.run("report r.jsonl").succeeds().stdout);
    let edited =
        [whole.replace("\"c2\"", "\"C2\"").replace(',', ", ").into(), whole.repeat(2).into()];
    for saved in as_people_save(&whole).into_iter().chain(edited) {
        let run = arena.write("saved", saved).run("report saved");
        assert_eq!([run.stdout, run.stderr], [expected.clone(), String::new()]);
    }
}

#[test]
fn report_gives_results_by_colour_and_csv_in_which_names_stay_text() {
    let arena = Arena::new();
    arena.write("strategies.toml", "[[strategy]]\nname = \"=1+1, \\\"x\\\"\"\nplugin = \"stable\"");
    arena.run("match '=1+1, \"x\"' random --games 5 --out r.jsonl").succeeds();
    arena
        .run("report r.jsonl --csv out.csv")
        .succeeds()
        .prints("By colour")
        .prints("3-0-0")
        .prints("2-0-0");
    assert!(
        arena
            .read("out.csv")
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("\"'=1+1, \"\"x\"\"\",5,5,0,0,5,")
    );
}

#[test]
fn replay_prints_a_transcript_from_the_standard_start() {
    let arena = Arena::new();
    arena
        .write("o.txt", "f5d6c3")
        .run("match random house --game 8x8 --openings o.txt --out r.jsonl")
        .succeeds();
    let moves: Vec<String> =
        serde_json::from_value(arena.record("r.jsonl")[4]["moves"].take()).unwrap();
    let transcript = format!("f5d6c3{}\n", moves.concat().replace("pass", ""));
    arena.run("replay r.jsonl 4").prints("4. house (White) plays").prints(&transcript);
    assert_eq!(arena.run("replay r.jsonl 4 --transcript").stdout, transcript);
    arena.run("replay r.jsonl 10").exits(2).warns("has no game 10");
}

#[test]
fn a_record_that_was_torn_anywhere_can_be_joined_to_another() {
    let arena = Arena::new();
    let printed = arena.run("match house random --games 2 --out r.jsonl").succeeds().stdout;
    let whole = arena.read("r.jsonl");
    for cut in (20..whole.len()).step_by(211).chain([whole.len() - 1]) {
        for gap in
            ["", "\n"].into_iter().filter(|gap| gap.is_empty() || whole[..cut].contains('\n'))
        {
            let run =
                arena.write("joined", [&whole[..cut], gap, &whole].concat()).run("report joined");
            let is_torn = !whole[..cut].trim_end().ends_with('}');
            assert_eq!(
                run.succeeds().prints(&printed).stderr.contains("is incomplete"),
                is_torn,
                "{cut}"
            );
        }
    }
}

#[test]
fn a_record_resumes_however_it_was_saved() {
    let (arena, arguments) =
        (Arena::new(), "tournament house random stable --out r.jsonl --resume");
    let printed = arena.run(arguments).succeeds().stdout;
    let whole = arena.read("r.jsonl");
    for saved in as_people_save(&whole[..whole.len() / 2]) {
        assert_eq!(arena.write("r.jsonl", saved).run(arguments).succeeds().stdout, printed);
        assert_eq!(arena.run("report r.jsonl").prints(&printed).stderr, "");
    }
}

/// The expected hash is a constant, so a script's hash cannot depend on how the engine or its
/// adapters were built.
#[test]
fn a_scripts_hash_is_that_of_its_own_code() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move() { return 0; }");
    arena.run("match t1.js random --games 2 --out r.jsonl").succeeds();
    assert_eq!(
        json_lines(&arena.read("r.jsonl"))[0]["bots"][0]["sha256"],
        "418a4bfde715035d851de120a037daf337685b64630917687e96f233020eff33"
    );
}
