//! Runs the commands in the README and in the walk-throughs in `docs`, and compares their output
//! with the output that the pages show.

use std::fs;
use std::path::Path;

use crate::arena::{Arena, PATH, PROGRAM, ROOT, Run, lacks};

/// Follows a page in an empty folder. A code block that comes after the words ``as `FILE`:`` is
/// saved as that file. In a `console` block, each `$` command must succeed and print what is shown.
fn follow(page: &str) {
    let page = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    assert!(page.contains("\n```console\n$ "));
    let arena = Arena::new();
    let programs = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", programs.display(), *PATH);

    let parts: Vec<_> = page.split("\n```").collect();
    for pair in parts.chunks_exact(2) {
        let (prose, (language, code)) = (pair[0].trim_end(), pair[1].split_once('\n').unwrap());
        if let Some((_, file)) = prose.strip_suffix("`:").and_then(|it| it.rsplit_once("as `")) {
            arena.write(file, format!("{code}\n"));
        } else if language == "console" {
            for step in code.strip_prefix("$ ").unwrap().split("\n$ ") {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let script = command.replace("cargo run --release", "reversi") + " 2>&1";
                let mut shell = arena.program("sh");
                // The pages play enough games that optimising a Rust bot saves time.
                shell.env("PATH", &path).env_remove("CARGO_PROFILE_RELEASE_OPT_LEVEL");
                let run = Run::of(shell.args(["-c", &script]));
                assert_printed(command, shown, &run.succeeds().stdout);
            }
        }
    }
}

/// Each shown line must have been printed, in the order shown. A line `…` stands for any lines,
/// and `…` at the end of a line stands for the rest of that line.
fn assert_printed(command: &str, shown: &str, printed: &str) {
    let mut lines = printed.lines().map(str::trim_end);
    for wanted in shown.lines().filter(|line| !matches!(*line, "" | "…")) {
        let start = wanted.strip_suffix('…');
        let found = lines.any(|line| start.map_or(line == wanted, |start| line.starts_with(start)));
        assert!(found, "`{command}` did not print {wanted:?}. It printed:\n{printed}");
    }
}

#[test]
fn the_readme_shows_what_the_tournament_prints() {
    follow("README.md");
}

#[test]
fn a_student_can_follow_the_first_bot() {
    if !lacks("python3") {
        follow("docs/first-bot.md");
    }
}

#[test]
fn an_instructor_can_follow_the_first_class() {
    if !lacks("python3") {
        follow("docs/first-class.md");
    }
}

#[test]
fn an_author_can_follow_the_first_plugin() {
    follow("docs/first-plugin.md");
}
