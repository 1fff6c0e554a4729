//! Tests bots that are folders of several files, and source files that are given a protocol.

use serde_json::Value;

use crate::arena::{Arena, Run, lacks};

/// A program for the `line` protocol, which plays the legal move that `choose` finds in its line.
const MAIN: &str = r#"#include <stdio.h>
#include "player.h"
int main() {
    char line[999];
    fgets(line, sizeof line, stdin);
    for (puts("ready"); !fflush(stdout) && fgets(line, sizeof line, stdin);)
        fputs(choose(line), stdout);
}"#;
const PLAYER: &str = "#include <string.h>\nchar *choose(char *line) { return strrchr(line, ' '); }";
const SCRIPT: &str = "#!/bin/sh\nread game; cat data/greeting\n\
                      while read cells side move rest; do echo $move; done";

fn write_sources(arena: &Arena, folder: &str, extension: &str) {
    arena.write(&format!("{folder}/wrapper.{extension}"), MAIN);
    arena.write(&format!("{folder}/player.{extension}"), PLAYER);
    arena.write(&format!("{folder}/player.h"), "char *choose(char *line);");
}

fn assert_plays(arena: &Arena, bot: &str) {
    let games = arena.games(&format!("match {bot} random --games 1"));
    assert_eq!(games[0]["end"], "finished", "{bot}: {games:?}");
}

fn row<'a>(rows: &'a Value, student: &str) -> &'a Value {
    rows["students"].as_array().unwrap().iter().find(|it| it["student"] == student).unwrap()
}

#[test]
fn a_makefile_builds_the_player_from_its_source_and_not_from_old_products() {
    if lacks("make") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    write_sources(&arena, "ann/game", "c");
    let makefile = "all: Test bench\nTest: wrapper.o player.o\n\t$(CC) -o $@ $^";
    arena.write("ann/game/Makefile", makefile).write("ann/game/bench.c", "int main() {}");
    arena.write("ann/game/player.o", "old").write("ann/game/Test", b"\xcf\xfa\xed\xfe");
    assert_plays(&arena, "./ann");
    assert_eq!(arena.read("ann/game/player.o"), "old");
    assert!(!arena.path("ann/game/wrapper.o").exists());

    arena.write("ann/game/old", b"\x7fELF");
    arena.run("match ann/game:build=true,command=./old").exits(2).warns("no such program");
}

