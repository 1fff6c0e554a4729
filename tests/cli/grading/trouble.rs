//! Tests that a problem on the grader's side, such as a missing module or compiler, leaves the
//! student's mark empty and does not count as a zero.

use serde_json::Value;

use super::{ONE_GAME, rows};
use crate::arena::{Arena, FIRST_PY, Run, lacks};

const GRADE: &str = "grade class --rubric r.toml --csv m.csv";
const GRADE_JSON: &str = "grade class --rubric r.toml --json";

fn class(files: &[(&str, &str)]) -> Arena {
    let arena = Arena::new();
    arena.write("r.toml", ONE_GAME).write("class/zoe.py", FIRST_PY);
    for (name, text) in files {
        arena.write(&format!("class/{name}"), text);
    }
    arena
}

fn marks(arena: &Arena) -> Vec<String> {
    rows(arena, "m.csv").iter().map(|(name, row)| format!("{name}={}", row["mark"])).collect()
}

/// The marks in the output of `grade --json`. Without `--csv`, `grade` caches no marks, and so it
/// saves the time of listing Python's installed files.
fn marks_in(run: &Run) -> Vec<String> {
    let graded: Value = serde_json::from_str(&run.stdout).unwrap();
    let mark = |row: &Value| {
        let mark = row["mark"].as_f64().map(|it| it.to_string()).unwrap_or_default();
        format!("{}={mark}", row["student"].as_str().unwrap())
    };
    graded["students"].as_array().unwrap().iter().map(mark).collect()
}

fn in_move(line: &str) -> String {
    FIRST_PY.replace("return", &format!("{line}\n    return"))
}

#[test]
#[ignore = "slow: it grades a class twice"]
fn a_missing_module_leaves_the_mark_empty_until_it_is_there() {
    if lacks("python3") {
        return;
    }
    let catches = "try: import absent\nexcept ImportError as error: print(repr(error))\n";
    let arena = class(&[
        ("ann.py", &format!("import absent\n{FIRST_PY}")),
        ("bob.py", &in_move("import absent")),
        ("cy.py", &format!("{catches}{FIRST_PY}")),
        ("di.py", &format!("{catches}1 / 0\n{FIRST_PY}")),
        ("ed.py", &format!("{FIRST_PY}\nif __name__ == '__main__':\n    import absent")),
        ("flo.py", &format!("from other.part import thing\n{}", in_move("thing()"))),
    ]);
    arena.write("lib/other/__init__.py", "");
    let grade = || {
        let mut command = arena.command(&format!("{GRADE} --feedback back"));
        Run::of(command.env("PYTHONPATH", arena.path("lib")))
    };
    grade()
        .exits(1)
        .warns("no mark for ann; bob: the module absent was not found")
        .warns("no mark for flo: the module other.part was not found");
    assert_eq!(marks(&arena), ["ann=", "bob=", "cy=10", "di=0", "ed=10", "flo=", "zoe=10"]);
    assert!(!arena.read("back/ann.html").contains("PYTHONPATH"));

    arena.write("lib/absent.py", "").write("lib/other/part.py", "thing = int");
    grade().succeeds();
    assert_eq!(marks(&arena), ["ann=10", "bob=10", "cy=10", "di=0", "ed=10", "flo=10", "zoe=10"]);
}

#[test]
fn a_missing_header_or_java_package_leaves_the_mark_empty_and_a_typo_does_not() {
    if lacks("python3") || lacks("c++") || lacks("javac") {
        return;
    }
    let java = |top: &str, body: &str| {
        format!("{top}\nclass Main {{ public static void main(String[] words) {{\n{body}\n}} }}")
    };
    let arena = class(&[
        ("ann.cpp", "#include <absent/board.hpp>\nint main() {}"),
        ("bob/Main.java", &java("import org.absent.Board;", "")),
        ("cy/Main.java", &java("", "system.out.println();")),
    ]);
    let run = arena.run(GRADE_JSON).exits(1);
    let run = run.warns("module absent/board.hpp was").warns("module org.absent was");
    assert_eq!(marks_in(&run), ["ann=", "bob=", "cy=0", "zoe=10"]);
}

#[test]
fn a_missing_compiler_leaves_the_mark_empty() {
    let arena = Arena::new();
    arena.write("r.toml", ONE_GAME).write("class/ann.cpp", "int main() {}");
    let run = Run::of(arena.command(GRADE).env("PATH", arena.path("nothing")));
    run.exits(1).warns("no mark for ann: building this bot needs `c++`");
    assert_eq!(marks(&arena), ["ann="]);
}

