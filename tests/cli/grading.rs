//! Tests the command `grade`.

mod copies;
mod course;
mod downloads;
mod feedback;
mod kept;
mod later;
mod marks;
mod names;
mod positions_and_rank;
mod trouble;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use rustix::process::{Pid, Signal, kill_process};

use crate::arena::{Arena, FIRST_JS, FIRST_PY, PROGRAM, Run, command_after, eventually, lacks};

const GOOD_PY: &str = include_str!("../../engine/templates/bot.py");

/// A rubric of two games, which gives 10 points to every bot that can be tested.
const QUICK: &str =
    "long_run = 0\n[[test]]\nopponent = 'random'\ngames = 2\npoints = 10\nthreshold = 0\n";

/// Like [`QUICK`], but with a single game.
const ONE_GAME: &str =
    "long_run = 0\n[[test]]\nopponent = 'random'\ngames = 1\npoints = 10\nthreshold = 0\n";

type Rows = BTreeMap<String, BTreeMap<String, String>>;

fn rows(arena: &Arena, name: &str) -> Rows {
    let rows: Vec<BTreeMap<String, String>> = csv::Reader::from_path(arena.path(name))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    let by_student: Rows = rows.iter().map(|row| (row["student"].clone(), row.clone())).collect();
    assert_eq!(by_student.len(), rows.len());
    by_student
}

/// Removes the remark "slow: …" from a student's note, because that remark depends on the machine's
/// load.
fn untimed(note: &str) -> &str {
    note.split("slow:").next().unwrap().trim_end_matches("; ")
}

#[test]
fn every_student_gets_exactly_one_row_that_says_why() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    for (path, contents) in [
        ("ann.py", GOOD_PY),
        ("bob.py", FIRST_PY),
        ("bob.zip", "PK"),
        ("cy/src/player.py", "from tools import pick\ndef move(b, me): return pick(b, me)"),
        ("cy/src/tools.py", &FIRST_PY.replace("def move", "def pick")),
        ("cy/src/old/player.py", "def move(b, me): 1 / 0"),
        ("cy/__MACOSX/._player.py", "def move("),
        ("cy/report.pdf", "%PDF"),
        ("di/t34.js", FIRST_JS),
        ("di/randommove.js", "function t97move() {} function t99move() {}"),
        ("ed.py", "def move(board, me)\n"),
        ("flo.py", "def move(board, me):\n    return board[9]"),
        ("gus.py", "def move(board, me):\n    while True: pass"),
        ("hal/notes.txt", ""),
        ("ida/a.py", FIRST_PY),
        ("ida/b.py", GOOD_PY),
        ("jo.c", "#include \"/etc/passwd\""),
        ("kim.py", "from ann import move"),
        ("=cmd(), \"x\".py", ""),
        (".DS_Store", ""),
    ] {
        arena.write(&format!("class/{path}"), contents);
    }
    symlink("../ann.py", arena.path("class/hal/bot.py")).unwrap();
    let table =
        arena.run("grade class --games 1 --csv class/marks.csv --move-time 0.3").succeeds().stdout;

    let rows = rows(&arena, "class/marks.csv");
    let expected = [
        ("ann", "ann.py", "pass", "1", ""),
        ("bob.py", "bob.py", "fail", "1", ""),
        ("bob.zip", "bob.zip", "error", "0", "cannot open bob.zip"),
        ("cy", "cy/src/player.py", "fail", "1", ""),
        ("di", "di/t34.js", "pass", "4", "lucky"),
        ("ed", "ed.py", "error", "0", "line 1: SyntaxError"),
        ("flo", "flo.py", "fail", "1", "1 forfeit: flo.py, line 2: IndexError"),
        ("gus", "gus.py", "error", "0", "it ran out of time in two games in a row: gus.py, line"),
        (
            "hal",
            "hal",
            "error",
            "0",
            "no .py, .ipynb, .js, .cpp or .java file defines a player; the files are notes.txt",
        ),
        ("ida", "ida", "error", "0", "several files define a player, and only one may: a.py, b.py"),
        ("jo", "jo.c", "error", "0", "only .py, .ipynb, .js, .cpp and .java files"),
        if cfg!(feature = "general-unix") {
            ("kim", "kim.py", "pass", "1", "")
        } else {
            (
                "kim",
                "kim.py",
                "error",
                "0",
                "the bot opened class/ann.py, which belongs to another bot",
            )
        },
        ("'=cmd(), \"x\"", "'=cmd(), \"x\".py", "error", "0", "needs a function move"),
    ];
    assert_eq!(rows.len(), expected.len());
    for (student, file, status, games, note) in expected {
        let row = &rows[student];
        assert_eq!([&row["file"], &row["status"], &row["games"]], [file, status, games], "{row:?}");
        let said = untimed(&row["note"]);
        assert!(said.contains(note) && said.is_empty() == note.is_empty(), "{row:?}");
        assert!(table.contains(student.trim_start_matches('\'')));
    }
    assert_eq!(rows["cy"]["discs"], rows["bob.py"]["discs"]);
    let columns =
        "student,file,status,wins,draws,losses,games,discs,quality,long_run,seconds,sha256,note,";
    assert!(arena.read("class/marks.csv").starts_with(columns));
}

