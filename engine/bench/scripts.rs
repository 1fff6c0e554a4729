//! Times grading and tournaments for classes of Python and JavaScript bots.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};

use crate::measure::{Bench, PROGRAM, row};

/// Writes a folder with one trivial Python bot for each of `students` students.
pub fn write_class(bench: &Bench, folder: &str, students: usize) -> Result<()> {
    (0..students).try_for_each(|student| {
        bench.write(&format!("{folder}/{student}.py"), include_str!("../../tests/bots/first.py"))
    })
}

/// Times the grading of a class of 200 students, and of a class of 2,000.
pub fn classes(bench: &Bench) -> Result<()> {
    let mut seconds = Vec::new();
    for students in [200, 2000] {
        write_class(bench, &students.to_string(), students)?;
        let run = bench.run(&format!("grade {students} --jobs 2 --json --csv marks.csv"))?;
        let marks = run.json()?;
        let rows = marks["students"].as_array().context("no rows")?;
        ensure!(rows.len() == students && rows.iter().all(|it| it["games"] == 6));
        row(format!("grading {students} trivial Python bots, 2 jobs"), run.time_and_memory(1));
        seconds.push(run.seconds);
    }
    row("  2,000 over 200", format!("{:.1} times", seconds[1] / seconds[0]));
    let again = bench.run("grade 2000 --jobs 2 --csv marks.csv")?;
    row("  the 2,000 again, with none to test", format!("{:.1} s", again.seconds));
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    write_class(bench, "python", 40)?;
    for student in 0..200 {
        bench.write(&format!("js/{student}.js"), include_str!("../../tests/bots/first.js"))?;
    }
    let test = bench.best_of(5, "match python/0.py --games 6")?;
    row("a trivial Python bot's 6-game test", format!("{:.3} s", test.seconds));

    let cpu_a_game = |arguments: &str| -> Result<f64> {
        let before = busy_seconds()?;
        bench.run(&format!("{arguments} --jobs 2"))?;
        Ok(1000.0 * (busy_seconds()? - before) / 7800.0)
    };
    let field: Vec<_> = (0..40).map(|student| format!("python/{student}.py")).collect();
    let many = cpu_a_game(&format!("tournament {}", field.join(" ")))?;
    let two = cpu_a_game("match python/0.py python/1.py --games 7800")?;
    row(
        "CPU a game, a round robin of 40 over a match, 7,800 games",
        format!("{:.2} times ({many:.1} and {two:.1} ms)", many / two),
    );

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
    let results = played.json()?;
    let standings = results["standings"].as_array().context("no rows")?;
    ensure!(standings.iter().all(|it| it["forfeits"] == 0));
    row(
        "200 JavaScript bots, 19,900 games, ulimit -n 1024, 2 jobs",
        format!("{:.0} s, at most {most} workers' processes", played.seconds),
    );
    Ok(())
}

/// The CPU time that the whole machine has used, in seconds. The time of the benchmark's child
/// processes would miss the interpreters, which are killed and never waited for.
fn busy_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/stat")?;
    // The first three numbers are clock ticks: in user mode, in user mode at low priority, and in
    // the kernel.
    let ticks = stat.split_whitespace().skip(1).take(3).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / rustix::param::clock_ticks_per_second() as f64)
}

/// How many processes of the worker program are running on this machine.
fn workers() -> usize {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let commands = processes.flat_map(|process| fs::read(process.path().join("cmdline")));
    commands.filter(|command| command.starts_with(b"reversi-worker")).count()
}
