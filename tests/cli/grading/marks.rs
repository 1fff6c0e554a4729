//! Tests rubrics, rosters, and the files to which `grade` writes marks.

use std::fs;

use serde_json::{Value, json};

use super::{QUICK, rows};
use crate::arena::{Arena, FIRST_JS, FIRST_PY, as_people_save, command_after, eventually, lacks};

const CRASHER: &str = "function t1move(b, s) {\n  throw new Error('<script>oops');\n}";

#[test]
fn each_test_is_a_match_and_earns_by_threshold_or_in_proportion() {
    let arena = Arena::new();
    let rubric = "long_run = 0\n[settings]\nseed = 5\n\
        [[test]]\nopponent = 'random'\ngames = 8\npoints = 4\nopenings = 'random:4'\n\
        [[test]]\nname = 'twin'\nopponent = 'twin.js'\ngames = 2\npoints = 2.5\nthreshold = 0\n\
        [[test]]\nopponent = 'stable'\ngames = 4\npoints = 3\nthreshold = 50";
    arena.write("course/r.toml", rubric).write("course/twin.js", FIRST_JS).write("t.js", FIRST_JS);
    let row = &arena.json("grade t.js --rubric course/r.toml --csv marks.csv")["students"][0];
    let played = arena.json("match t.js random --games 8 --seed 5 --openings random:4");
    let share = played["points"].as_f64().unwrap() / 2.0;
    assert!(share > 0.0 && share < 4.0);
    assert_eq!(row["scores"], json!({ "random": share, "twin": 2.5, "stable": 0.0 }));
    assert_eq!([&row["mark"], &row["long_run"]], [&json!(share + 2.5), &Value::Null]);
    assert_eq!(rows(&arena, "marks.csv")["t"]["score: twin"], "2.5");
}

#[test]
fn a_requirement_that_is_not_met_costs_its_penalty_or_the_whole_mark() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let clock = "import time\ndef move(b, me):\n    ms = legal_moves(b, me)\n    \
                 return ms[time.time_ns() // 1009 % len(ms)]";
    arena.write("class/clean.js", FIRST_JS).write("class/clock.py", clock);
    arena.write("class/crash.js", CRASHER);
    for (require, marks) in [
        ("", ["10", "10", "10"]),
        ("no_faults = true", ["10", "10", "0"]),
        ("repeatable = true\npenalty = 1.5", ["10", "8.5", "10"]),
        ("seconds = 0\nno_faults = true\npenalty = 4", ["6", "6", "2"]),
    ] {
        arena.write("r.toml", format!("{QUICK}[require]\n{require}"));
        arena.run("grade class --rubric r.toml --csv marks.csv").succeeds();
        assert!(rows(&arena, "marks.csv").values().map(|it| &it["mark"]).eq(marks), "{require}");
    }
}

#[test]
fn the_rubric_that_new_writes_works_however_it_is_saved() {
    let arena = Arena::new();
    arena.write("t.js", FIRST_JS).run("new rubric.toml").succeeds();
    arena.run("new rubric.toml").exits(2);
    let scores = || arena.json("grade t.js --rubric rubric.toml")["students"][0]["scores"].clone();
    let short = arena.read("rubric.toml").replace("long_run = 10", "long_run = 0");
    arena.write("rubric.toml", &short);
    let expected = scores();
    assert_eq!(expected.as_object().unwrap().len(), 2);
    for saved in as_people_save(&short) {
        arena.write("rubric.toml", saved);
        assert_eq!(scores(), expected);
    }
}

#[test]
fn a_bad_rubric_is_refused_with_its_line() {
    let test = "[[test]]\nopponent = 'house'\npoints = 1\n";
    for (rubric, cause) in [
        (String::new(), ": the rubric has no [[test]] table"),
        ("format = 2\nnews = 1".into(), ": the rubric has format 2, but"),
        (test.replace("[[test]]", "[test]"), ":1: write [[test]]"),
        (test.replace("house", "huose"), ":2: unknown bot `huose`: did you mean `house`?"),
        (test.replace("points", "piont"), ":3: unknown key `piont`: did you mean `points`?"),
        (test.replace('1', "-1"), ":3: `points` must be a number from 0"),
        (test.replace('1', "nan"), ":3: `points` must be a number from 0"),
        (format!("{test}threshold = 0.5"), ":4: `threshold` must be a percentage"),
        (format!("{test}games = 0"), ":4: games must be from 1"),
        (format!("{test}[test]"), ":4: write [[test]]"),
        (
            test.replace("'house'", "“house”"),
            ":2: curly quotes are not allowed: write straight quotes",
        ),
        (test.repeat(2), ":5: each test needs a `name` that no other test has"),
    ] {
        let arena = Arena::new();
        arena.write("t.js", FIRST_JS).write("r.toml", rubric);
        arena.run("grade t.js --rubric r.toml").exits(2).warns(&format!("r.toml{cause}"));
    }
}

