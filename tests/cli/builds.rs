//! Tests the compiling of bots in C, C++, Java and Rust, and the cache of compiled bots.

use std::fs;

use crate::arena::{Arena, Run, lacks};

#[test]
#[ignore = "slow: it starts Java many times"]
fn new_bots_in_java_and_cpp_play_every_board_and_are_graded() {
    if lacks("javac") || lacks("c++") {
        return;
    }
    let arena = Arena::new();
    for file in ["class/Mine.java", "class/other.cpp"] {
        arena.run(&format!("new {file}")).succeeds();
        arena.write(file, format!("\u{feff}{}", arena.read(file).replace('\n', "\r\n")));
        for game in ["6x6", "8x8", "hex"] {
            let command = format!("match {file} random --games 2 --game {game} --memory 256");
            let games = arena.games(&command);
            assert!(games.iter().all(|game| game["end"] == "finished"), "{games:?}");
            assert_eq!(arena.games(&format!("{command} --no-sandbox")), games);
        }
    }
    arena.write("class/Broken.java", "class Broken { main }");
    let rows = &arena.json("grade class --games 1")["students"];
    assert!(rows[0]["note"].as_str().unwrap().contains("does not compile"), "{rows}");
    assert!(rows[1]["games"] == 1 && rows[2]["games"] == 1, "{rows}");
    arena.run("new my-bot.java").exits(2).warns("cannot be `my-bot`");
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_compiler_cannot_read_what_its_bot_may_not() {
    if lacks("cc") || lacks("c++") {
        return;
    }
    let arena = Arena::new();
    let include =
        format!("#include \"{}\"", arena.write("secret", "s3cret").path("secret").display());
    for spy in ["class/spy.c", "class/spy.cpp"] {
        let run = arena.write(spy, &include).run(&format!("match {spy}")).exits(2);
        assert!(!run.warns("Permission denied").stderr.contains("s3cret"), "{spy}");
    }
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_c_bot_includes_a_header_from_another_folder_only_if_it_is_allowed_to() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("kit/eval.h", "//").run("new own/mine.c").succeeds();
    arena.write("own/mine.c", format!("#include \"../kit/eval.h\"\n{}", arena.read("own/mine.c")));
    arena.run("match own/mine.c:data=kit --games 2").succeeds();
    arena.run("match own/mine.c --games 2 --no-sandbox").succeeds();
    // The two builds above could read the header. This run may not, so it must not reuse their
    // cached results.
    arena.run("match own/mine.c").exits(2).warns("Permission denied");
}

#[test]
#[ignore = "slow: it runs three compilers twice each"]
fn a_build_is_kept_until_one_of_its_sources_changes() {
    if lacks("cc") || lacks("c++") {
        return;
    }
    for (file, part, line) in [
        ("my bot/mine.rs", "my bot/part.rs", "mod part;"),
        ("my bot/mine.c", "my bot/part.h", "#include \"part.h\""),
        ("my bot/mine.cpp", "my bot/part.h", "#include \"part.h\""),
    ] {
        let arena = Arena::new();
        arena.run(&format!("new '{file}'")).succeeds();
        arena.write(file, format!("{}\n{line}\n", arena.read(file))).write(part, "//");
        let play = || {
            let mut command = arena.command(&format!("move '{file}' --moves d3 --game 8x8"));
            Run::of(command.env("XDG_CACHE_HOME", arena.path("cache")))
        };
        let entries = || -> Vec<_> {
            let entries = fs::read_dir(arena.path("cache/reversi/builds-1")).unwrap();
            entries.map(|it| it.unwrap().metadata().unwrap().modified().unwrap()).collect()
        };
        play().succeeds();
        let kept = entries();
        play().succeeds();
        assert!(kept.len() == 1 && entries() == kept, "{file}");
        arena.write(part, "oops");
        play().exits(2).warns("does not compile");
    }
}
