//! Tests that the second release's records, ladders, tunings and marks can still be opened and
//! continued. The files in the folder `expected` hold that release's output, without timings.

use std::fs;

use serde_json::Value;

use super::{cases_of, includes};
use crate::arena::Arena;

/// Each stored ladder's folder, and the arguments of `ladder add` that added the latest version of
/// each of its bots.
const LADDERS: [(&str, &[&str]); 2] = [
    (
        "ladder",
        &[
            "bots/single.py:CORNER=50 --as bots/single.py",
            "bots/helped/helped.py",
            "bots/folder",
            "bots/single.py --as retired",
        ],
    ),
    ("hex-ladder", &["bots/t34.js"]),
];

/// Asserts that a command's JSON output contains everything in `expected/NAME.json`.
#[track_caller]
fn prints_as_stored(arena: &Arena, command: &str, name: &str) {
    let expected = serde_json::from_str(&arena.read(&format!("expected/{name}.json"))).unwrap();
    let printed = arena.json(command);
    assert!(includes(&printed, &expected), "{command}: {printed}");
}

/// Truncates a file to its first `lines` lines, as if the run that wrote the file had been stopped.
fn cut_short(arena: &Arena, name: &str, lines: usize) {
    arena.write(name, arena.read(name).split_inclusive('\n').take(lines).collect::<String>());
}

#[test]
fn a_record_gives_its_report_and_is_resumed_to_the_same_games() {
    let arena = cases_of(2);
    for (name, arguments) in [
        ("record", "bots/single.py bots/helped/helped.py bots/folder --openings random:4 --seed 7"),
        ("hex-record", "bots/t34.js bots/t34.js"),
        // In this record, two bots forfeit at their first move, and the second release did not
        // withdraw them.
        ("forfeits-record", "class/bob.py class/bob.py bots/single.py"),
    ] {
        let record = format!("{name}.jsonl");
        prints_as_stored(&arena, &format!("report {record}"), name);

        let whole = arena.record(&record);
        cut_short(&arena, &record, 3);
        arena.run(&format!("tournament {arguments} --games 3 --out {record} --resume")).succeeds();
        assert_eq!(arena.record(&record), whole);
    }
}

#[test]
fn a_ladder_shows_its_ratings_with_its_totals_and_without() {
    let arena = cases_of(2);
    for (ladder, _) in LADDERS {
        let show = format!("ladder show --ladder {ladder}");
        prints_as_stored(&arena, &show, ladder);
        fs::remove_file(arena.path(&format!("{ladder}/totals.json"))).unwrap();
        prints_as_stored(&arena, &show, ladder);
    }
}

#[test]
fn a_ladder_knows_each_of_its_bots_as_unchanged() {
    let arena = cases_of(2);
    for (ladder, bots) in LADDERS {
        let file = format!("{ladder}/games.jsonl");
        let stored = arena.read(&file);
        for bot in bots {
            let add = format!("ladder add {bot} --ladder {ladder}");
            arena.run(&add).succeeds().prints("(unchanged)");
        }
        assert_eq!(arena.read(&file), stored);
    }
}

#[test]
fn a_ladder_plays_on_from_its_copies_as_it_would_have() {
    let arena = cases_of(2);
    fs::remove_dir_all(arena.path("bots")).unwrap();
    for (ladder, _) in LADDERS {
        let run = format!("ladder run --games 24 --ladder {ladder}");
        prints_as_stored(&arena, &run, &format!("{ladder}-after-run"));
    }
}

#[test]
fn a_tuning_goes_on_from_its_progress_to_the_same_values() {
    let arena = cases_of(2);
    let whole = arena.read("tuning.jsonl");
    cut_short(&arena, "tuning.jsonl", 2);
    let tune = "tune bots/single.py --param CORNER=-50..50 --games 64 --out tuning.jsonl --resume";
    prints_as_stored(&arena, tune, "tuning");
    assert_eq!(arena.read("tuning.jsonl"), whole);
}

#[test]
fn a_rubric_gives_the_marks_that_it_gave_beside_those_that_were_kept() {
    let arena = cases_of(2);
    let marks = |graded: &Value| -> Vec<_> {
        let students = graded["students"].as_array().unwrap().iter();
        students.map(|it| ["student", "mark", "scores"].map(|key| it[key].clone()).into()).collect()
    };
    let mut expected: Value = serde_json::from_str(&arena.read("expected/marks.json")).unwrap();
    // A level of `champion` keeps its strength from release to release, but not its moves. So the
    // rubric's test against level 3 must give the points of today's games, under the same terms.
    for student in expected["students"].as_array_mut().unwrap() {
        let file = student["file"].as_str().unwrap();
        let terms = "champion:level=3 --games 20 --openings random:4 --seed 1";
        let points = arena.json(&format!("match class/{file} {terms}"))["points"].as_f64().unwrap();
        let (today, stored) = (4.0 * points / 20.0, &student["scores"]["against level 3"]);
        student["mark"] =
            (student["mark"].as_f64().unwrap() - stored.as_f64().unwrap() + today).into();
        student["scores"]["against level 3"] = today.into();
    }
    let graded = arena.json("grade class --rubric rubric.toml --csv marks.csv");
    assert!(includes(&Value::Array(marks(&graded)), &Value::Array(marks(&expected))), "{graded}");
}
