//! Tests bots that are separate programs, which talk to the engine over stdin and stdout.

use crate::arena::{Arena, eventually, lacks};

const SPEAKER: &str = include_str!("../bots/speaker.py");
const HELPERS: &str = include_str!("../../plugins/python/src/reversi_course/__init__.py");
const FLAGS: &str = "stable:depth=1 --games 2 --seed 2 --game 8x8";

fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("bot/speaker.py", SPEAKER).write("bot/reversi_course.py", HELPERS);
    arena
}

fn speaker(protocol: &str) -> String {
    let option = protocol.replace("toronto", "columbia");
    format!("'program:protocol={option},folder=bot,command=python3 speaker.py {protocol}'")
}

#[test]
fn a_program_of_each_protocol_plays_the_games_of_its_plain_twin() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("swapped/reversi_course.py", HELPERS);
    arena.write("swapped/speaker.py", SPEAKER.replace("SWAP = False", "SWAP = True"));
    let twin = arena.games_of_first(FLAGS);
    for protocol in ["line", "caltech", "columbia", "toronto", "codingame", "nboard"] {
        let command = format!("match {} {FLAGS}", speaker(protocol));
        assert_eq!(arena.games(&command), twin, "{protocol}");
        let swapped = command.replace("=bot", "=swapped").replace("--games 2", "--games 1");
        assert_ne!(arena.games(&swapped)[0], twin[0], "{protocol}");
    }
}

#[test]
fn a_protocol_says_what_it_cannot_do_and_the_other_commands_take_it() {
    if lacks("python3") {
        return;
    }
    let (arena, caltech) = (arena(), speaker("caltech"));
    for (command, words) in [
        (format!("{caltech} --openings random:2"), "the bot cannot start from an opening"),
        (format!("{caltech} --game hex"), "does not play hex; it plays 8x8"),
        ("program:protocol=nbord".into(), "did you mean `nboard`?"),
        ("program:depth=3,command=x".into(), "the line protocol cannot set a depth"),
        ("program:command=./absent".into(), "cannot run `./absent`"),
    ] {
        arena.run(&format!("match {command}")).exits(2).warns(words);
    }
    arena.run(&format!("check {caltech}")).succeeds().prints("8x8: 4 situations");
    arena.run(&format!("review {caltech} --games 2")).succeeds();

    let entry = "[[strategy]]\nname = 'it'\nplugin = 'program'\noptions = { protocol = 'nboard', \
                 folder = '../bot', command = 'python3 speaker.py nboard' }";
    arena.write("away/bots.toml", entry);
    assert_eq!(arena.json("match it --games 2 --manifest away/bots.toml")["forfeits"][0], 0);
    let rows = arena.json(
        "grade '.:protocol=caltech,command=python3 speaker.py caltech' --student bot --games 1",
    );
    assert_eq!(rows["students"][0]["games"], 1, "{rows}");
}

#[test]
fn a_program_that_misbehaves_loses_its_own_game_for_the_true_reason() {
    let arena = Arena::new();
    for (deed, words) in [
        ("echo last words >&2; exit 3", "without answering, with exit status: 3"),
        ("echo last words >&2; exit 0", "last words"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("exec cat /dev/zero", "printed more than 1 MiB without answering"),
        ("exec yes >&2", "loses on time"),
        ("echo perhaps; read turn", "answered \"perhaps\", which is not a move"),
        ("sleep 1000", "it gave no answer in"),
    ] {
        // As Black, the script plays its first legal move. As White, the script runs `deed`.
        let script = format!(
            "read game; echo ready\nwhile read cells side move rest; do\n\
             if [ $side = X ]; then echo $move; else {deed}; fi\ndone"
        );
        arena.write("bot.sh", script);
        let command = "match 'program:command=sh bot.sh' --games 3 --move-time 0.2 --jobs 1";
        arena.run(&format!("{command} --out out.jsonl --force")).succeeds().warns(words);
        let ends = arena.record("out.jsonl").into_iter().map(|game| game["end"] == "finished");
        assert_eq!(ends.collect::<Vec<_>>(), [true, false, true], "{deed}");
    }
    eventually("the killed programs are gone", || arena.processes().is_empty());
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_program_reads_its_own_folder_and_no_other() {
    let arena = Arena::new();
    arena.write("secret", "s3cret").write("bot/own", "0wn");
    let secret = arena.path("secret");
    arena.write("bot/bot.sh", format!("cat own {} >&2; echo x >> own; exit 1", secret.display()));
    let run = arena.run("match 'bot:command=sh bot.sh'").exits(2);
    assert!(!run.warns("0wn").warns("Permission denied").stderr.contains("s3cret"));
    assert_eq!(arena.read("bot/own"), "0wn");
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_link_in_a_students_folder_opens_nothing() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("secret.py", "raise ValueError('s3cret')");
    arena.write("class/ann/bot.py", include_str!("../bots/conventions/zju/bot.py"));
    arena.write("class/ann/rules.py", "first = None");
    std::os::unix::fs::symlink(arena.path("secret.py"), arena.path("class/ann/board.py")).unwrap();
    for class in ["class", "'class:command=python3 board.py'"] {
        let run = arena.run(&format!("grade {class} --student ann --json"));
        assert!(run.stdout.contains(r#""status":"error""#) && !run.stdout.contains("s3cret"));
    }
}
