//! Tests the options of compiled bots and of programs: constants, placeholders and variables.

use crate::arena::{Arena, START, as_people_save, lacks};

/// The same bot in each language: its argument, the tool that builds it, and its source.
const BOTS: [(&str, &str, &str); 5] = [
    ("weighted.c", "cc", include_str!("../bots/weighted/weighted.c")),
    ("weighted.cpp", "c++", include_str!("../bots/weighted/weighted.cpp")),
    ("Weighted.java", "javac", include_str!("../bots/weighted/Weighted.java")),
    ("program.rs:protocol=line", "rustc", include_str!("../bots/weighted/program.rs")),
    ("plugin.rs", "cargo", include_str!("../bots/weighted/plugin.rs")),
];
const RANGES: &str = "--param CORNER=-50..50 --param NEAR=-50..50";

fn arena_with(bot: &str, source: impl AsRef<[u8]>) -> Arena {
    let arena = Arena::new();
    arena.write("distance.rs", include_str!("../bots/weighted/distance.rs"));
    arena.write(bot.split(':').next().unwrap(), source);
    arena
}

fn with_options(bot: &str, options: &str) -> String {
    format!("{bot}{}{options}", if bot.contains(':') { ',' } else { ':' })
}

/// The results of the steps of a short tuning, and what the tuning wrote to stderr.
fn tuning(arena: &Arena, bot: &str) -> (Vec<String>, String) {
    let run = arena.run(&format!("tune {bot} {RANGES} --games 32 --out steps")).succeeds();
    (arena.read("steps").lines().skip(1).map(String::from).collect(), run.stderr)
}

/// Checks that options give the games of a file that was edited by hand.
fn assert_options_act_as_an_edit(bots: &[(&str, &str, &str)]) {
    const FLAGS: &str = "--games 2 --openings random:4";
    let (name, _, source) = BOTS[0];
    let edited = source.replace("(-30)", "9").replace("= 20", "= -0.5");
    let expected = arena_with(name, edited).games(&format!("match {name} {FLAGS}"));
    assert_ne!(arena_with(name, source).games(&format!("match {name} {FLAGS}")), expected);
    for &(bot, _, source) in bots.iter().filter(|(_, tool, _)| !lacks(tool)) {
        let (arena, set) = (arena_with(bot, source), with_options(bot, "CORNER=09,NEAR=-.5"));
        assert_eq!(arena.games(&format!("match {set} {FLAGS}")), expected, "{bot}");
        assert_eq!(arena.read(bot.split(':').next().unwrap()), source);
    }
}

#[test]
fn an_option_sets_a_constant_in_c() {
    if !lacks("cc") {
        assert_options_act_as_an_edit(&BOTS[..1]);
    }
}

#[test]
#[ignore = "slow: it runs four compilers"]
fn an_option_sets_a_constant_in_cpp_java_and_rust() {
    if !lacks("cc") {
        assert_options_act_as_an_edit(&BOTS[1..]);
    }
}

#[test]
fn a_constant_keeps_its_type_however_the_file_was_saved() {
    if lacks("cc") {
        return;
    }
    let (name, _, source) = BOTS[0];
    for saved in as_people_save(source) {
        arena_with(name, saved).run("list weighted.c").prints("CORNER=-30").prints("NEAR=20");
    }
    let arena = arena_with(name, source);
    arena.run("match weighted.c:CORNER=2.5").exits(2).warns("takes a whole number");
    arena.run("match weighted.c:CORNR=2").exits(2).warns("the bot's file has CORNER, NEAR");
    arena.run("match weighted.c --out r.jsonl").succeeds();
    arena.run("match weighted.c:NEAR=21 --out other.jsonl").succeeds();
    let hash = |record| arena.read(record).split("sha256").nth(1).unwrap()[..60].to_owned();
    assert_ne!(hash("r.jsonl"), hash("other.jsonl"));
}

