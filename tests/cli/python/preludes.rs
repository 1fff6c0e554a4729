//! Tests the option `include` of a Python bot: code that runs first, as a starter cell does.

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_JS, FIRST_PY, lacks};

/// A starter cell in the convention of Kuramitsu's course, with a sample player and a demo game.
const STARTER: &str = "!pip install canvas
def first(board, stone):
    return legal_moves([''.join('.BW'[it] for it in row) for row in board], '.BW'[stone])[0][::-1]
class Sample:
    def place(self, board, stone): return first(board, stone)
print(Sample().place([], 1))
";

fn note(graded: &Value, student: usize) -> &str {
    graded["students"][student]["note"].as_str().unwrap()
}

#[test]
fn a_student_may_use_the_prelude_but_its_player_is_not_the_students() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena
        .write("starter.py", STARTER)
        .write("class/ann.py", "def myai(board, stone): return first(board, stone)")
        .write("class/bo.py", "class Mine(Sample): pass")
        .write("class/cy.py", "def helper(): pass")
        .write("class/di.py", "\ndef myai(board, stone): return first(board, 7)")
        .write("class/ed.js", FIRST_JS);
    let run = arena.run("grade class --include starter.py --games 1 --against random --json");
    let graded: Value = serde_json::from_str(&run.stdout).unwrap();
    for student in [0, 1] {
        assert_eq!(graded["students"][student]["games"], 1, "{graded}");
        assert!(!note(&graded, student).contains("forfeit"), "{graded}");
    }
    assert!(note(&graded, 1).contains("player=Mine"), "{graded}");
    assert!(note(&graded, 1).contains("starter.py, line 6: skipped, because this looks like"));
    assert!(note(&graded, 2).contains("the file defines helper()"), "{graded}");
    let error =
        "starter.py, line 3: IndexError: string index out of range (called from di.py, line 2)";
    assert!(note(&graded, 3).contains(error), "{graded}");
    assert!(note(&graded, 4).contains("starter.py was not included, because this is a JavaScript"));
}

#[test]
fn a_prelude_may_be_a_notebook_and_its_move_never_plays() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let starter = json!({ "cells": [{ "cell_type": "code", "source": FIRST_PY }] });
    arena.write("starter.ipynb", starter.to_string()).write("none.py", "x = 1");
    arena
        .run("move none.py:include=starter.ipynb --game 6x6 --moves c2")
        .exits(2)
        .warns("none.py needs a function move");
    arena.write("ann.py", "sample = move\ndef move(board, me): return sample(board, me)");
    arena.run("move ann.py:include=starter.ipynb --game 6x6 --moves c2").succeeds();
}

#[test]
fn a_prelude_that_cannot_load_costs_no_mark() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("starter.py", "\n1 / 0").write("starter.cpp", "").write("class/ann.py", FIRST_PY);
    let run = arena.run("grade class --include starter.py --json").exits(1);
    run.prints("no mark: the course's prelude fails: starter.py, line 2: ZeroDivisionError");
    arena.run("grade class --include starter.cpp").exits(2).warns("--include takes a .py");
}