#[test]
fn the_verdict_is_the_matchs_and_the_note_says_when_the_longer_run_disagrees() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move(b, s) { return t99move(b, s); }");
    let mut notes = BTreeSet::new();
    for seed in [1, 6, 10] {
        let row = &arena.json(&format!("grade t1.js --against random --games 3 --seed {seed}"))["students"]
            [0];
        let [short, long] = [3, 30]
            .map(|games| arena.json(&format!("match t1.js random --games {games} --seed {seed}")));
        assert_eq!(
            [&row["wins"], &row["discs"], &row["quality"]],
            [&short["wins"], &short["discs"], &short["quality"]]
        );
        assert!(
            (row["long_run"].as_f64().unwrap() - long["points"].as_f64().unwrap() / 0.3).abs()
                < 0.06
        );
        let expected = match [&short, &long].map(|result| result["passed"] == true) {
            [true, false] => "lucky",
            [false, true] => "unlucky",
            _ => "",
        };
        assert_eq!(untimed(row["note"].as_str().unwrap()).split(':').next(), Some(expected));
        notes.insert(expected);
    }
    assert_eq!(notes, ["", "lucky", "unlucky"].into());
}

#[test]
#[ignore = "slow: its bot sleeps whenever it loads"]
fn slow_python_gets_a_note_and_not_a_fail_but_only_in_its_own_course() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let slow = format!("{GOOD_PY}__import__('time').sleep(1.1)\n");
    let row =
        &arena.write("bot.py", slow).json("grade bot.py --games 1 --against random")["students"][0];
    assert_eq!(row["status"], "pass");
    assert!(row["note"].as_str().unwrap().contains("slow"));
    arena.write("r.toml", ONE_GAME);
    assert_eq!(arena.json("grade bot.py --rubric r.toml")["students"][0]["note"], "");
}

#[test]
fn feedback_has_the_evidence_and_a_command_that_gives_the_same_row() {
    let arena = Arena::new();
    arena.write("course.js", "function t96move(b, s) { return t97move(b, s); }");
    arena.write(
        "class/o'neil/t7.js",
        "function t7move(b, s) {\n  return b[11] ? oops : t96move(b, s);\n}",
    );
    let flags = "--include course.js --against house --games 4 --seed 9";
    arena.run(&format!("grade class --feedback back --csv all.csv {flags}")).succeeds();

    let report = arena.read("back/o'neil.txt");
    let hash = Run::of(arena.program("sha256sum").arg("class/o'neil/t7.js")).stdout;
    for evidence in [
        &hash[..64],
        env!("CARGO_PKG_VERSION"),
        "t7.js, line 2: ReferenceError",
        "The games:",
        "house",
    ] {
        assert!(report.contains(evidence), "no {evidence} in:\n{report}");
    }
    // The student's folder has the student's own bot, and the script that the course handed out.
    let student = Arena::new();
    student
        .write("t7.js", arena.read("class/o'neil/t7.js"))
        .write("course.js", arena.read("course.js"));
    student
        .run(command_after("to see it again:", &report))
        .succeeds()
        .prints("oops is not defined");
    arena
        .run(&format!("{} --csv one.csv", command_after("to grade this work again:", &report)))
        .succeeds();
    let row = |name| {
        let mut row = rows(&arena, name).pop_first().unwrap().1;
        row.remove("seconds");
        row.insert("note".into(), untimed(&row["note"]).into());
        row
    };
    assert_eq!(row("one.csv"), row("all.csv"));
}

#[test]
fn the_instructors_own_mistakes_stop_the_run_before_anyone_is_marked() {
    let arena = Arena::new();
    arena.write("class/t34.js", FIRST_JS).write("broken.js", "(");
    for (flags, cause) in [
        ("--against huose", "did you mean `house`?"),
        ("--against broken.js", "SyntaxError"),
        ("--include gone.js", "cannot read gone.js"),
        ("--csv class/t34.js", "would overwrite class/t34.js"),
        ("--csv nowhere/marks.csv", "cannot write"),
        ("--student t43", "did you mean `t34`?"),
    ] {
        arena.run(&format!("grade class {flags}")).exits(2).warns(cause);
    }
    assert_eq!(arena.read("class/t34.js"), FIRST_JS);
}

