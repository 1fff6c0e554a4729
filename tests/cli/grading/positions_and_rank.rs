//! Tests the kinds of test that have no opponent: positions, and rank in the class.

use std::fs;

use serde_json::json;

use super::rows;
use crate::arena::{Arena, FIRST_PY, as_people_save, lacks};

/// The first of the French Othello Federation's endgame problems. Of its moves, b1 comes first and
/// g8 last, and g8 is the only best one.
const ENDING: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

fn bot_that_plays(index: &str) -> String {
    FIRST_PY.replace("[0]", &format!("[{index}]"))
}

#[test]
fn a_position_earns_points_for_a_legal_move_or_for_a_best_one() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let positions =
        format!("# solved\n{ENDING}\n{ENDING}; B1:+2; G8:0\n{ENDING}; b1 g8 # both\nf5d6; c3\n");
    arena.write("p.txt", &positions).write("class/first.py", FIRST_PY);
    arena.write("class/last.py", bot_that_plays("-1"));
    arena.write("class/sixth.py", bot_that_plays("5")).write(
        "r.toml",
        "[[test]]\nname = 'legal'\npositions = 'p.txt'\nexpect = 'legal'\npoints = 4\n\
         [[test]]\nname = 'best'\npositions = 'p.txt'\npoints = 8",
    );
    arena.run("grade class --rubric r.toml --csv marks.csv --feedback reports").succeeds();
    let rows = rows(&arena, "marks.csv");
    let scores = |it: &str| [&rows[it]["score: legal"], &rows[it]["score: best"]];
    // After f5 d6, Black has only five moves.
    assert_eq!(
        [scores("first"), scores("last"), scores("sixth")],
        [["4", "6"], ["4", "4"], ["3", "0"]]
    );
    assert!(rows["sixth"]["note"].contains("a fault in 2 positions: sixth.py, line 2: IndexError"));
    for report in ["reports/first.txt", "reports/first.html"] {
        assert!(
            arena.read(report).contains("Position 5: the bot played"),
            "{}",
            arena.read(report)
        );
    }

    for saved in as_people_save(&positions.replace(&format!("{ENDING}\n"), "")) {
        let graded = arena.write("p.txt", saved).json("grade class/first.py --rubric r.toml");
        assert_eq!(graded["students"][0]["mark"], 12.0);
    }
}

#[test]
fn points_by_rank_come_from_the_class_and_late_work_plays_only_its_own_games() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let strong = include_str!("../../../engine/templates/strong.py");
    arena.write("class/ann.py", FIRST_PY).write("class/bob.py", FIRST_PY);
    arena
        .write("class/cy.py", "def move(board, me): return 9, 9")
        .write("class/di.py", "def move(");
    arena.write("r.toml", "[[test]]\nrank = [10, 8, 6, 5]");
    let grade = "grade class --rubric r.toml --csv marks.csv";
    let marks =
        || rows(&arena, "marks.csv").into_values().map(|it| it["mark"].clone()).collect::<Vec<_>>();
    arena.run(grade).succeeds();
    assert_eq!(marks(), ["10", "10", "0", "0"]);
    assert!(rows(&arena, "marks.csv")["cy"]["note"].contains("4 games of the class's tournament"));

    arena.write("late/al.py", strong);
    let refusal = "lacks students who have marks from an earlier run: ann; bob; cy; di";
    arena
        .write("late/zed.py", FIRST_PY)
        .run(&grade.replace("class", "late"))
        .exits(2)
        .warns(refusal);
    arena.run(&grade.replace("class", "late/al.py")).exits(2).warns("one submission alone");
    fs::rename(arena.path("late/al.py"), arena.path("class/al.py")).unwrap();
    arena.run(grade).succeeds().warns("3 pairings played now, and 3 reused");
    assert_eq!(marks(), ["10", "8", "8", "0", "0"]);
    let appeal = arena.json("grade class --rubric r.toml --student bob");
    assert_eq!(appeal["students"].as_array().unwrap().len(), 1);
    assert_eq!(appeal["students"][0]["scores"], json!({ "rank": 8.0 }));
}

#[test]
fn the_class_plays_the_games_of_the_command_tournament() {
    let arena = Arena::new();
    let chancer = "function t1move(b, s) {\n\
        const all = Object.keys(b).filter((cell) => t97alldirect(cell, b, s) > 0);\n\
        return Number(all[Math.floor(Math.random() * all.length)] ?? 0);\n}";
    for name in ["ann", "bob", "cy"] {
        arena.write(&format!("class/{name}.js"), chancer);
    }
    arena.write("r.toml", "[[test]]\nrank = true\ngames = 4\nopenings = 'random:2'\npoints = 3");
    arena.run("grade class --rubric r.toml --feedback reports").succeeds();
    let results = arena.json("tournament class --rubric r.toml");
    for bot in results["standings"].as_array().unwrap() {
        let expected =
            format!("{} won, {} drawn, {} lost: rank", bot["wins"], bot["draws"], bot["losses"]);
        let feedback = arena.read(&format!("reports/{}.txt", bot["name"].as_str().unwrap()));
        assert!(feedback.contains(&expected), "{expected}\n{feedback}");
    }
}

#[test]
fn a_slip_in_a_test_is_refused_at_its_line() {
    let arena = Arena::new();
    arena.write("t.py", FIRST_PY).write("p.txt", format!("{ENDING}; g8\n{ENDING}; a1"));
    for (keys, message) in [
        ("points = 1", "r.toml:1: a test needs exactly one of the keys"),
        ("rank = true", "r.toml:1: missing key `points`"),
        ("rank = 3", "r.toml:2: write rank = true, or the points"),
        ("rank = [1, 2]", "r.toml:2: `rank` must list the points"),
        ("rank = [2, 1]\npoints = 3", "`points` differs"),
        ("rank = [2, 1]\ngames = 3", "r.toml:3: `games` must be even"),
        ("positions = 'p.txt'\ngames = 3", "r.toml:3: a test with positions takes no `games`"),
        ("positions = 'p.txt'\npoints = 1", "p.txt:2: `a1` is not a legal move"),
        (
            "positions = 'p.txt'\npoints = 1\n[settings]\ngame = '6x6'",
            "p.txt:1: this position is on",
        ),
    ] {
        arena.write("r.toml", format!("[[test]]\n{keys}"));
        arena.run("grade t.py --rubric r.toml").exits(2).warns(message);
    }
}