const ROSTER: &str = "Student,ID,Reversi (7),Total\n\"Lee, Ann\",11,@,1\nBob Ng,12,,2\n";

fn with_class() -> Arena {
    let arena = Arena::new();
    arena.write("class/leeann_11_1_t.js", FIRST_JS).write("class/oz_13_2_t.js", FIRST_JS);
    arena.write("r.toml", QUICK);
    arena
}

const FILL: &str = "grade class --rubric r.toml --roster roster.csv --gradebook upload.csv";

#[test]
fn a_gradebook_gets_its_marks_and_keeps_every_other_byte_however_it_is_saved() {
    let arena = with_class();
    let with_points = ROSTER.replacen('\n', "\n    Points Possible,,10.00,(read only)\n", 1);
    let semicolons = ROSTER.replace(',', ";").replace("; ", ", ");
    for roster in [ROSTER, &with_points, &semicolons, &format!("Marks, term 1\n\n{ROSTER}")] {
        let [before, after] = ["", "10"].map(|mark| as_people_save(&roster.replace('@', mark)));
        for (before, after) in before.into_iter().zip(after).take(4) {
            let run = arena.write("roster.csv", before).run(FILL).succeeds();
            run.warns("no submission: Bob Ng").warns("not in the roster: oz");
            assert_eq!(fs::read(arena.path("upload.csv")).unwrap(), after);
        }
    }
    let [.., utf_16] = as_people_save(&ROSTER.replace('@', ""));
    arena.write("roster.csv", utf_16).run(FILL).succeeds();
    assert!(arena.read("upload.csv").contains("\"Lee, Ann\",11,10,1"));
}

#[test]
fn nothing_is_guessed_between_two_students_or_two_columns() {
    let arena = Arena::new();
    arena.write("class/Ann Lee.js", FIRST_JS).write("class/bng7.js", FIRST_JS);
    let roster = "Name,Username,A (1),B (2)\nAnn Lee,al1,,\n\"Lee, Ann\",al2,,\nBob Ng,bng7,,\n";
    arena.write("roster.csv", roster).write("r.toml", QUICK);
    arena.run(FILL).exits(2).warns("`A (1)`, `B (2)`: name one with --column");
    arena.run(&format!("{FILL} --column C")).exits(2).warns("unknown column `C`");
    assert_eq!(
        arena.json(&format!("{FILL} --column B"))["roster"]["ambiguous"],
        json!(["Ann Lee"])
    );
    assert_eq!(arena.read("upload.csv"), roster.replace("bng7,,", "bng7,,10"));

    arena.run(&format!("{} --column B", FILL.replace("upload", "roster"))).exits(2);
    assert_eq!(arena.read("roster.csv"), roster);
    arena
        .write("roster.csv", "a,b\n1,2")
        .run(FILL)
        .exits(2)
        .warns("found no column of students' names or ids");
}

#[test]
fn a_number_gives_no_mark_to_a_student_of_another_name() {
    for (files, roster, warning) in [
        (&["ngbob_1_5_t.js"][..], "Name,ID,Mark\nAnn Lee,1,\nBob Ng,2,@", "ids are not the"),
        (
            &["leeann_1_5_t.js", "ngbob_3_6_t.js"],
            "Name,ID,Mark\nAnn Lee,1,@\nBob Ng,2,\nCy Oz,3,",
            "not matched to the roster (several rows fit, or a classmate fits too): ngbob",
        ),
        (
            &["Red_3_assignsubmission_file/t.js"],
            "Identifier,Full name,Group,Grade\n1,Ann,Red,@\n2,Bob,Red,@\n3,Cy,Blue,\n,Total,,",
            "1 student in the roster, but with no submission: Cy",
        ),
    ] {
        let arena = Arena::new();
        for file in files {
            arena.write(&format!("class/{file}"), FIRST_JS);
        }
        arena.write("r.toml", QUICK).write("roster.csv", roster.replace('@', ""));
        arena.run(FILL).succeeds().warns(warning);
        assert_eq!(arena.read("upload.csv"), roster.replace('@', "10"));
    }
}

