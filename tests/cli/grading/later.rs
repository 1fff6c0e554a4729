//! Tests a second run of `grade`, such as one for late work, that writes to the first run's output
//! files.

use std::fs;

use super::{QUICK, rows};
use crate::arena::{Arena, FIRST_JS, FIRST_PY, command_after, lacks};

const FILES: &str =
    "--rubric r.toml --roster roster.csv --gradebook upload.csv --csv marks.csv --feedback back";

/// The text of a Canvas gradebook in which Ann, Bob and Cy have these marks for Reversi.
fn roster([ann, bob, cy]: [&str; 3]) -> String {
    format!(
        "Student,ID,Reversi (7),Essay (8)\n    Points Possible,,10,10\n\
         \"Lee, Ann\",41,{ann},\n\"Ray, Bob\",42,{bob},\n\"Fox, Cy\",43,{cy},\n"
    )
}

fn grade(download: &str) -> String {
    format!("grade {download} {FILES} --column Reversi")
}

/// An arena in which the folder `all` has been graded: Ann got 10 and Bob got 0. Cy's submission is
/// in the folder `late`, and has not been graded.
fn graded_on_time() -> Arena {
    let arena = Arena::new();
    arena.write("all/leeann_41_900_t.js", FIRST_JS).write("all/raybob_42_901_t.js", "(");
    arena.write("late/foxcy_LATE_43_902_t.js", FIRST_JS);
    arena.write("r.toml", QUICK).write("roster.csv", roster(["", "", ""]));
    arena.run(&grade("all")).succeeds();
    arena
}

fn marks(arena: &Arena) -> Vec<String> {
    let rows = rows(arena, "marks.csv");
    rows.iter().map(|(student, row)| format!("{student} {}", row["mark"])).collect()
}

fn reports(arena: &Arena) -> Vec<String> {
    let files = fs::read_dir(arena.path("back")).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|it| Some(it.to_str()?.strip_suffix(".html")?.to_owned())).collect();
    names.sort();
    names
}

#[test]
fn late_work_is_added_and_no_mark_is_dropped() {
    let arena = graded_on_time();
    let commented = arena.read("marks.csv").replace('\n', ",seen\n");
    arena.write("marks.csv", commented).write("late/raybob_LATE_42_903_t.js", FIRST_JS);
    let run = arena.run(&grade("late")).succeeds().warns("earlier runs wrote for leeann");
    assert!(!run.stderr.contains("no submission"), "{}", run.stderr);
    assert_eq!(marks(&arena), ["foxcy 10", "leeann 10", "raybob 10"]);
    assert!(rows(&arena, "marks.csv").values().map(|it| &it["seen"]).eq(["", "seen", "seen"]));
    assert_eq!(arena.read("upload.csv"), roster(["10", "10", "10"]));
    assert_eq!(reports(&arena), ["foxcy", "leeann", "raybob"]);

    arena.run("grade all --rubric r.toml --csv marks.csv --student raybob").succeeds();
    assert_eq!(marks(&arena), ["foxcy 10", "leeann 10", "raybob 0"]);
}

#[test]
fn a_mark_that_is_only_carried_over_leaves_the_rosters_cell_alone() {
    let arena = graded_on_time();
    arena.write("roster.csv", roster(["7.50", "", "1"]));
    for download in ["late", "all"] {
        arena.run(&grade(download)).succeeds().warns("are left as they are, for Lee, Ann");
        let cy = if download == "late" { "10" } else { "1" };
        assert_eq!(arena.read("upload.csv"), roster(["7.50", "0", cy]));
    }
    arena.run(&grade("all --force")).succeeds();
    assert_eq!(arena.read("upload.csv"), roster(["10", "0", "1"]));
}

