//! Tests downloads whose file names are ambiguous, either in their structure or in their encoding.

use std::fs;

use serde_json::Value;

use super::downloads::zipped;
use super::{QUICK, rows};
use crate::arena::{Arena, FIRST_JS, FIRST_PY, lacks};

const FILL: &str = "--rubric r.toml --roster roster.csv --gradebook upload.csv --csv marks.csv";
/// An ASCII placeholder, and the four bytes of the Chinese name 评估 in the encoding GBK.
const GBK: (&str, &[u8]) = ("@@@@", b"\xc6\xc0\xb9\xc0");

/// Makes a zip, and replaces `placeholder` with `bytes` in it. This gives file names that are not
/// UTF-8.
fn zipped_with(files: &[(&str, &[u8])], (placeholder, bytes): (&str, &[u8])) -> Vec<u8> {
    let mut zip = zipped(files);
    while let Some(at) = zip.windows(bytes.len()).position(|it| it == placeholder.as_bytes()) {
        zip[at..at + bytes.len()].copy_from_slice(bytes);
    }
    zip
}

#[test]
fn a_groups_name_may_end_in_a_number_or_have_an_ampersand() {
    for (files, roster, students) in [
        (
            ["team_1_4101_90001_t.js", "team_2_LATE_4103_90003_t.js"],
            "Student,ID,Reversi (7)\nAnn,4101,@\nBob,4103,@\n",
            ["team_1", "team_2"],
        ),
        (
            ["A amp; B_31_assignsubmission_file/t.js", "Ramp;D_32_assignsubmission_file/t.js"],
            "Identifier,Full name,Group,Grade\n1,Ann,A & B,@\n2,Bob,A & B,@\n3,Cy,R&D,@\n",
            ["A & B", "R&D"],
        ),
    ] {
        let arena = Arena::new();
        for file in files {
            arena.write(&format!("class/{file}"), FIRST_JS);
        }
        arena.write("r.toml", QUICK).write("roster.csv", roster.replace('@', ""));
        arena.run(&format!("grade class {FILL}")).succeeds();
        assert_eq!(arena.read("upload.csv"), roster.replace('@', "10"));
        assert!(rows(&arena, "marks.csv").keys().eq(students));
    }
}

#[test]
fn a_plain_folder_is_told_from_one_students_files_from_canvas() {
    let helper = "function pick() {}";
    for (files, roster, students) in [
        ([("hw_2026_1_a.js", FIRST_JS), ("hw_2026_2_b.js", FIRST_JS)], "", Some(2)),
        ([("hw_2026_1_t.js", FIRST_JS), ("hw_2026_2_t.js", FIRST_JS)], "", Some(2)),
        ([("cs1_2026_1_a.js", FIRST_JS), ("cs2_2026_2_b.js", helper)], "", Some(2)),
        ([("hw_2026_1_a.js", FIRST_JS), ("hw_2026_2_b.js", helper)], "A,1\nB,2", Some(2)),
        ([("lee_41_1_a.js", FIRST_JS), ("lee_41_2_b.js", helper)], "", Some(1)),
        ([("lee_41_1_a.js", FIRST_JS), ("lee_41_2_a-1.js", FIRST_JS)], "", Some(1)),
        ([("lee_41_1_a.js", FIRST_JS), ("lee_41_2_b.js", FIRST_JS)], "Lee,41", Some(1)),
        ([("lee_41_1_a.js", helper), ("lee_41_2_b.js", helper)], "", None),
    ] {
        let arena = Arena::new();
        for (name, contents) in files {
            arena.write(&format!("class/{name}"), contents);
        }
        arena.write("r.toml", QUICK).write("roster.csv", format!("Name,ID\n{roster}"));
        let run = arena.run("grade class --rubric r.toml --roster roster.csv --csv marks.csv");
        match students {
            Some(count) => assert_eq!(rows(&arena, "marks.csv").len(), count, "{files:?}"),
            None => drop(run.exits(2).warns("may be one student's, from Canvas")),
        }
    }
}

