//! Tests Python bots that follow another course's calling convention, and Jupyter notebooks.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::arena::{Arena, FIRST_PY, ROOT, Run, command_after, lacks, python_with_numpy};

const RULES: &str = include_str!("../bots/conventions/rules.py");
const CTU: &str = include_str!("../bots/conventions/ctu/bot.py");

/// An arena with a copy of the example bots in `tests/bots/conventions`.
fn arena() -> Arena {
    let arena = Arena::new();
    let bots = Path::new(ROOT).join("tests/bots/conventions/.");
    Run::of(arena.program("cp").arg("-r").arg(bots).arg(".")).succeeds();
    arena
}

#[test]
#[ignore = "slow: it imports NumPy many times"]
fn a_bot_of_each_convention_plays_the_games_of_its_plain_twin() {
    let Some(python) = python_with_numpy() else { return };
    let arena = arena();
    let flags = "stable:depth=1 --games 8";
    let twins = [6, 8].map(|it| arena.games_of_first(&format!("{flags} --game {it}x{it}")));
    for (file, width) in [
        ("alphazero/othello/bot.py", 8),
        ("byu/reversi_bot.py", 8),
        ("ctu/bot.py", 8),
        ("kuramitsu/bot.py", 6),
        ("mcgill/agents/bot.py", 8),
        ("sustech/bot.py", 8),
        ("tjhsst/bot.py", 8),
        ("tjhsst/norvig.py", 8),
        ("ufrgs/advsearch/mine/bot.py", 8),
        ("zju/bot.py", 8),
    ] {
        let rules = Path::new(file).with_file_name("rules.py").display().to_string();
        let command = format!("match {file}:interpreter={python} {flags}");
        let convention = file.split('/').next().unwrap();
        arena
            .write(&rules, RULES)
            .run(&format!("{command} --out twin.jsonl --force"))
            .succeeds()
            .warns(&format!("runs with convention={convention},player="))
            .warns(&format!(", on {width}x{width}"));
        let twin = &twins[usize::from(width == 8)];
        assert_eq!(arena.nameless_games("twin.jsonl"), *twin, "{file}");

        arena.write(&rules, RULES.replace("SWAP = False", "SWAP = True"));
        assert_ne!(arena.games(&command), *twin, "{file}");
    }
}

#[test]
fn a_notebook_plays_without_its_magic_lines() {
    if lacks("python3") {
        return;
    }
    let cell = |kind, source: &str| json!({ "cell_type": kind, "source": source.split_inclusive('\n').collect::<Vec<_>>() });
    let cells = [
        cell("markdown", "# My bot"),
        cell("code", "!pip install 'it\nif True:\n    %matplotlib inline\nodd = (7\n% 2)"),
        cell("code", "from __future__ import annotations\nodd: Later"),
        cell("code", "%%bash\nls -l"),
        cell("code", "%%time\ndef move(board, me):\n    return legal_moves(board, me)[odd - 1]"),
    ];
    let arena = Arena::new();
    arena.write("mine.ipynb", json!({ "cells": cells }).to_string()).write("first.py", FIRST_PY);
    assert_eq!(arena.games("match mine.ipynb --games 2"), arena.games("match first.py --games 2"));
    arena.write("cut.ipynb", "{").run("match cut.ipynb").exits(2).warns("is not a valid notebook");
}

#[test]
fn the_timer_of_a_bot_that_is_stopped_breaks_no_listing_of_a_folder() {
    if lacks("python3") {
        return;
    }
    let bot = "import os
class Strategy:
    def best_strategy(self, board, player, best_move, running):
        best_move.value = 18
        for _ in range(2000): os.listdir(os.path.dirname(os.__file__) + '/json')";
    let arena = Arena::new();
    // A withheld file makes the sandbox check each call that opens a file or a folder.
    arena.write("bot.py", bot).write("withheld.txt", "");
    arena.run("move bot.py --game 8x8 --moves d3").succeeds().prints("c3");
}