#[test]
fn a_roster_that_cannot_take_the_marks_is_refused_before_any_game() {
    for (roster, flags, cause) in [
        ("PK\x03\x04", "", "this is a workbook"),
        ("Student,ID,Mark\nLee, Ann,11,5", "", "row 2 has more cells than headings"),
        ("Student,ID,Mark\nZoe,5,", "", "none of the students who handed something in: leeann"),
        ("Student,A (1),Sum\nPoints Possible,1,(read only)", "--column Sum", "`Sum` is read only"),
        (ROSTER, "--csv ./upload.csv", "is named for two outputs"),
    ] {
        let run = with_class().write("roster.csv", roster).run(&format!("{FILL} {flags}"));
        assert_eq!(run.exits(2).warns(cause).stdout, "");
    }
}

#[test]
fn a_run_that_was_killed_goes_on_where_it_was() {
    let arena = with_class();
    arena.write("class/oz_13_2_t.js", "function t1move() { for (;;); }");
    let grade = "grade class --rubric r.toml --csv marks.csv --move-time 100";
    let mut child = arena.start(&format!("{grade} --jobs 1"));
    eventually("the first is kept", || {
        let mut kept = fs::read_dir(arena.path(".reversi-marks")).into_iter().flatten().flatten();
        kept.any(|it| !it.file_name().to_string_lossy().starts_with('.'))
    });
    child.kill().unwrap();
    child.wait().unwrap();
    arena.write("class/oz_13_2_t.js", FIRST_JS);
    arena.run(grade).succeeds().warns("1 submission tested now, and 1 reused");
}

#[test]
fn only_what_is_new_or_has_changed_is_tested_again() {
    let arena = with_class();
    let grade = |flags| arena.run(&format!("grade class --rubric r.toml --csv marks.csv {flags}"));
    assert_eq!(grade("").succeeds().stderr, "");
    let first = rows(&arena, "marks.csv");
    arena.write("class/ngbob_LATE_12_3_t.js", FIRST_JS);
    grade("").warns("1 submission tested now, and 2 reused");
    assert_eq!(rows(&arena, "marks.csv")["oz"], first["oz"]);
    arena.write("class/oz_13_4_t-1.js", CRASHER);
    grade("").warns("1 submission tested now, and 2 reused").prints("oops");

    arena.write("r.toml", QUICK.replace("points = 10", "points = 7"));
    grade("").warns("0 submissions tested now");
    assert_eq!(rows(&arena, "marks.csv")["leeann"]["mark"], "7");
    for flags in ["--force", "--seed 2"] {
        assert_eq!(grade(flags).succeeds().stderr, "");
    }
}

#[test]
fn a_page_shows_the_mark_faults_and_mistakes_and_needs_no_other_file() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("class/<ann>.js", CRASHER).write("class/bob.py", FIRST_PY);
    arena.write("r.toml", QUICK.replace("random", "stable"));
    arena.run("grade class --rubric r.toml --feedback back").succeeds();
    let [ann, bob] = ["<ann>", "bob"].map(|name| arena.read(&format!("back/{name}.html")));
    for (page, part) in [
        (&ann, "Feedback for &lt;ann&gt;"),
        (&ann, "line 2: Error: &lt;script&gt;oops"),
        (&bob, "10 of 10 points"),
        (&bob, "corners taken"),
        (&bob, "class=\"played\""),
        (&bob, "class=\"better\""),
    ] {
        assert!(page.contains(part), "no {part} in {page}");
        assert!(!["<script", "<ann>", "src=", "href="].iter().any(|it| page.contains(it)));
    }
    let letter = arena.read("back/bob.txt");
    let again = arena.json(command_after("to grade this work again:", &letter));
    assert_eq!(again["students"][0]["mark"], 10.0);
}

#[test]
fn an_autograder_writes_its_results_whatever_was_handed_in() {
    let arena = Arena::new();
    arena.write("r.toml", format!("{QUICK}[require]\nno_faults = true\npenalty = 3"));
    for (file, contents, score, said) in [
        ("t.js.txt", FIRST_JS, 10.0, "t.js"),
        ("t.js", CRASHER, 7.0, "line 2"),
        ("t.pdf", "", 0.0, "a PDF"),
    ] {
        arena.write(&format!("{file}.d/{file}"), contents).write(&format!("{file}.d/r.pdf"), "");
        arena.run(&format!("grade {file}.d --rubric r.toml --gradescope results.json")).succeeds();
        let results: Value = serde_json::from_str(&arena.read("results.json")).unwrap();
        assert_eq!([&results["score"], &results["tests"][0]["max_score"]], [score, 10.0]);
        assert!(results["output"].as_str().unwrap().contains(said), "{results}");
        assert_eq!(results["output_format"], "text");
    }
}