#[test]
fn an_autograder_takes_no_students_files_for_a_class_and_plays_no_longer_run() {
    let arena = Arena::new();
    arena.write("work/t.js", FIRST_JS).write("r.toml", QUICK.replace("long_run = 0", ""));
    for name in ["net_1_100_a.txt", "net_2_200_b.txt", "table_3_300_c.js"] {
        arena.write(&format!("work/{name}"), "");
    }
    let row = &arena.json("grade work --rubric r.toml --gradescope results.json")["students"][0];
    assert!(row["mark"] == 10.0 && row["long_run"].is_null(), "{row}");
}

#[test]
fn a_zip_from_macos_or_a_chinese_windows_finds_its_own_files() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let [opens, imports] =
        ["open('donn\u{e9}es.txt')", "import 评估"].map(|it| format!("{it}\n{FIRST_PY}"));
    let mac = zipped(&[("bot.py", opens.as_bytes()), ("donne\u{301}es.txt", b"")]);
    let windows = zipped_with(&[("bot.py", imports.as_bytes()), ("@@@@.py", b"")], GBK);
    arena.write("class/mac.zip", mac).write("class/windows.zip", windows);
    arena.write("class/unzipped/bot.py", &opens).write("class/unzipped/donne\u{301}es.txt", "");
    arena.write("r.toml", QUICK).run("grade class --rubric r.toml --csv marks.csv").succeeds();
    let rows = rows(&arena, "marks.csv");
    assert!(rows.values().map(|it| &it["mark"]).eq(["10"; 3]), "{rows:?}");
}

#[test]
fn the_roster_settles_how_the_names_in_a_classs_zip_are_read() {
    let arena = Arena::new();
    arena.write("class.zip", zipped_with(&[("@@@@.js", FIRST_JS.as_bytes())], GBK));
    arena.write("r.toml", QUICK).write("roster.csv", "Name,Mark\n评估,\n");
    arena.run(&format!("grade class.zip {FILL}")).succeeds();
    assert_eq!(arena.read("upload.csv"), "Name,Mark\n评估,10\n");
}

#[test]
fn a_bot_that_fails_beside_an_unreadable_name_gets_no_mark() {
    let arena = Arena::new();
    let unreadable = |code: &str| zipped_with(&[("t.js", code.as_bytes()), ("@@@@.txt", b"")], GBK);
    let roster = "Name,Mark\nann,@\nbob,\ncy,4\n";
    arena.write("r.toml", QUICK).write("roster.csv", roster.replace('@', ""));
    arena.write("class/ann.zip", unreadable(FIRST_JS)).write("class/bob.zip", unreadable("("));
    arena.write("class/cy.zip", unreadable("function t1move() { oops; }"));
    let grade = format!("grade class {FILL} --feedback back");
    arena
        .run(&grade)
        .exits(1)
        .prints("2 of them with no mark")
        .warns("no mark for bob; cy: the bot");

    assert!(rows(&arena, "marks.csv").values().map(|it| &it["mark"]).eq(["10", "", ""]));
    assert_eq!(arena.read("upload.csv"), roster.replace('@', "10"));
    assert_eq!(fs::read_dir(arena.path(".reversi-marks")).unwrap().count(), 1);
    for report in ["back/cy.txt", "back/cy.html"] {
        assert!(arena.read(report).contains("unknown encoding"));
    }

    arena.write("class/ann.zip", unreadable("("));
    for _ in 0..2 {
        arena.run(&grade).exits(1);
        let ann = &rows(&arena, "marks.csv")["ann"];
        assert!(ann["mark"].is_empty() && ann["note"].ends_with("the earlier mark was 10"));
    }

    arena.run("grade class/bob.zip --rubric r.toml --gradescope results.json").succeeds();
    let results: Value = serde_json::from_str(&arena.read("results.json")).unwrap();
    assert_eq!(results["score"], 0.0);
    assert!(results["output"].as_str().unwrap().contains("unknown encoding"), "{results}");
}
