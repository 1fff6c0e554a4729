//! A class of Python and JavaScript players.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};

use crate::measure::{Bench, PROGRAM, row};

pub fn run(bench: &Bench) -> Result<()> {
    for student in 0..200 {
        bench.write(&format!("python/{student}.py"), include_str!("../../tests/bots/first.py"))?;
        bench.write(&format!("js/{student}.js"), include_str!("../../tests/bots/first.js"))?;
    }
    let test = bench.best_of(5, "match python/0.py --games 6")?;
    row("a trivial Python bot's 6-game test", format!("{:.3} s", test.seconds));

    let marks = bench.run("grade python --jobs 2 --json")?;
    ensure!(
        marks.json()?["students"].as_array().context("no rows")?.iter().all(|it| it["games"] == 6)
    );
    row("grading 200 such files, 2 jobs", format!("{:.1} s", marks.seconds));

    let script = r#"ulimit -n 1024 && exec "$0" tournament js/*.js --games 1 --jobs 2 --json"#;
    let mut most = 0;
    let played = thread::scope(|scope| {
        let run = scope.spawn(|| bench.measure(Command::new("sh").args(["-c", script, PROGRAM])));
        while !run.is_finished() {
            most = most.max(workers());
            thread::sleep(Duration::from_millis(100));
        }
        run.join().map_err(|_| anyhow!("the run panicked"))?
    })?;
    ensure!(
        played.json()?["standings"]
            .as_array()
            .context("no rows")?
            .iter()
            .all(|it| it["forfeits"] == 0)
    );
    row(
        "200 JavaScript bots, 19,900 games, ulimit -n 1024, 2 jobs",
        format!("{:.0} s, at most {most} workers' processes", played.seconds),
    );
    Ok(())
}

/// How many processes of the worker program are running on this machine.
fn workers() -> usize {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let commands = processes.flat_map(|process| fs::read(process.path().join("cmdline")));
    commands.filter(|command| command.starts_with(b"reversi-worker")).count()
}
