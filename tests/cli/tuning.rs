//! Tests the command `tune`, and the options that override a script's constants.

use crate::arena::{Arena, FIRST_JS, FIRST_PY};

/// A Python bot whose constant `CORNER` has the wrong sign, so that the bot avoids corners. The
/// constant `IDLE` has no effect.
const WRONG_PY: &str = "CORNER = -40\nIDLE = 0.5\nEDGES = (0, 5)\n\
    def move(board, me):\n    \
    worth = lambda r, c: CORNER * (r in EDGES and c in EDGES) - len(flips(board, r, c, me))\n    \
    return max(legal_moves(board, me), key=lambda cell: worth(*cell))\n";

#[test]
fn an_option_sets_a_constant_before_what_depends_on_it() {
    let arena = Arena::new();
    let python = "PLACE, STRICT = -1, True\nWORD = 'a'\nCHOSEN = PLACE\n\
                  assert not STRICT and WORD == '\"\\\\'\n\
                  def move(board, me): return legal_moves(board, me)[CHOSEN]";
    arena.write("first.py", FIRST_PY).write("mine.py", python);
    assert_eq!(
        arena.games("match 'mine.py:PLACE=00,STRICT=false,WORD=\"\\'"),
        arena.games("match first.py")
    );

    let javascript = format!("const LEAST = 99, BAR = LEAST\n{}", FIRST_JS.replace("> 0", "> BAR"));
    arena.write("t34.js", FIRST_JS).write("mine.js", javascript);
    assert_eq!(arena.games("match mine.js:LEAST=0"), arena.games("match t34.js"));
    assert_ne!(arena.games("match mine.js"), arena.games("match t34.js"));
}

#[test]
fn a_wrong_constant_is_an_error_that_lists_the_known_ones() {
    let arena = Arena::new();
    arena.write("mine.py", WRONG_PY).run("list mine.py").prints("CORNER=-40");
    arena.run("tournament mine.py:CORNR=3 house").exits(2).warns("the bot's file has CORNER, IDLE");
    arena.run("match mine.py:CORNER=high").exits(2).warns("takes a number");
    arena.run("match mine.py:CORNER=3 --out r.jsonl").succeeds();
    let manifest =
        "[[strategy]]\nname = 'mine.py:CORNER=3'\nplugin = 'mine.py'\noptions = { CORNER = 4 }";
    arena.write("strategies.toml", manifest);
    arena.run("match mine.py:CORNER=3 --out r.jsonl --resume").exits(2).warns("have changed");
}

#[test]
#[ignore = "slow: it runs whole tunings"]
fn a_wrong_weight_gains_over_100_elo_and_an_idle_one_nothing() {
    let arena = Arena::new();
    let tuned =
        arena.write("mine.py", WRONG_PY).json("tune mine.py --param CORNER=-50..50 --games 256");
    assert!(tuned["options"]["CORNER"].as_i64() > Some(0) && tuned["gain"] == true, "{tuned}");
    assert!(tuned["test"]["elo"].as_f64() > Some(100.0), "{tuned}");
    arena
        .run("tune mine.py --param IDLE=0..1 --games 32")
        .succeeds()
        .prints("the tuning found no better ones");
}

#[test]
fn a_plugins_option_is_tuned_alike_on_any_number_of_jobs_and_after_a_stop() {
    let (arena, tune) = (Arena::new(), "tune mcts:playouts=2 --param playouts=1..40");
    let whole = arena.run(&format!("{tune} --games 320 --jobs 1 --out whole")).succeeds();
    let whole = whole.prints("The tuned values are stronger").warns("after 160 games: playouts=");

    arena.run(&format!("{tune} --games 130 --out part")).succeeds();
    arena.write("part", arena.read("part") + "[0.5,");
    let rest = arena.run(&format!("{tune} --games 320 --jobs 3 --out part --resume")).succeeds();
    assert!(!rest.stderr.contains("after 160 games"));
    assert_eq!((rest.stdout, arena.read("part")), (whole.stdout, arena.read("whole")));

    arena.run(&format!("{tune} --games 320 --seed 2 --out other")).succeeds();
    assert_ne!(arena.read("other").lines().last(), arena.read("whole").lines().last());
    arena.run(&format!("{tune} --out part")).exits(2).warns("already exists");
    arena.run(&format!("{tune}0 --out part --resume")).exits(2).warns("it tunes playouts=1..40 ");
}

#[test]
fn wrong_ranges_are_named() {
    for (arguments, message) in [
        ("stable --param depth=1-4", "write NAME=LOW..HIGH"),
        ("stable --param depth=4..1", "LOW must be less than HIGH"),
        ("stable --param depth=0..4", "takes a whole number from 1"),
        ("stable --param deph=1..4", "did you mean `depth`"),
        ("stable --param depth=1..4 --param depth=2..3", "two ranges"),
        ("champion --param nodes=1..400", "no plain number to start from"),
        ("stable --param depth=1..4 --games 0", "games must be from 1"),
    ] {
        Arena::new().run(&format!("tune {arguments}")).exits(2).warns(message);
    }
}

#[test]
fn the_first_fault_is_shown_with_its_values() {
    let source = "N = 9\ndef move(board, me): return legal_moves(board, me)[0 // N]";
    let arena = Arena::new();
    let run = arena.write("mine.py", source).run("tune mine.py --param N=0..1 --games 8 --jobs 1");
    let run = run
        .succeeds()
        .warns("mine.py with N=0 (")
        .warns("line 2")
        .warns("outside its --param range");
    assert_eq!(run.stderr.matches("mine.py with").count(), 1);
}

#[test]
fn a_tuning_starts_from_balanced_openings_unless_it_began_with_random_ones() {
    let (arena, tune) = (Arena::new(), "tune stable --param depth=1..2");
    arena.run(&format!("{tune} --games 32 --out new")).succeeds();
    assert!(arena.read("new").contains(r#""openings":"balanced:1""#));
    arena.run(&format!("{tune} --games 32 --out old --openings random:6")).succeeds();
    arena.run(&format!("{tune} --games 64 --out old --resume")).succeeds();
    assert_eq!(arena.read("old").lines().count(), 3);
}