#[test]
fn a_run_that_would_lose_or_leave_old_marks_is_refused_before_any_game() {
    let arena = graded_on_time();
    let written = || ["marks.csv", "upload.csv", "back/leeann.txt"].map(|name| arena.read(name));
    let (before, upload) = (written(), "--roster roster.csv --gradebook upload.csv");
    arena.write("harder.toml", QUICK.replace("threshold = 0", "threshold = 90"));
    arena.write("fewer.csv", roster(["", "", ""]).replace("\"Lee, Ann\",41,,\n", ""));
    let other = "a different rubric, gradebook column, limits or bot options";
    for (flags, cause) in [
        ("late --rubric harder.toml --csv marks.csv".into(), other),
        ("late --rubric r.toml --move-time 9 --feedback back".into(), other),
        (format!("late --rubric r.toml --seed 2 {upload} --column Reversi"), other),
        (format!("all --rubric r.toml {upload} --column Essay"), other),
        (grade("late").replace("roster.csv", "fewer.csv")[6..].into(), "not in this roster: Lee"),
        ("late --csv fewer.csv".into(), "its rows would be lost"),
    ] {
        assert_eq!(arena.run(&format!("grade {flags}")).exits(2).warns(cause).stdout, "");
    }
    // The first release of `reversi` wrote no receipts, so deleting them simulates its output.
    fs::remove_dir_all(arena.path(".reversi-receipts")).unwrap();
    arena.run(&grade("late")).exits(2).warns("Nothing records the rubric");
    assert_eq!(written(), before);

    // A run that replaces every earlier row may use other settings, such as another seed.
    arena.run(&grade("all --seed 2")).succeeds();
    arena.run(&grade("late --seed 2")).succeeds();
    assert_eq!(arena.read("upload.csv"), roster(["10", "0", "10"]));
}

#[test]
fn a_late_namesake_takes_nobodys_row_or_report() {
    let arena = graded_on_time();
    let grade =
        |download| format!("grade {download} --rubric r.toml --csv marks.csv --feedback back");
    arena.write("namesake/raybob_77_905_t.js", FIRST_JS).run(&grade("namesake")).succeeds();
    assert_eq!(marks(&arena), ["leeann 10", "raybob 0", "raybob (77) 10"]);
    let letter = arena.read("back/raybob (77).txt");
    arena.run(command_after("to grade this work again:", &letter)).succeeds();

    arena.write("all/raybob_77_905_t.js", FIRST_JS).run(&grade("all")).succeeds();
    assert_eq!(marks(&arena), ["leeann 10", "raybob (42) 0", "raybob (77) 10"]);
    assert_eq!(reports(&arena), ["leeann", "raybob (42)", "raybob (77)"]);
}

#[test]
fn a_rubric_of_another_total_is_refused_until_it_is_scaled() {
    let arena = Arena::new();
    let worth_100 = |ann| roster([ann, "", ""]).replacen(",10,", ",100.00,", 1);
    arena.write("all/leeann_41_900_t.js", FIRST_JS).write("r.toml", QUICK);
    let run = arena.write("roster.csv", worth_100("")).run(&grade("all"));
    assert_eq!(run.exits(2).warns("--out-of 100 to scale the marks").stdout, "");
    for total in ["100", "40"] {
        arena.run(&grade(&format!("all --out-of {total}"))).succeeds();
        assert_eq!(arena.read("upload.csv"), worth_100(total));
        let letter = arena.read("back/leeann.txt");
        assert!(letter.contains(&format!("{total} of {total}")), "{letter}");
        assert!(command_after("again:", &letter).contains(&format!("--out-of {total}")));
    }
}

#[test]
fn a_mark_that_was_set_back_by_hand_stays_whatever_the_conditions() {
    let arena = graded_on_time();
    arena.write("roster.csv", roster(["0", "", ""])).write("book.txt", "");
    // The second run reads the same unchanged roster as the first, so it writes the same upload.
    for flags in ["all --force", "all"] {
        arena.run(&grade(flags)).succeeds().warns("and changes 1 mark that the roster had");
        assert_eq!(arena.read("upload.csv"), roster(["10", "0", ""]));
    }
    arena.write("roster.csv", roster(["0", "", ""]));
    for flags in ["all", "all:data=book.txt", "all --seed 2"] {
        arena.run(&grade(flags)).succeeds().warns("are left as they are, for Lee, Ann");
        assert_eq!(arena.read("upload.csv"), roster(["0", "0", ""]));
    }
}

#[test]
fn an_upload_without_a_receipt_tells_which_marks_are_not_new() {
    let arena = graded_on_time();
    fs::remove_dir_all(arena.path(".reversi-receipts")).unwrap();
    arena.write("roster.csv", roster(["7", "", ""])).run(&grade("all")).succeeds();
    assert_eq!(arena.read("upload.csv"), roster(["7", "0", ""]));
}

