//! Tests the Go Text Protocol (GTP) in both directions: outside engines as bots, and `reversi gtp`
//! as an engine.

use std::fs::File;

use serde_json::{Value, json};

use crate::arena::{Arena, PROGRAM, Run, lacks};

/// An 8x8 opening after which Black has no legal move and must pass.
const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

fn play_twenty(command: &str) -> Vec<Value> {
    let arena = Arena::new();
    arena.write("openings.txt", format!("{BEFORE_A_PASS}\nf5\nf5d6\nf5f6\nf5f4\n"));
    let games = arena
        .games(&format!("match 'gtp:command={command}' random --games 20 --openings openings.txt"));
    assert!(games.len() == 20 && games.iter().all(|game| game["end"] == "finished"), "{games:?}");
    assert_eq!(games[0]["moves"][0], "pass");
    games
}

#[test]
fn twenty_games_with_rhino_end_without_a_forfeit() {
    if !lacks("gtp-rhino") {
        play_twenty("gtp-rhino -l 1");
    }
}

#[test]
fn twenty_games_with_our_own_engine_end_without_a_forfeit() {
    let games = play_twenty(&format!("{PROGRAM} gtp stable"));
    let wins = games
        .iter()
        .enumerate()
        .filter(|(number, game)| game["winner"] == ["black", "white"][number % 2]);
    assert!(wins.count() >= 17);
}

fn converse(commands: &str) -> Vec<String> {
    let arena = Arena::new();
    let input = File::open(arena.write("in", commands).path("in")).unwrap();
    let run = Run::of(arena.command("gtp house").stdin(input)).succeeds();
    run.stdout.split_terminator("\n\n").map(|response| response.trim().to_owned()).collect()
}

#[test]
fn our_engine_answers_as_the_protocol_says() {
    let (commands, responses): (Vec<_>, Vec<_>) = [
        ("7 protocol_version # a comment", "=7 2"),
        ("known_command genmove\r", "= true"),
        ("list_games", "= Othello"),
        ("\nfly", "? unknown command"),
        ("boardsize 19", "? unacceptable size"),
        ("undo", "? cannot undo"),
        ("play black a1", "? illegal move"),
        ("play white d3", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("boardsize 6", "="),
        ("play B C2", "="),
        ("undo", "="),
        ("play black b3", "="),
        ("quit\nname", "="),
    ]
    .into_iter()
    .unzip();
    assert_eq!(converse(&commands.join("\n")), responses);
}

#[test]
fn our_engine_takes_a_forced_pass_spoken_or_not() {
    let colours = ["black", "white"].into_iter().cycle();
    let opening: Vec<_> = colours
        .zip(BEFORE_A_PASS.split(' '))
        .map(|(colour, cell)| format!("play {colour} {cell}"))
        .collect();
    let last =
        |pass| converse(&format!("{}\n{pass}\ngenmove white\n", opening.join("\n"))).pop().unwrap();
    assert!(["= e3", "= f6"].contains(&last("").as_str()));
    assert_eq!([last("play black pass"), last("genmove black")], [last(""), last("")]);
}

#[test]
fn an_engine_is_refused_what_it_cannot_play() {
    let (arena, engine) = (Arena::new(), format!("'gtp:command={PROGRAM} gtp house'"));
    let position = format!("{}XO{} X", "-".repeat(9), "-".repeat(53));
    arena.write("positions.txt", &position);
    arena
        .run(&format!("match {engine} --openings positions.txt"))
        .exits(2)
        .warns("from the standard start");
    arena
        .run(&format!("move {engine} --position '{position}'"))
        .exits(2)
        .warns("from the standard start");
    arena.run(&format!("match {engine} --game hex")).exits(2).warns("does not play hex");
    arena.run("match gtp:command=no-such-engine").exits(2).warns("cannot run `no-such-engine`");
    arena
        .write("my engine/e", "")
        .run("match 'gtp:command=./my engine/e -l 3'")
        .warns("command=\"./my engine/e\"");
    arena.run("match gtp").exits(2).warns("the option `command` must be set");
}

#[test]
fn an_engine_that_resigns_or_dies_forfeits() {
    let arena = Arena::new();
    arena.write(
        "club/strategies.toml",
        "[[strategy]]\nname = \"e\"\nplugin = \"gtp\"\noptions = { command = \"sh e.sh\" }",
    );
    for (on_genmove, explanation) in
        [("echo '= resign'", "gives up: it resigned"), ("exit", "ended without answering")]
    {
        arena.write(
            "club/e.sh",
            format!(
                "while read c r; do case $c in genmove) {on_genmove};; *) echo =;; esac; echo; done"
            ),
        );
        let run = arena.run("match e --games 2 --json --manifest club/strategies.toml");
        let result = run.warns(explanation).json();
        assert_eq!([&result["forfeits"], &result["illegal"]], [&json!([2, 0]), &json!([0, 0])]);
    }
}

#[test]
fn an_engine_runs_in_its_manifests_folder_and_is_sent_forced_passes_if_it_asks() {
    let arena = Arena::new();
    arena.write("o.txt", format!("{BEFORE_A_PASS} e3\n"));
    arena.write("club/bin/e.sh", format!("tee heard | {PROGRAM} gtp house"));
    let options = r#"options = { command = "sh e.sh", folder = "bin" }"#;
    arena.write("club/m.toml", format!("[[strategy]]\nname = \"e\"\nplugin = \"gtp\"\n{options}"));
    for passes in [false, true] {
        let flags = "--manifest club/m.toml --openings o.txt --games 1";
        assert_eq!(arena.json(&format!("match e:passes={passes} {flags}"))["forfeits"][0], 0);
        assert_eq!(arena.read("club/bin/heard").contains("play black pass"), passes);
    }
}