#[test]
#[ignore = "slow: it runs a tuning in each language"]
fn one_build_gives_the_tuning_of_a_build_for_each_value() {
    if lacks("cc") {
        return;
    }
    let (name, _, source) = BOTS[0];
    let rigid = source.replace("// USE", "#if CORNER > 99\n#endif\nconst double ALL[] = {NEAR};");
    let (expected, notes) = tuning(&arena_with(name, rigid), name);
    assert!(notes.contains("built again for each new value of CORNER, NEAR"), "{notes}");
    assert!(expected[0].contains("1.0") || expected[0].contains("0.0"), "{expected:?}");

    for &(bot, _, source) in BOTS.iter().filter(|(_, tool, _)| !lacks(tool)) {
        let (steps, notes) = tuning(&arena_with(bot, source), bot);
        assert!(steps == expected && !notes.contains("built again"), "{bot}: {steps:?} {notes}");
    }
    let partly = source.replace("// USE", "int table[CORNER + 99];");
    let (steps, notes) = tuning(&arena_with(name, partly), name);
    assert!(steps == expected && notes.contains("each new value of CORNER, which"), "{notes}");
    let (steps, _) = tuning(&arena_with(name, source), "weighted.c --in-process");
    assert_eq!(steps, expected);
}

#[test]
#[ignore = "slow: it compiles Java for each variant"]
fn a_build_that_would_read_a_constant_too_late_is_not_used() {
    let (name, tool, source) = BOTS[2];
    if !lacks(tool) {
        let source = source
            .replace("// USE", "static final int SAME = CORNER;")
            .replace("{CORNER,", "{SAME,");
        let run =
            arena_with(name, source).run(&format!("tune {name} --param CORNER=-50..90 --games 32"));
        run.succeeds().warns("built again for each new value of CORNER");
    }
}

#[test]
fn an_option_for_a_definition_that_the_preprocessor_skips_is_refused() {
    let (name, tool, source) = BOTS[0];
    if !lacks(tool) {
        let guarded = "#include \"own.h\"\n#ifndef CORNER\n#define CORNER 1\n#endif";
        let arena = arena_with(name, source.replace("#define CORNER (-30)", guarded));
        arena
            .write("own.h", "#define CORNER 5")
            .run("match weighted.c:CORNER=9")
            .exits(2)
            .warns("can have no effect");
    }
}

#[test]
#[ignore = "slow: it runs whole tunings"]
fn wrong_weights_gain_over_100_elo_in_cpp_and_java() {
    for &(bot, _, source) in BOTS[1..3].iter().filter(|(_, tool, _)| !lacks(tool)) {
        let tuned = arena_with(bot, source).json(&format!("tune {bot} {RANGES} --games 128"));
        assert!(tuned["gain"] == true && tuned["test"]["elo"].as_f64() > Some(100.0), "{tuned}");
    }
}

/// A program that plays its legal move number `$1 + $SHIFT`, counted from 0, or else its last.
const SHELL_BOT: &str = r#"#!/bin/sh
read -r terms; echo ready
while read -r cells side moves; do
    number=$(($1 + ${SHIFT:-0}))
    for move in $moves; do [ $((number -= 1)) -lt 0 ] && break; done
    echo "$move"
done"#;

#[test]
fn a_program_takes_options_through_its_command_and_its_environment() {
    let arena = Arena::new();
    arena.write_program("bot.sh", SHELL_BOT);
    let answer =
        |options: &str| arena.run(&format!("move 'program:{options}' --position '{START}'"));
    for (options, expected) in [
        ("command=./bot.sh 0", "c2\n"),
        ("N=1,command=./bot.sh {N}", "b3\n"),
        ("N=1 + 1,command=./bot.sh {N}", "e4\n"),
        ("N=1,env_SHIFT=2,command=./bot.sh {N}", "d5\n"),
        ("N=1,env_N=2,command=sh -c \"./bot.sh {N}+${N}\"", "d5\n"),
        ("env_N=1,command=sh -c \"./bot.sh ${N}\"", "b3\n"),
    ] {
        assert_eq!(answer(options).succeeds().stdout, expected, "{options}");
    }
    answer("command=./bot.sh {N}").exits(2).warns("the placeholder {N}, but no value");
    answer("SHIFT=1,command=./bot.sh 0").exits(2).warns("env_SHIFT");

    let tune = "tune 'program:N=0,env_SHIFT=0,command=./bot.sh {N}' --games 32 --out steps";
    let tuned = arena.json(&format!("{tune} --param N=0..3 --param env_SHIFT=0..3"));
    assert!(tuned["options"]["N"].is_i64() && tuned["options"]["env_SHIFT"].is_i64(), "{tuned}");
    assert_ne!(arena.read("steps").lines().last(), Some("[0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5]"));
}
