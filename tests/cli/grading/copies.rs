//! Tests the detection of copied work. The submissions are model-made, and no real student wrote
//! them.

use std::collections::BTreeSet;
use std::fs;

use super::ONE_GAME;
use crate::arena::{Arena, ROOT, Run, lacks};

const IDLE_HELPERS: &str = "
def tally(rows):
    counts = {}
    for number, row in enumerate(rows):
        for value in sorted(set(row)):
            counts[value] = counts.get(value, 0) + row.count(value) * (number % 3 + 1)
    return [key for key in counts if counts[key] >= sum(counts.values()) / len(counts)]

def spread(values):
    low, high = 0, len(values) - 1
    while low < high and values[low] == values[high]:
        low, high = low + 1, high - 1
    return abs(values[high] - values[low]) ** 2 if low < high else None
";

fn pair(one: &serde_json::Value, other: &serde_json::Value) -> BTreeSet<String> {
    [one, other].map(|it| it.as_str().unwrap().trim_end_matches(".py").to_owned()).into()
}

/// Grades a class of `copies` disguised copies, their originals, and `others` independent bots.
/// Asserts that everybody gets full marks. Returns the number of copies that were reported, and the
/// number of innocent pairs that were reported.
fn reported_pairs(copies: usize, others: usize) -> (usize, usize) {
    let arena = Arena::new();
    let script = format!("{ROOT}/tests/classes/copies.py");
    let truth = Run::of(arena.program("python3").args([&script, "class"])).json();
    let pairs = truth.as_array().unwrap().iter().map(|it| pair(&it["copy"], &it["original"]));
    let copies: BTreeSet<_> = pairs.rev().take(copies).collect();
    let names = (0..200).map(|number| format!("s{number:03}"));
    for name in names.filter(|name| copies.iter().all(|it| !it.contains(name))).skip(others) {
        fs::remove_file(arena.path(&format!("class/{name}.py"))).unwrap();
    }
    arena.write("r.toml", ONE_GAME).run("new given.py").succeeds();
    let graded = arena.json("grade class --rubric r.toml --starter given.py");

    let mut reported = BTreeSet::new();
    for row in graded["students"].as_array().unwrap() {
        let similar = row["similar"].as_array().unwrap();
        reported.extend(similar.iter().map(|it| pair(&row["student"], &it["student"])));
        assert_eq!(row["mark"], 10.0, "{row}");
    }
    let innocent = &reported - &copies;
    println!("missed copies: {:?}; innocent pairs: {innocent:?}", &copies - &reported);
    (reported.intersection(&copies).count(), innocent.len())
}

#[test]
fn disguised_copies_are_found_and_change_no_mark() {
    if !lacks("python3") {
        assert_eq!(reported_pairs(2, 1), (2, 0));
    }
}

#[test]
fn a_rewritten_copy_is_found_by_its_code_alone() {
    if lacks("python3") {
        return;
    }
    let mut copy = IDLE_HELPERS.to_owned();
    for (original, disguise) in [
        (
            "low < high and values[low] == values[high]",
            "high > low and values[high] == values[low]",
        ),
        (
            "counts[key] >= sum(counts.values()) / len(counts)",
            "sum(counts.values()) / len(counts) <= counts[key]",
        ),
        (
            "abs(values[high] - values[low]) ** 2 if low < high else None",
            "None if low >= high else abs(values[high] - values[low]) ** 4",
        ),
        ("% 3", "% 7"),
    ] {
        copy = copy.replace(original, disguise);
    }
    let bot = |helpers: &str, sum: &str, index: i32| {
        format!(
            "{helpers}\ndef move(board, me):\n n = {index}\n {sum}\n return legal_moves(board, me)[n]\n"
        )
    };
    let arena = Arena::new();
    arena
        .write("class/ann.py", bot(IDLE_HELPERS, "n -= 1", 1))
        .write("class/bob.py", bot(&copy, "n = n - 1", 0))
        .write("r.toml", ONE_GAME);
    arena.run("grade class --rubric r.toml").prints("ann and bob: 9");
}

#[test]
#[ignore = "slow: it grades 200 students"]
fn most_disguised_copies_are_found_among_200_and_no_innocent_is_named() {
    if !lacks("python3") {
        let (found, innocent) = reported_pairs(20, 160);
        assert!(found >= 16 && innocent == 0);
    }
}

#[test]
#[ignore = "slow: it grades a class several times"]
fn the_evidence_is_the_instructors_alone_and_the_starter_is_none() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.run("new given.py").succeeds();
    let given = arena.read("given.py");
    let renamed = format!("# All my own.\n{}", given.replace("best", "top").replace("    ", "\t"));
    arena
        .write("class/annlee.py", &given)
        .write("class/bobng.py", renamed)
        .write("r.toml", ONE_GAME);

    let run = arena.run("grade class --rubric r.toml --feedback back");
    run.prints("annlee and bobng: the same code, apart from names").prints("the same move in 80");
    for extension in ["txt", "html"] {
        assert!(!arena.read(&format!("back/annlee.{extension}")).contains("bobng"));
    }
    let graded = arena.json("grade class --rubric r.toml --starter given.py");
    assert_eq!(graded["students"][0]["similar"], serde_json::json!([]));

    // Two students who share other code are reported. Their identical moves are not cited as
    // evidence, because the starter file plays those moves too.
    let with_more = format!("{given}\n{IDLE_HELPERS}");
    arena.write("class/annlee.py", &with_more).write("class/bobng.py", &with_more);
    let run =
        arena.run("grade class --rubric r.toml --starter given.py").prints("annlee and bobng");
    assert!(!run.stdout.contains("the same move"), "{}", run.stdout);
}