#[test]
fn what_does_not_fit_is_named() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("odd.py", "def choose(board): pass\nclass Bot:\n    def think(self): pass");
    arena.write("both.py", format!("{CTU}class AI:\n    def go(self, board): pass"));
    arena.write("lone/bot.py", fs::read(arena.path("zju/bot.py")).unwrap());
    arena.write("lone/rules.py", RULES);
    for (bot, words) in [
        ("odd.py", "the file defines choose(board), class Bot (think)"),
        ("odd.py:convention=zju", "zju needs AIPlayer(color).get_move(board), but nothing in the"),
        ("odd.py:convention=mcgil", "did you mean `mcgill`?"),
        ("both.py", "the file fits both the ctu and the sustech convention"),
        ("lone/bot.py", "No module named 'board'"),
        ("lone/bot.py --game 6x6", "does not play 6x6; it plays 8x8"),
    ] {
        arena.run(&format!("match {bot}")).exits(2).warns(words);
    }
    arena.run("match both.py:convention=ctu --games 2").succeeds();
    arena.write("none.py", "def myai(board, stone): pass");
    arena.run("match none.py").succeeds().warns("the bot returned None, because the function");
}

#[test]
#[ignore = "slow: it waits for the time limit at every move"]
fn a_bot_that_never_returns_is_stopped_and_its_last_answer_counts() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let bot = arena.read("tjhsst/bot.py");
    arena.write(
        "late.txt",
        arena.write("first.py", FIRST_PY).games("match first.py first.py --game 8x8 --games 1")[0]
            ["moves"]
            .as_array()
            .unwrap()
            .iter()
            .take(56)
            .map(|it| it.as_str().unwrap())
            .collect::<String>(),
    );
    let flags = "house --game 8x8 --openings late.txt --games 2 --move-time 0.3";
    let twin = arena.games(&format!("match first.py {flags}"));
    for rest in ["while True: pass", "__import__('time').sleep(60)"] {
        arena.write("bot.py", format!("{bot}        {rest}\n"));
        assert_eq!(arena.games(&format!("match bot.py {flags}")), twin);
    }
    arena.run("report games.jsonl").succeeds().prints("The same seed may give different games");
}

#[test]
#[ignore = "slow: it grades a bot twice"]
fn the_convention_in_the_manual_plays_and_grades() {
    if lacks("python3") {
        return;
    }
    let manual = fs::read_to_string(Path::new(ROOT).join("docs/conventions.md")).unwrap();
    let example = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let bot = "from rules import first\nclass Agent:\n    def __init__(self, colour): self.me = colour\n    \
               def choose(self, grid): return first(grid, self.me, 3 - self.me)[::-1]\n";
    let arena = Arena::new();
    arena.write("my_course.py", example).write("class/ann/agent.py", bot);
    arena.write("class/ann/rules.py", RULES).write("first.py", FIRST_PY);
    let twin = arena.games("match first.py --game 8x8 --games 2");
    assert_eq!(arena.games("match class/ann:convention=my_course.py --games 2"), twin);

    let row =
        &arena.json("grade class:convention=my_course.py --games 1 --feedback out")["students"][0];
    assert_eq!(row["discs"], arena.json("match first.py --game 8x8 --games 1")["discs"]);
    let report = arena.read("out/ann.txt");
    let again = arena.json(command_after("to grade this work again:", &report));
    assert_eq!(again["students"][0]["discs"], row["discs"]);
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn only_a_package_may_import_from_the_folder_above() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("course/solution.py", FIRST_PY);
    arena.write("course/ann/bot.py", "from ..solution import move");
    arena.run("match course/ann/bot.py").exits(2).warns("Permission denied");
    arena.write("course/ann/__init__.py", "").run("match course/ann/bot.py --games 1").succeeds();
    let rows = arena.json("grade course --student ann");
    assert_eq!(rows["students"][0]["status"], "error");
}
