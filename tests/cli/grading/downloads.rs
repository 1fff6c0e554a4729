//! Tests the grading of zip files: the downloads of course systems, and students' own zips.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ONE_GAME, QUICK, rows};
use crate::arena::{Arena, FIRST_JS, ROOT, Run, lacks};

/// Writes `submissions.zip` and `roster.csv` for a made-up class of `size` students, in the format
/// of the course system `system`. Returns the arena, and the expected facts about each student.
fn made_up(system: &str, size: usize) -> (Arena, Vec<Value>) {
    let arena = Arena::new();
    let script = format!("{ROOT}/tests/classes/downloads.py");
    let truths =
        Run::of(arena.program("python3").args([&script, system, &size.to_string()])).json();
    (arena, truths.as_array().unwrap().clone())
}

pub(super) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn goes_to_its_gradebook(system: &str, size: usize, column: &str, flags: &str) {
    if lacks("python3") {
        return;
    }
    let (arena, truths) = made_up(system, size);
    let files = "--rubric r.toml --roster roster.csv --gradebook upload.csv";
    let graded =
        arena.write("r.toml", ONE_GAME).json(&format!("grade submissions.zip {files} {flags}"));
    let students = graded["students"].as_array().unwrap();
    assert_eq!(students.len(), size);
    let roster = &graded["roster"];
    assert!(roster["missing"][0].as_str().unwrap().contains("Absent"), "{roster}");
    let lengths =
        ["missing", "unmatched", "ambiguous"].map(|it| roster[it].as_array().unwrap().len());
    assert_eq!(lengths, [1, 0, 0], "{roster}");

    let mut upload = csv::Reader::from_path(arena.path("upload.csv")).unwrap();
    let column = upload.headers().unwrap().iter().position(|it| it == column).unwrap();
    let upload: Vec<_> = upload.records().map(Result::unwrap).collect();
    for truth in truths {
        let row = students.iter().find(|row| row["id"] == truth["id"]).unwrap();
        let [id, name] = ["id", "student"].map(|key| truth[key].as_str().unwrap());
        let names = [name.to_owned(), format!("{name} ({id})")];
        assert!(names.iter().any(|name| row["student"] == *name), "{row}");
        assert_eq!(row["late"], truth["late"]);
        let note = row["note"].as_str().unwrap();
        let mark = if let Some(kind) = truth["only"].as_str() {
            assert!(note.starts_with("no code was handed in") && note.contains(kind), "{row}");
            "0"
        } else {
            let note = super::untimed(note);
            let is_harmless =
                |it: &str| it.ends_with("instead of mine.py") || it.starts_with("the latest of 2");
            assert!(note.split_terminator("; ").all(is_harmless), "{row}");
            "10"
        };
        let is_theirs = |cell: &str| {
            cell.trim_start_matches("Participant ") == id || cell == format!("u{id}@example.edu")
        };
        let line = upload.iter().find(|line| line.iter().any(is_theirs)).unwrap();
        assert_eq!(&line[column], mark, "{row}");
    }
    assert_eq!(fs::read_dir(arena.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn canvas() {
    goes_to_its_gradebook("canvas", 12, "Reversi (77)", "--column reversi");
}

#[test]
#[ignore = "slow: it grades a whole class"]
fn canvas_with_a_whole_class() {
    goes_to_its_gradebook("canvas", 60, "Reversi (77)", "--column reversi");
}

#[test]
#[ignore = "slow: it grades a whole class"]
fn moodle() {
    goes_to_its_gradebook("moodle", 60, "Grade", "");
}

#[test]
#[ignore = "slow: it grades a whole class"]
fn gradescope() {
    goes_to_its_gradebook("gradescope", 60, "Reversi", "");
}

#[test]
#[ignore = "slow: it grades a whole class"]
fn blackboard() {
    goes_to_its_gradebook("blackboard", 12, "Reversi [Total Pts: 10 Score] |77", "");
}

#[test]
#[ignore = "slow: it grades a whole class"]
fn brightspace() {
    let column = "Reversi Points Grade <Numeric MaxPoints:10 Weight:5>";
    goes_to_its_gradebook("brightspace", 12, column, "");
}

#[test]
fn late_work_loses_points_in_every_output_and_needs_no_new_games() {
    let arena = Arena::new();
    arena.write("class/7-5 - Ann Lee - Mar 1, 2026 1159 PM/t.js", FIRST_JS);
    arena.write("class/8-5 - Bob Ray - Mar 1, 2026 900 AM/t.js", "(");
    arena.write("class/8-5 - Bob Ray - Mar 3, 2026 1201 AM/t.js", FIRST_JS);
    let grade = |late: &str| {
        let flags = "--rubric r.toml --out-of 100 --csv marks.csv --feedback back";
        arena.write("r.toml", format!("{ONE_GAME}{late}")).run(&format!("grade class {flags}"))
    };
    grade("[late]\npoints = 2").exits(2).warns("has times, but no deadline");
    assert!(!arena.path("marks.csv").exists());
    grade("").succeeds();
    let run = grade("[late]\ndue = 2026-03-01T23:59:00\npoints = 2\nper = 'day'");
    run.succeeds().prints("late: -40").warns("0 submissions tested now");

    let rows = rows(&arena, "marks.csv");
    let seen = rows.values().map(|it| ["student", "late", "mark"].map(|key| &it[key]));
    assert_eq!(seen.collect::<Vec<_>>(), [["Ann Lee", "false", "100"], ["Bob Ray", "true", "60"]]);
    let [text, page] = ["txt", "html"].map(|it| arena.read(&format!("back/Bob Ray.{it}")));
    for output in [&rows["Bob Ray"]["note"], &text, &page] {
        for said in ["handed in 2 days late", "drops by 40", "the latest of 2 attempts"] {
            assert!(output.contains(said) && !output.contains("does not include"), "{output}");
        }
    }
}

#[test]
fn late_follows_the_flag_of_canvas_and_is_refused_for_a_plain_class() {
    let arena = small_download();
    arena.write("r.toml", format!("late = '25%'\n{ONE_GAME}")).write("class/ann.js", FIRST_JS);
    let students = &arena.json("grade submissions.zip --rubric r.toml")["students"];
    assert_eq!(
        [&students[0]["mark"], &students[0]["late_penalty"], &students[1]["mark"]],
        [7.5, 2.5, 10.0]
    );
    arena.run("grade class --rubric r.toml").exits(2).warns("nothing here says when");
    for (slip, advice) in [
        (format!("late = 25%\n{ONE_GAME}"), "late = \"10%\""),
        (format!("{ONE_GAME}late = 2"), "belongs at the top"),
    ] {
        arena.write("r.toml", slip).run("grade class --rubric r.toml").exits(2).warns(advice);
    }
}

#[test]
fn an_unknown_download_is_refused_until_the_rubric_has_the_suggested_pattern() {
    let arena = Arena::new();
    let files =
        [("a@x.edu_9_t.js", &b"("[..]), ("a@x.edu_10_t.js", FIRST_JS.as_bytes()), ("log.csv", b"")];
    arena.write("class.zip", zipped(&files));
    let refusal = arena.run("grade class.zip").exits(2).warns("a@x.edu_9_t.js").stderr;
    let pattern = refusal.lines().find(|line| line.trim().starts_with("pattern =")).unwrap();
    arena.write("r.toml", format!("{pattern}\n{ONE_GAME}"));
    arena.write("roster.csv", "Name,Email,Mark\nAnn Lee,a@x.edu,\n");
    let run = arena.run("grade class.zip --rubric r.toml --roster roster.csv --gradebook up.csv");
    run.succeeds().warns("does not fit: log.csv");
    assert_eq!(arena.read("up.csv"), "Name,Email,Mark\nAnn Lee,a@x.edu,10\n");
}

#[test]
fn a_zipped_class_folder_is_no_student_although_its_name_fits_the_pattern() {
    let (arena, player) = (Arena::new(), FIRST_JS.as_bytes());
    arena.write("class.zip", zipped(&[("all/ann/t.js", player), ("all/bob/t.js", player)]));
    arena.write("r.toml", format!("pattern = '{{student}}/{{file}}'\n{ONE_GAME}"));
    arena.run("grade class.zip --rubric r.toml --student all").exits(2).warns("ann, bob");
}

#[test]
fn a_bot_with_a_wrong_extension_plays_and_the_original_keeps_its_name() {
    let arena = Arena::new();
    arena.write("class/ann/t.sj", FIRST_JS).write("class/bob", FIRST_JS).write("r.toml", ONE_GAME);
    arena.run("grade class --rubric r.toml --csv marks.csv").succeeds();
    let rows = rows(&arena, "marks.csv");
    for (student, note) in [("ann", "t.sj was read as t.js"), ("bob", "bob was read as bob.js")] {
        let row = &rows[student];
        assert!(row["mark"] == "10" && row["note"].starts_with(note), "{row:?}");
    }
    assert!(arena.path("class/ann/t.sj").exists());
}

fn small_download() -> Arena {
    let (arena, player) = (Arena::new(), FIRST_JS.as_bytes());
    let download = zipped(&[
        ("leeann_LATE_7_80_t34-1.js", player),
        ("ngwei_8_81_work.zip", &zipped(&[("a/t34.js", player)])),
        ("ozasa_9_82_t34.pdf", b"%PDF"),
    ]);
    arena.write("submissions.zip", download);
    arena
}

#[test]
fn a_download_gives_the_same_rows_unzipped_or_zipped_again() {
    let arena = small_download();
    let download = fs::read(arena.path("submissions.zip")).unwrap();
    zip::ZipArchive::new(Cursor::new(&download)).unwrap().extract(arena.path("a/class")).unwrap();
    for name in ["notes.txt", "roster.csv", "task.pdf"] {
        arena.write(&format!("a/class/{name}"), "");
    }
    arena.write("again.zip", zipped(&[("b/submissions.zip", &download)])).write("r.toml", QUICK);
    for path in ["submissions.zip", "a/class", "a", "again.zip"] {
        arena.run(&format!("grade {path} --rubric r.toml --csv marks.csv")).succeeds();
        let rows = rows(&arena, "marks.csv");
        let seen = rows.values().map(|it| ["student", "id", "late", "mark"].map(|key| &it[key]));
        let expected = [
            ["leeann", "7", "true", "10"],
            ["ngwei", "8", "false", "10"],
            ["ozasa", "9", "false", "0"],
        ];
        assert_eq!(seen.collect::<Vec<_>>(), expected, "{path}");
    }
}

#[test]
fn a_tournament_and_a_ladder_take_it_under_the_same_names() {
    let arena = small_download();
    let run = arena.run("tournament submissions.zip --games 2 --json");
    let standings = run.warns("ozasa is withdrawn").warns("a PDF").json()["standings"].clone();
    assert_eq!([0, 1, 2].map(|it| standings[it]["name"].clone()), ["leeann", "ngwei", "ozasa"]);

    let run =
        arena.write("r.toml", QUICK).run("grade submissions.zip --rubric r.toml --gradescope r");
    run.exits(2).warns("is for one submission");

    arena.run("ladder add submissions.zip").succeeds().warns("ozasa was not added");
    arena.run("ladder add submissions.zip").succeeds();
    fs::remove_file(arena.path("submissions.zip")).unwrap();
    let bots = arena.json("ladder run --games 8")["bots"].clone();
    for name in ["leeann", "ngwei"] {
        let bot = bots.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        assert_eq!([&bot["version"], &bot["forfeits"]], [1, 0]);
    }
}

#[test]
fn a_plain_class_is_the_same_zipped_and_the_later_of_two_files_counts() {
    let (arena, player) = (Arena::new(), FIRST_JS.as_bytes());
    let (old, given) = (zipped(&[("t.js", b"(")]), b"function t1move() { oops; }");
    let files = [
        ("class/ann/t.js.txt", player),
        ("class/ann/helper.js", b""),
        ("class/bob/t.js", b"("),
        ("class/bob/t (1).js", player),
        ("class/cy/work.zip", &old),
        ("class/cy/work (2).zip", &zipped(&[("a/t.js", b"("), ("a/t (1).js", player)])),
        ("class/di/given.js", given),
        ("class/di/t.js", player),
        ("class/hw_2026_10_ed.js", player),
        ("class/hw_2026_10_flo.js", player),
    ];
    for (path, contents) in files {
        arena.write(path, contents);
    }
    arena.write("class.zip", zipped(&files)).write("given.js", given);
    arena.write("hw.zip", zipped(&files[8..]));
    arena.write("r.toml", format!("{QUICK}[require]\nno_faults = true"));
    for (class, count) in [("class", 6), ("class.zip", 6), ("hw.zip", 2)] {
        let csv = format!("{class}.csv");
        let command = format!("grade {class} --rubric r.toml --starter given.js --csv {csv}");
        let run = arena.run(&command).succeeds();
        assert_eq!(run.stdout.contains("t (1).js was used instead of t.js"), count == 6);
        let rows = rows(&arena, &csv);
        assert!(rows.len() == count && rows.values().all(|it| it["mark"] == "10"), "{rows:?}");
    }
}

#[test]
fn a_team_shares_a_mark_and_is_not_alike_for_that() {
    let arena = Arena::new();
    let index = "submission_1:\n  :submitters:\n  - :name: Ann\n    :sid: 1\n  - :name: Bob\n";
    arena.write("class/submission_metadata.yml", index).write("class/submission_1/t.js", FIRST_JS);
    arena.write("r.toml", QUICK).run("grade class --rubric r.toml --csv marks.csv").succeeds();
    let rows = rows(&arena, "marks.csv");
    let seen = rows.values().map(|it| ["student", "id", "mark", "similar"].map(|key| &it[key]));
    assert_eq!(seen.collect::<Vec<_>>(), [["Ann", "1", "10", ""], ["Bob", "", "10", ""]]);
}

#[test]
fn an_archive_past_a_limit_costs_only_its_own_student() {
    let (arena, player) = (Arena::new(), FIRST_JS.as_bytes());
    let names: Vec<_> = (0..2001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let nested =
        |depth| (1..depth).fold(zipped(&[("t.js", player)]), |it, _| zipped(&[("a.zip", &it)]));
    let megabyte = zipped(&[("zeros", &vec![0; 1 << 20])]);
    let large: Vec<_> = (0..129).map(|number| format!("{number}.zip")).collect();
    let large: Vec<_> = large.iter().map(|name| (name.as_str(), &megabyte[..])).collect();
    let elsewhere = tempfile::TempDir::with_prefix("elsewhere").unwrap();
    let outside = elsewhere.path().join("t.js").display().to_string();
    let cases = [
        ("broken", b"PK".to_vec(), "cannot open broken.zip"),
        ("deep", nested(4), "more than 3 deep"),
        ("large", zipped(&large), "larger than 128 MiB"),
        ("many", zipped(&many), "more than 2,000 files"),
        ("nested", nested(3), ""),
        ("rooted", zipped(&[(&outside, player)]), ""),
        ("upwards", zipped(&[("../../../upwards.js", player), ("..\\..\\..\\b.txt", b"")]), ""),
    ];
    for (student, zip, _) in &cases {
        arena.write(&format!("class/{student}.zip"), zip);
    }
    arena.write("r.toml", QUICK).run("grade class --rubric r.toml --csv marks.csv").succeeds();
    let rows = rows(&arena, "marks.csv");
    for (student, _, note) in cases {
        let row = &rows[student];
        assert!(row["note"].contains(note) && (row["mark"] == "10") == note.is_empty(), "{row:?}");
    }
    assert!(!fs::exists(outside).unwrap());
    let files = walkdir::WalkDir::new(arena.path("")).into_iter().flatten();
    assert!(!files.map(|it| it.path().to_owned()).any(|it| it.extension() == Some("js".as_ref())));
}