#[test]
fn marks_that_were_given_are_not_lost_to_an_appeal_or_to_ctrl_c() {
    let arena = Arena::new();
    arena.write("class/a.js", FIRST_JS).write("class/b.js", FIRST_JS);
    arena.run("grade class --games 1 --csv marks.csv").succeeds();
    let marks = arena.read("marks.csv");
    arena.write("resaved.csv", [marks.as_bytes(), b"Jos\xe9"].concat());
    for csv in ["marks.csv", "resaved.csv"] {
        let run = arena.run(&format!("grade class --student a --csv {csv}"));
        run.exits(2).warns("other students' marks");
    }

    arena.write("class/b.js", "function t1move() { for (;;); }");
    let child = arena.start("grade class --games 1 --jobs 1 --move-time 100 --csv marks.csv");

    // Only the endless loop makes a worker use half a second of CPU time.
    let is_busy_worker = |process: &PathBuf| {
        let stat = fs::read_to_string(process.join("stat")).unwrap_or_default();
        let ticks = stat.rsplit(") ").next().unwrap().split(' ').nth(11);
        !process.ends_with(child.id().to_string())
            && ticks.is_some_and(|it| it.parse::<u32>().unwrap() >= 50)
    };
    eventually("b is stuck", || arena.processes().iter().any(is_busy_worker));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Run::after(child).exits(130).prints(", 0 could not be tested");
    assert_eq!(arena.read("marks.csv"), marks);
}

#[test]
fn a_bot_that_does_not_repeat_its_games_gets_a_note() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let picks = |lot| {
        format!("def move(b, me):\n    ms = legal_moves(b, me)\n    return ms[{lot} % len(ms)]")
    };
    arena.write("class/clock.py", format!("import time\n{}", picks("time.time_ns() // 1009")));
    arena.write("class/seeded.py", format!("import random\n{}", picks("random.randrange(99)")));
    let rows = &arena.json("grade class")["students"];
    let is_noted = |row: usize| rows[row]["note"].as_str().unwrap().contains("not repeatable");
    assert_eq!([is_noted(0), is_noted(1)], [true, false], "{rows}");
    assert_eq!(rows[0]["games"], 6);
}

#[test]
fn a_class_of_which_nobody_could_be_graded_is_an_error() {
    let arena = Arena::new();
    arena.write("class/ann.pdf", "%PDF").write("class/bob.js", "(");
    arena
        .run("grade class")
        .exits(2)
        .prints("2 could not be tested")
        .warns("nobody could be graded");
    arena.run("grade class --student bob").succeeds().warns("nobody could be graded");
}

#[test]
fn on_a_full_disk_every_earlier_output_stays_whole() {
    let (arena, earlier) = (Arena::new(), "# as it was\n");
    arena.write("class/a.pdf", "").run("match house --out r.jsonl").succeeds();
    for (arguments, output) in [
        ("grade class --no-sandbox --csv marks.csv", "marks.csv"),
        ("grade class --no-sandbox --feedback back", "back/a.txt"),
        ("report r.jsonl --csv standings.csv", "standings.csv"),
    ] {
        let script = format!("ulimit -f 0 && exec \"$0\" {arguments}");
        let run =
            Run::of(arena.write(output, earlier).program("sh").args(["-c", &script, PROGRAM]));
        run.exits(1).warns(&format!("cannot write {output}"));
        assert_eq!(arena.read(output), earlier);
    }
    assert_eq!(fs::read_dir(arena.path("back")).unwrap().count(), 1);
}

#[test]
fn names_in_a_legacy_encoding_get_a_row_and_a_report_each() {
    let arena = Arena::new();
    arena.write("class/José.js", FIRST_JS);
    for name in [b"Jos\xe9.js", b"Jos\xe8.js"] {
        fs::write(arena.path("class").join(OsStr::from_bytes(name)), FIRST_JS).unwrap();
    }
    arena.run("grade class --games 1 --csv marks.csv --feedback back").succeeds();
    assert!(arena.read("marks.csv").starts_with("\u{feff}student,"));
    let rows = rows(&arena, "marks.csv");
    assert!(rows.keys().eq([r"Jos\xe8", r"Jos\xe9", "José"]), "{rows:?}");
    assert!(rows.values().all(|row| row["games"] == "4"), "{rows:?}");
    let appeal =
        command_after("to grade this work again:", &arena.read(r"back/Jos\xe9.txt")).to_owned();
    arena.run(&appeal).succeeds().prints(r"Jos\xe9");

    let script = "exec \"$0\" tournament class/* --no-sandbox --games 1";
    let run =
        Run::of(arena.program("sh").args(["-c", script, PROGRAM])).prints(r"class/Jos\xe8.js");
    assert_eq!(run.stderr, "");
}