#[test]
fn for_gradescope_a_missing_module_scores_nothing_and_is_named() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann/bot.py", &in_move("import absent"))]);
    arena.run("grade class/ann --rubric r.toml --gradescope results.json").succeeds();
    let results: Value = serde_json::from_str(&arena.read("results.json")).unwrap();
    assert_eq!(results["score"], 0.0);
    assert!(results["output"].as_str().unwrap().contains("the module absent was not found"));
}

#[test]
fn an_opponent_that_crashes_stops_the_run() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[]);
    arena.write("rival.py", in_move("raise ValueError"));
    let run = arena.run("grade class --against rival.py --csv m.csv");
    assert_ne!(run.warns("the opponent rival.py cannot play").warns("ValueError").status, Some(0));
    assert!(!arena.path("m.csv").exists());
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_withheld_file_leaves_the_mark_empty_until_it_is_allowed() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann.py", &in_move("open('../' + 'table').read()"))]);
    arena.write("table", "");
    arena.run(GRADE).exits(1).warns("no mark for ann: the bot opened table").warns("data=table");
    assert_eq!(marks(&arena), ["ann=", "zoe=10"]);
    let run = arena.run(&GRADE_JSON.replace("class", "class:data=table")).succeeds();
    assert_eq!(marks_in(&run), ["ann=10", "zoe=10"]);
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn one_file_that_uses_a_neighbour_is_refused_with_the_command_for_each_meaning() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann.py", "from zoe import move")]);
    let grade = "grade class/ann.py --rubric r.toml --csv m.csv";
    let refusal = arena.run(grade).exits(2).warns("class/ann.py uses class/zoe.py").stderr;
    assert!(!arena.path("m.csv").exists());

    let offered = |label| crate::arena::command_after(label, &refusal);
    arena.run(offered("the course's:")).succeeds();
    assert_eq!(marks(&arena), ["ann=10"]);
    std::fs::remove_file(arena.path("m.csv")).unwrap();
    arena.run(offered("holds a class:")).succeeds();
    assert_eq!(marks(&arena), ["ann=0"]);

    arena
        .run("grade class/ann.py --rubric r.toml --starter class/zoe.py")
        .succeeds()
        .prints("pass");
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_courses_module_among_the_submissions_costs_nobody_a_mark() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann.py", &in_move("import board")), ("board.py", "SIZE = 6")]);
    arena.run(GRADE_JSON).exits(1).warns("no mark for ann: the bot opened class/board.py");
    let run = arena.run(&format!("{GRADE_JSON} --starter class/board.py")).succeeds();
    assert_eq!(marks_in(&run)[0], "ann=10");
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_data_file_among_the_submissions_does_not_look_absent() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann.py", &in_move("open('w%d.pkl' % 6).read()")), ("w6.pkl", "")]);
    arena.run(GRADE_JSON).exits(1).warns("no mark for ann: the bot opened class/w6.pkl");
    let run = arena.run(&GRADE_JSON.replace("class", "class:data=class/w6.pkl")).succeeds();
    assert_eq!(marks_in(&run)[0], "ann=10");
}

#[test]
fn late_work_is_not_marked_against_an_opponent_whose_data_has_changed() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[]);
    arena
        .write("late/ann.py", FIRST_PY)
        .write("r.toml", ONE_GAME.replace("random", "rival/bot.py"));
    arena.write("rival/bot.py", in_move("open('step.txt').read()")).write("rival/step.txt", "1");
    arena.run(GRADE).succeeds();
    arena.write("rival/step.txt", "2").run(&GRADE.replace("class", "late")).exits(2).warns("zoe");
    assert_eq!(marks(&arena), ["zoe=10"]);
}

#[test]
fn an_option_that_only_some_bots_take_costs_the_others_no_mark() {
    if lacks("python3") {
        return;
    }
    let arena = class(&[("ann.py", &format!("DEPTH = 1\n{FIRST_PY}"))]);
    let run = arena.run(&GRADE_JSON.replace("class", "class:DEPTH=2")).exits(1);
    assert_eq!(marks_in(&run.warns("unknown constant `DEPTH`")), ["ann=10", "zoe="]);
    arena.run("grade class --game hex").prints("zoe.py does not play hex");
}
