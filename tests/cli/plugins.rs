//! Tests users' own plugins: a Rust crate, a shared library or a C file.

use std::fs;

use crate::arena::{Arena, FIRST_C, ROOT, Run, lacks};

#[test]
fn a_copy_of_stable_plays_and_once_broken_spoils_nothing_else() {
    let (arena, original) =
        (Arena::new(), |file| fs::read_to_string(format!("{ROOT}/plugins/stable/{file}")).unwrap());
    arena.write("plugins/mine/Cargo.toml", original("Cargo.toml").replace("../..", ROOT));
    arena.write("plugins/mine/src/lib.rs", original("src/lib.rs"));
    let entry = |name, plugin| format!("[[strategy]]\nname = \"{name}\"\nplugin = \"{plugin}\"\n");
    arena.write(
        "strategies.toml",
        entry("mine", "plugins/mine") + &entry("a", "house") + &entry("b", "random"),
    );
    assert_eq!(arena.games("match mine a"), arena.games("match stable house"));

    arena.write(
        "plugins/mine/src/lib.rs",
        original("src/lib.rs").replace("self.depth", "self.deep"),
    );
    let results = arena
        .run("--json")
        .warns("mine is withdrawn")
        .warns("no field `deep`")
        .warns("src/lib.rs:")
        .json();
    assert_eq!(results["standings"][2]["forfeits"], 20);
    assert_eq!(results["pairings"][2]["forfeits"], serde_json::json!([0, 0]));
    arena.run("match mine").exits(2).warns("does not compile");
}

#[test]
#[ignore = "slow: it runs cargo several times"]
fn copies_of_a_crate_play_their_own_code_from_one_target_folder() {
    let arena = Arena::new();
    arena.run("new one --lang rust").succeeds();
    Run::of(arena.program("cp").args(["-a", "one", "two"])).succeeds();
    for name in ["one", "two"] {
        let source = format!("{name}/src/lib.rs");
        arena.write(&source, arena.read(&source).replace("Looks ahead", &format!("Is {name}")));
    }
    let run = Run::of(arena.command("list one two").env("CARGO_TARGET_DIR", arena.path("shared")));
    run.succeeds().prints("Is one").prints("Is two");
}

#[test]
fn the_c_header_matches_the_engine_field_for_field() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::with_misfit();
    arena.write("odd: name.c", FIRST_C);
    for game in ["6x6", "8x8", "hex"] {
        let games =
            |bot| arena.games(&format!("match '{bot}' random --game {game} --openings random:3"));
        assert_eq!(games("odd: name.c"), games("misfit.so"));
    }
    arena.run("match 'odd: name.c:level=10'").exits(2).warns("from 1 to 9");
    arena.run("match 'odd: name.c:level=8'").exits(2).warns("open got the wrong arguments");
}

#[test]
fn a_library_that_is_no_plugin_of_this_version_is_refused() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    for (source, cause) in [
        (format!("#define VERSION 99\n{FIRST_C}"), "ABI version 99, but this engine has version 1"),
        ("int answer = 42;".into(), "exports no `reversi_entry`"),
        ("void *reversi_entry(void) { return 0; }".into(), "returned null"),
        (
            "__attribute__((constructor)) void crash(void) { __builtin_abort(); }".into(),
            "it aborted",
        ),
    ] {
        let include = format!("-I{ROOT}/engine/strategy/include");
        Run::of(
            arena
                .write("bot.c", source)
                .program("cc")
                .args(["-shared", "-fPIC", &include, "-obot.so", "bot.c"]),
        )
        .succeeds();
        arena.run("match bot.so").exits(2).warns("bot.so: ").warns(cause);
        arena.run("list bot.so").exits(2).warns(cause);
    }
    arena.write("bot.c", "\nint broken(").run("match bot.c").exits(2).warns("bot.c:2");
}

#[test]
fn a_missing_c_compiler_is_named() {
    Run::of(Arena::new().write("bot.c", "").command("match bot.c").env("PATH", "/nowhere"))
        .exits(1)
        .warns("`cc`");
}
