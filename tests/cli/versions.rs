//! Tests the ladder's versions as bots of other commands, such as `mine.py@2`.

use crate::arena::{Arena, FIRST_PY, START};

const LAST_PY: &str = "PLACE = -1\ndef move(board, me): return legal_moves(board, me)[PLACE]";

/// A ladder with two versions of `mine.py`, which has been deleted since.
fn two_versions(flags: &str) -> Arena {
    let arena = Arena::new();
    for source in [FIRST_PY, LAST_PY] {
        arena.write("mine.py", source).run(&format!("ladder add mine.py {flags}")).succeeds();
    }
    std::fs::remove_file(arena.path("mine.py")).unwrap();
    arena
}

#[test]
fn a_version_plays_as_it_was_added_unless_a_file_has_its_name() {
    let arena = two_versions("");
    let answer = |bot: &str| arena.run(&format!("move {bot} --position '{START}'"));
    for (bot, expected) in [
        ("mine.py@1", "c2\n"),
        ("mine.py@2", "d5\n"),
        ("mine.py@last", "d5\n"),
        ("./mine.py@1", "c2\n"),
        ("mine.py@last:PLACE=1", "b3\n"),
    ] {
        assert_eq!(answer(bot).succeeds().stdout, expected, "{bot}");
    }
    for (bot, cause) in [
        ("mine.py@3", "the newest is mine.py@2"),
        ("mine.py@lasr", "or mine.py@last"),
        ("mime.py@1", "did you mean `mine.py`"),
        ("house@1", "keeps no copies of the built-in bot"),
        ("mine.py@1 --ladder absent", "no ladder in absent"),
    ] {
        answer(bot).exits(2).warns(cause);
    }

    arena.run("ladder add mine.py@1").exits(2).warns("--as");
    arena.run("site public mine.py@1 --ladder ladder").exits(2).warns("publishes a whole ladder");
    arena.run("site public mine.py@1").succeeds();

    arena.write("mine.py", FIRST_PY);
    let result = arena.json("match mine.py mine.py@last --games 2 --out r");
    assert_eq!(result["bots"][1], "mine.py@2");
    assert_eq!(arena.record("r")[0]["white"], "mine.py@2");
    arena.run("tournament mine.py@1 mine.py@2 house --games 2").succeeds().prints("mine.py@1");

    arena.write("mine.py@2/main.py", FIRST_PY);
    assert_eq!(answer("mine.py@2").succeeds().stdout, "c2\n");
}

#[test]
fn the_command_that_repeats_a_game_names_the_version_and_its_ladder() {
    let arena = two_versions("--ladder old");
    let run = arena.run("match mine.py@last:PLACE=99 --ladder old --games 2").succeeds();
    run.warns("mine.py@2:PLACE=99").warns("--ladder old");
}
