//! Tests the commands `new`, which writes a first bot, and `check`, which looks for faults in a
//! bot.

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, command_after, lacks};

#[test]
#[ignore = "slow: it builds and checks five bots"]
fn new_then_check_then_match_works_in_every_language() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    for (path, language) in [
        ("bots/my bot", "rust"),
        ("one.rs", "rust"),
        ("mine.c", "c"),
        ("mine", "python"),
        ("t1.js", "javascript"),
    ] {
        let arena = Arena::new();
        let advice = arena.run(&format!("new '{path}' --lang {language}")).succeeds().stdout;
        arena.run(&format!("check '{path}'")).succeeds().prints("has no fault");
        let result = arena.json(command_after("To play a match with the bot, run:", &advice));
        assert_eq!([&result["forfeits"], &result["illegal"]], [&json!([0, 0]); 2]);
        arena.run(&format!("new '{path}' --lang {language}")).exits(2).warns("already exists");
    }
}

#[test]
fn add_enters_the_bot_and_keeps_the_manifest_as_it_was() {
    let (arena, old) =
        (Arena::new(), "\u{feff}# ours\r\n[[strategy]]\r\nname = \"a\"\r\nplugin = \"random\"");
    arena
        .write("club/bots.toml", old)
        .run("new club/js/mine.js --add --manifest club/bots.toml")
        .succeeds();
    assert_eq!(
        arena.read("club/bots.toml"),
        format!("{old}\r\n\r\n[[strategy]]\r\nname = \"mine\"\r\nplugin = \"js/mine.js\"\r\n")
    );
    arena.run("--manifest club/bots.toml").succeeds().prints("mine");

    arena.run("new a.js --add --manifest club/bots.toml").exits(2).warns("already used");
    assert!(!arena.path("a.js").exists());
    arena.run("new b.js --add").succeeds();
    arena.run("match b stable-4").succeeds();
}

#[test]
#[ignore = "slow: it runs `check` three times"]
fn check_finds_faults_that_only_awkward_positions_show() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let wipes_out = "any(''.join(place(board, *m, me)).count('W' if me == 'B' else 'B') == 0 for m in legal_moves(board, me))";
    for (condition, situation) in [
        (wipes_out, "where one move can flip all the opponent's discs"),
        ("''.join(board).count('.') == 1", "in a whole game"),
    ] {
        arena.write(
            "bot.py",
            FIRST_PY.replace("return", &format!("assert not ({condition})\n    return")),
        );
        let run = arena
            .run("check bot.py")
            .exits(1)
            .prints(situation)
            .prints("bot.py, line 2: AssertionError");
        arena.run(command_after("to see it again:", &run.stdout)).exits(1).warns("AssertionError");
    }
    arena.write("bot.js", FIRST_JS.replace("for (", "if (passnum) return 16;\nfor ("));
    arena.run("check bot.js").exits(1).prints("the bot returned 16");
}

#[test]
fn check_finds_a_bot_whose_games_the_seed_does_not_decide() {
    if lacks("python3") {
        return;
    }
    let source = "import random\ndef move(board, me):\n    return random.SystemRandom().choice(legal_moves(board, me))";
    Arena::new()
        .write("bot.py", source)
        .run("check bot.py")
        .exits(1)
        .prints("two runs with the same seed differ");
}

#[test]
fn check_warns_of_a_string_as_a_move_and_gives_the_time() {
    let arena = Arena::new();
    arena.write("bot.js", FIRST_JS.replace("Number(cell)", "cell"));
    arena
        .run("check bot.js")
        .succeeds()
        .prints("warning: the bot returned the string")
        .prints("ms on average");
}