#[test]
fn late_work_that_does_not_load_gets_its_zero_and_a_class_of_zeros_is_not_uploaded() {
    let arena = graded_on_time();
    arena.write("late/foxcy_LATE_43_902_t.js", "(").run(&grade("late")).succeeds();
    assert_eq!(marks(&arena), ["foxcy 0", "leeann 10", "raybob 0"]);
    assert_eq!(arena.read("upload.csv"), roster(["10", "0", "0"]));

    let run = arena.run(&grade("late").replace("upload.csv", "other.csv"));
    run.warns("the --gradebook file is not written");
    assert!(!arena.path("other.csv").exists());

    arena.write("again/leeann_41_904_t.js", "(").run(&grade("again")).succeeds();
    assert_eq!(arena.read("upload.csv"), roster(["0", "0", "0"]));
}

#[test]
fn a_mistake_in_the_options_is_refused_before_any_game() {
    let arena = graded_on_time();
    let before = arena.read("marks.csv");
    arena.write("one/t.js", FIRST_JS);
    for (option, cause) in [
        ("data=bok.txt", "cannot read bok.txt"),
        ("include=lbi.js", "cannot read lbi.js"),
        ("interpreter=env/python", "cannot read env/python"),
        ("interpeter=python3", "did you mean `interpreter`?"),
        ("convention=mcgil", "did you mean `mcgill`?"),
        ("convention=ours.py", "cannot read ours.py"),
        ("protocol=none", "unknown protocol"),
    ] {
        let autograder = format!("grade one:{option} --rubric r.toml --gradescope results.json");
        for command in [grade(&format!("all:{option}")), autograder] {
            assert_eq!(arena.run(&command).exits(2).warns(cause).stdout, "");
        }
    }
    assert_eq!(arena.read("marks.csv"), before);
    assert!(!arena.path("results.json").exists());
}

#[test]
fn a_run_in_which_nobody_could_be_graded_replaces_no_good_mark() {
    let arena = graded_on_time();
    let written = || ["marks.csv", "upload.csv", "back/leeann.txt"].map(|name| arena.read(name));
    let before = written();
    for flags in [
        "--csv marks.csv",
        "--feedback back",
        "--roster roster.csv --gradebook upload.csv --column Reversi",
    ] {
        let run = arena.run(&format!("grade all:DEPTH=2 --rubric r.toml {flags}"));
        run.exits(2).warns("the earlier marks stay");
    }
    arena.write("all/leeann_41_900_t.js", "(").run(&grade("all")).exits(2).warns("marks stay");
    assert_eq!(written(), before);

    arena.write("all/leeann_41_900_t.js", format!("var DEPTH = 1;\n{FIRST_JS}"));
    arena.run(&grade("all:DEPTH=2")).exits(1).warns("no mark for raybob");
}

#[test]
fn the_instructors_own_columns_outlast_any_conditions() {
    let arena = graded_on_time();
    arena.write("marks.csv", arena.read("marks.csv").replace('\n', ",seen,,\n"));
    arena.write("marks.csv", arena.read("marks.csv").replace("0,seen,,", "0,seen,a,b"));
    arena.write("r.toml", format!("{QUICK}name = 'new'\n"));
    for _ in 0..2 {
        arena.run(&grade("all")).succeeds();
        let ann = &rows(&arena, "marks.csv")["leeann"];
        assert_eq!([&ann["seen"], &ann["score: new"]], ["seen", "10"]);
        assert!(!ann.contains_key("score: random"));
        assert!(arena.read("marks.csv").ends_with(",seen,a,b\n"));
        fs::remove_dir_all(arena.path(".reversi-receipts")).unwrap();
    }
}

#[test]
fn earlier_work_that_has_no_mark_is_not_called_missing() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("all/leeann_41_900_t.py", format!("import absent\n{FIRST_PY}"));
    arena.write("late/foxcy_LATE_43_902_t.js", FIRST_JS).write("r.toml", QUICK);
    arena.write("roster.csv", roster(["", "", ""])).run(&grade("all")).exits(1);
    let run = arena.run(&grade("late")).succeeds().warns("still without a mark: Lee, Ann\n");
    run.warns("no submission: Ray, Bob\n").warns("has 1 mark under `Reversi (7)`\n");
    let run = arena.write("roster.csv", roster(["6", "", ""])).run(&grade("late")).succeeds();
    assert!(!run.stderr.contains("Lee, Ann"), "{}", run.stderr);
}
