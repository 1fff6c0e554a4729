//! Tests that `grade` never reuses a cached mark after something that affects the mark has changed.

use std::fs::File;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{Rows, rows};
use crate::arena::{Arena, FIRST_PY, Run, lacks};

/// Ann's bot. Its results depend on four inputs: its own file, a course module, an installed
/// package and the memory limit.
const ANN: &str = "import kit, package
OWN = VALUE
def move(board, me):
    bytearray(60_000_000 * (sum(cell in 'BW' for row in board for cell in row) < 6))
    moves = legal_moves(board, me)
    return moves[(OWN + kit.STEP + package.STEP) % len(moves)]
";

const OPPONENT: &str = "STEP = int(open('step.txt').read())
def move(board, me):
    moves = legal_moves(board, me)
    return moves[STEP % len(moves)]
";

#[derive(Clone, Copy, Debug)]
enum Input {
    StudentsFile,
    CourseModule,
    OpponentsData,
    Package,
    Limit,
    Rubric,
}

const INPUTS: [Input; 6] = [
    Input::StudentsFile,
    Input::CourseModule,
    Input::OpponentsData,
    Input::Package,
    Input::Limit,
    Input::Rubric,
];

/// Writes version 0 or version 1 of an input. The two versions have the same size in bytes.
fn write(arena: &Arena, input: Input, version: u8) {
    let (name, text) = match input {
        Input::StudentsFile => ("class/ann/bot.py", ANN.replace("VALUE", &version.to_string())),
        Input::CourseModule => ("course/kit.py", format!("STEP = {version}")),
        Input::OpponentsData => ("rival/step.txt", version.to_string()),
        Input::Package => ("site-packages/package/__init__.py", format!("STEP = {version}")),
        Input::Limit => ("memory", ["500", "050"][usize::from(version)].to_owned()),
        Input::Rubric => (
            "r.toml",
            format!(
                "long_run = 0\n[[test]]\nopponent = 'rival/rival.py'\nopenings = 'random:1'\n\
                 games = {}\npoints = 10\n",
                6 + 2 * version
            ),
        ),
    };
    // The modification times are set explicitly, so that the versions differ in time even on a file
    // system with a coarse clock.
    let time = SystemTime::UNIX_EPOCH + Duration::from_hours(400_000 + u64::from(version));
    File::open(arena.write(name, text).path(name)).unwrap().set_modified(time).unwrap();
}

/// Grades the class. Returns the rows of the marks file without the column `seconds`, and stderr.
fn grade(arena: &Arena, flags: &str) -> (Rows, String) {
    let memory = arena.read("memory");
    let mut command = arena
        .command(&format!("grade class --rubric r.toml --csv m.csv --memory {memory} {flags}"));
    let folders = ["course", "site-packages"].map(|it| arena.path(it));
    let run = Run::of(command.env("PYTHONPATH", std::env::join_paths(folders).unwrap())).succeeds();
    let mut rows = rows(arena, "m.csv");
    for row in rows.values_mut() {
        row.retain(|column, _| column != "seconds");
    }
    (rows, run.stderr)
}

#[test]
#[ignore = "slow: it grades again after each kind of change"]
fn after_any_change_a_rerun_gives_the_marks_of_force() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("rival/rival.py", OPPONENT).write("class/bob.py", FIRST_PY);
    for input in INPUTS {
        write(&arena, input, 0);
    }
    let shuffled = Just(INPUTS.to_vec()).prop_shuffle().new_tree(&mut TestRunner::deterministic());
    let mut order = shuffled.unwrap().current();
    // The memory limit changes last. Under the lower limit Ann's bot forfeits every game, which
    // would hide the effect of any later change.
    order.sort_by_key(|input| matches!(input, Input::Limit));

    let (mut before, _) = grade(&arena, "");
    for input in order {
        let (unchanged, said) = grade(&arena, "");
        assert!(said.contains("0 submissions tested now, and 2 reused"), "{said}");
        assert_eq!(unchanged, before);

        write(&arena, input, 1);
        let (rerun, _) = grade(&arena, "");
        assert_ne!(rerun, before, "{input:?} changes nothing");
        assert_eq!(rerun, grade(&arena, "--force").0, "{input:?}");
        before = rerun;
    }
}
