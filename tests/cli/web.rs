//! The web page in a real browser. The tests themselves are in `tests/web`.

use std::path::Path;

use crate::arena::{Arena, PROGRAM, ROOT, Run, lacks, skip};

fn in_chromium(file: &str) {
    let tests = Path::new(ROOT).join("tests");
    if lacks("node") || lacks("chromium") {
        return;
    }
    if !tests.join("node_modules/playwright-core").is_dir() {
        return skip("`npm ci --prefix tests`");
    }
    let arena = Arena::new();
    let mut node = arena.program("node");
    node.arg("--test").arg(tests.join("web").join(file)).env("REVERSI", PROGRAM);
    Run::of(&mut node).succeeds();
}

#[test]
fn games_are_played_and_watched_in_a_browser() {
    in_chromium("play.test.mjs");
}

#[test]
fn games_are_studied_in_a_browser() {
    in_chromium("study.test.mjs");
}

#[test]
fn tournaments_are_run_in_a_browser() {
    in_chromium("tournament.test.mjs");
}

#[test]
fn players_are_dropped_on_the_page() {
    if !lacks("python3") {
        in_chromium("files.test.mjs");
    }
}
