//! Runs the browser tests of the web page, which are in `tests/web`.

use std::fs;
use std::path::Path;

use crate::arena::{Arena, PROGRAM, ROOT, Run, is_editor_bundled, lacks, skip};

/// The test files run one at a time. A browser measures a bot's time limit by the wall clock, so
/// parallel tests could cause timeouts.
#[test]
fn the_page_works_in_browsers() {
    let tests = Path::new(ROOT).join("tests");
    if ["node", "python3", "chromium-headless-shell", "firefox-esr"].into_iter().any(lacks) {
        return;
    }
    if !tests.join("node_modules/pyodide").is_dir() {
        return skip("`npm ci --prefix tests`");
    }
    if !is_editor_bundled() {
        return skip("`npm run bundle --prefix engine/editor`");
    }
    let files = fs::read_dir(tests.join("web")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|it| it.to_string_lossy().ends_with(".test.mjs")).collect();
    assert!(!files.is_empty());

    let arena = Arena::new();
    let mut node = arena.program("node");
    node.args(["--test", "--test-concurrency=1"]).args(files).env("REVERSI", PROGRAM);
    Run::of(&mut node).succeeds();
}
