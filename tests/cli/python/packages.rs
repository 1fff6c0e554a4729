//! Tests the option `packages`, which lists what a student's bot may import.

use serde_json::Value;

use crate::arena::{Arena, FIRST_PY, Run, lacks};

/// An arena with two packages, installed as `pip install --target` does, and a course's module.
fn arena() -> Arena {
    let arena = Arena::new();
    arena
        .write("site/learn/__init__.py", "import extra")
        .write("site/sci_learn-1.dist-info/METADATA", "Name: sci-learn\nVersion: 1\n")
        .write("site/sci_learn-1.dist-info/RECORD", "learn/__init__.py,,\n")
        .write("site/extra.py", "")
        .write("course/rules.py", "import extra")
        .write("course/drawing.py", "import absent");
    arena
}

fn run(arena: &Arena, arguments: &str) -> Run {
    let path = std::env::join_paths(["site", "course"].map(|it| arena.path(it))).unwrap();
    Run::of(arena.command(arguments).env("PYTHONPATH", path))
}

#[test]
fn any_other_package_is_the_students_fault_whether_or_not_it_is_installed() {
    if lacks("python3") {
        return;
    }
    let refusal = "is not one of the bot's files, and not a package that the course allows; the \
                   course allows the standard library, sci-learn";
    let students = [
        ("import json, learn, rules\ntry: import extra\nexcept ImportError: pass", ""),
        ("import learn, extra", &format!("line 1: ModuleNotFoundError: extra {refusal}")),
        ("import absent", &format!("line 1: ModuleNotFoundError: absent {refusal}")),
        ("import importlib\nimportlib.import_module('extra')", refusal),
        ("import learn.typo", "there is no module learn.typo"),
        ("import drawing", "no mark: the module absent"),
    ];
    let arena = arena();
    for (index, (imports, _)) in students.iter().enumerate() {
        arena.write(&format!("class/s{index}.py"), format!("{imports}\n{FIRST_PY}"));
    }
    let run = run(&arena, "grade class:packages=sci-learn --games 1 --against random --json");
    let graded: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(graded["students"][0]["games"], 1, "{graded}");
    for (index, (_, words)) in students.iter().enumerate() {
        let note = graded["students"][index]["note"].as_str().unwrap_or_default();
        assert!(note.contains(words), "{note}");
        assert_eq!(note.contains("no mark"), words.contains("no mark"), "{note}");
    }
}

#[test]
fn the_prelude_and_the_kit_import_freely() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("starter.py", "import extra").write("kit/board.py", "import extra");
    arena.write("kit/bot.py", format!("import board\n{FIRST_PY}"));
    run(&arena, "move kit/bot.py:packages= --game 6x6 --moves c2")
        .warns("board.py, line 1: ModuleNotFoundError: extra is not")
        .warns("the course allows only the standard library");
    run(
        &arena,
        "move kit/bot.py:packages=,submitted=bot.py,include=starter.py --game 6x6 --moves c2",
    )
    .succeeds();
}

#[test]
fn a_missing_package_stops_the_run_with_the_command_that_installs_it() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    arena.write("class/ann.py", FIRST_PY);
    let run = run(&arena, "grade 'class:packages=learn absent sci-learn gone'");
    assert_ne!(run.status, Some(0));
    run.warns("lacks: absent, gone.").warns("-m pip install absent gone");
}