#[test]
fn a_build_is_cached_by_content_and_its_program_finds_its_data() {
    let arena = Arena::new();
    for folder in ["ann", "moved/bob"] {
        arena
            .write(&format!("{folder}/source"), SCRIPT)
            .write(&format!("{folder}/data/greeting"), "hi\n");
    }
    // Each run of the build puts the name of its own temporary folder into the program.
    let build =
        r#"build=sed "1a echo built,$PWD >&2; exit" source >bad; mv source bot; chmod +x bot"#;
    let place_of_build = |folder: &str| {
        let run = arena.run(&format!("match '{folder}:{build},command=./bad'")).exits(2);
        run.stderr.split_once("built,/").unwrap().1.lines().next().unwrap().to_owned()
    };
    let first = place_of_build("ann");
    assert_eq!(place_of_build("moved/bob"), first);
    arena.write("moved/bob/data/greeting", "hello\n");
    assert_ne!(place_of_build("moved/bob"), first);

    assert_plays(&arena, &format!("'ann:{build},command=./bot'"));
    arena.run(&format!("match 'ann:{build}'")).exits(2).warns("several programs (bad, bot)");
    let entry =
        "[[strategy]]\nname = 'it'\nplugin = '../ann'\noptions = { build = 'cp source bot' }";
    arena.write("away/bots.toml", entry);
    assert_plays(&arena, "it --manifest away/bots.toml");
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_build_stays_in_its_copy() {
    let arena = Arena::new();
    arena.write("secret", "s3cret").write("ann/own", "0wn");
    let [secret, own] = ["secret", "ann/own"].map(|name| arena.path(name).display().to_string());
    let build = format!("echo x >>{own}; ln -s {secret} link; cat link; true");
    let run = arena.run(&format!("match 'ann:build={build},command=sh -c \"cat link >&2\"'"));
    assert!(!run.exits(2).stderr.contains("s3cret"));
    assert_eq!(arena.read("ann/own"), "0wn");
    let fill = "truncate -s 200M a b; sleep 5";
    arena.run(&format!("match 'ann:build={fill}'")).exits(2).warns("wrote more than 256 MiB");
}

#[test]
fn a_failed_build_is_the_students_fault_unless_a_tool_is_missing() {
    if lacks("make") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("class/ann/Makefile", "bot: bot.c").write("class/ann/bot.c", "int main() { oops }");
    arena.write("class/bob/Makefile", "bot:\n\tg++-0.1 -o bot bot.cpp");
    let rows = arena.run("grade class --games 1 --json").stdout;
    let rows = serde_json::from_str(&rows).unwrap();
    let note = |student| row(&rows, student)["note"].as_str().unwrap();
    assert!(note("ann").contains("does not compile") && !note("ann").contains("no mark"), "{rows}");
    assert!(note("bob").contains("no mark: building this bot needs `g++-0.1`"), "{rows}");
    arena.run("match class/ann").exits(2).warns("oops");
    Run::of(arena.command("match class/ann").env("PATH", "/absent")).exits(2).warns("needs `make`");
}

#[test]
fn several_cpp_files_need_no_option() {
    if lacks("c++") || lacks("make") {
        return;
    }
    let arena = Arena::new();
    write_sources(&arena, "flat", "cpp");
    assert_plays(&arena, "flat/wrapper.cpp");
    arena.write("deep/src/main.cc", MAIN).write("deep/src/ai/search.cxx", PLAYER);
    arena.write("deep/include/player.h", "char *choose(char *line);").write("deep/tests.cpp", MAIN);
    arena.write("deep/java/Makefile", "../referee.jar: Referee.class");
    assert_plays(&arena, "./deep");
    arena.write("deep/src/Makefile", "bot: main.cc\n\t$(error -I../include)");
    std::fs::remove_dir_all(arena.path("deep/java")).unwrap();
    arena.run("match ./deep").exits(2).warns("*** -I../include");
}

#[test]
#[ignore = "slow: it starts Java several times"]
fn java_in_packages_needs_no_option() {
    if lacks("javac") {
        return;
    }
    let arena = Arena::new();
    let bot = r#"package game; import game.util.*;
        public class Bot { public static void main(String[] a) {
            var in = new java.util.Scanner(System.in);
            in.nextLine();
            System.out.println("ready");
            while (in.hasNextLine()) System.out.println(Pick.of(in.nextLine()));
        } }"#;
    let pick = r#"package game.util;
        public class Pick { public static String of(String it) { return it.split(" ")[2]; } }"#;
    arena.write("ann/src/game/Bot.java", bot).write("ann/src/game/util/Pick.java", pick);
    arena.write("flat/Bot.java", bot).write("flat/Pick.java", pick);
    for bot in ["./ann", "ann/src/game/Bot.java", "./flat"] {
        assert_plays(&arena, bot);
    }
}

/// Programs for the protocol `codingame` that play their first legal move, each with what it needs.
const CODINGAME: [[&str; 3]; 4] = [
    ["python3", "bot.py", PYTHON],
    ["node", "bot.js", JAVASCRIPT],
    ["cc", "bot.c", C],
    ["rustc", "bot.rs", RUST],
];

const PYTHON: &str = "input(); size = int(input())
while True:
    rows = [input() for _ in range(size)]
    print([input() for _ in range(int(input()))][0] + 'MSG hi')";

const JAVASCRIPT: &str = "readline(); const size = +readline();
const lines = (length) => Array.from({ length }, readline);
for (;;) { lines(size); console.log(lines(+readline())[0]); }";

const C: &str = r#"#include <stdio.h>
int main() {
    int size, n;
    char move[9];
    for (scanf("%*d %d", &size);; fflush(stdout)) {
        for (n = size; n--;) scanf("%*s");
        if (scanf("%d %s", &n, move) < 2) break;
        while (--n) scanf("%*s");
        puts(move);
    }
}"#;

const RUST: &str = r#"fn line() -> String { std::io::stdin().lines().next().unwrap().unwrap() }
fn lines(n: &str) -> Vec<String> { (0..n.parse().unwrap()).map(|_: u8| line()).collect() }
fn main() {
    let (_, size) = (line(), line());
    loop { lines(&size); println!("{}", lines(&line())[0]); }
}"#;

#[test]
fn a_file_in_any_language_takes_a_protocol_and_is_told_of_them_without_one() {
    let (arena, mut all_moves) = (Arena::new(), Vec::new());
    for [_, file, source] in CODINGAME.into_iter().filter(|[tool, ..]| !lacks(tool)) {
        let run = arena.write(file, source).run(&format!("match {file}")).exits(2);
        run.warns("protocol=NAME").warns(" line, caltech, codingame");
        let games =
            arena.games(&format!("match {file}:protocol=codingame random --games 1 --seed 1"));
        assert_eq!(games[0]["end"], "finished", "{file}");
        all_moves.push(games[0]["moves"].clone());
    }
    assert!(all_moves.iter().all(|moves| !moves.is_null() && *moves == all_moves[0]));
    arena.run("match 'program:command=sh -c exit'").exits(2).warns("protocol=NAME");
}

#[test]
fn grade_finds_the_program_among_a_students_files() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("class/ann/main.py", "import loop").write("class/ann/loop.py", PYTHON);
    arena.write("class/ann/old.py", "def move(board, me): pass");
    arena.write("class/bob.c", C);
    let rows = arena.json("grade class:protocol=codingame --games 1 --against random");
    for (student, file) in [("ann", "ann/main.py"), ("bob", "bob.c")] {
        assert!(row(&rows, student)["file"] == file && row(&rows, student)["games"] == 1, "{rows}");
    }
}
