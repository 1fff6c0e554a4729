//! Compares the judge and Python's `Batch` with other Reversi libraries. Also compares games in
//! worker processes with the unavoidable cost of a fork and of messages over pipes.

use std::io::{self, Read, Write};
use std::process::Command;
use std::time::Instant;
use std::{env, ptr};

use anyhow::{Result, ensure};

use crate::judge::RANDOM;
use crate::measure::{Bench, row};

/// The number of games in each measurement that uses worker processes.
const IN_WORKERS: u32 = 3000;
const RANDOM_GAMES: &str = include_str!("random_games.py");
const ENVIRONMENTS: &str = include_str!("environments.py");
const SKIPPED: &str = "skipped: REVERSI_PYTHON has no such package";

pub fn run(bench: &Bench) -> Result<()> {
    let ours = 1e6 / bench.best_of(3, &format!("{RANDOM} --jobs 1 --games 1000000"))?.seconds;
    row("random against random, 8x8, 1 job", format!("{ours:.0} games/s"));
    for name in ["OpenSpiel", "rust_reversi"] {
        match python_figure(bench, RANDOM_GAMES, name) {
            Some(theirs) => versus(name, theirs, ours),
            None => row(format!("  {name}"), SKIPPED),
        }
    }

    let run = bench.best_of(3, &format!("{RANDOM} --jobs 1 --games {IN_WORKERS} --move-time 5"))?;
    let ours = f64::from(IN_WORKERS) / run.seconds;
    row("the same with both bots in workers", format!("{ours:.0} games/s"));
    let bare = (0..3).map(|_| ping_pong()).collect::<Result<Vec<_>>>()?;
    versus("a fork and 60 round trips over pipes", bare.into_iter().fold(0.0, f64::max), ours);
    Ok(())
}

/// The steps per second of `Batch` and of other libraries. The libraries take turns three times,
/// and each one's best run counts.
#[expect(clippy::unnecessary_wraps, reason = "every section has this signature")]
pub fn environments(bench: &Bench) -> Result<()> {
    let names = ["pgx", "Batch", "Batch with NumPy's choice", "OpenSpiel", "rust-reversi"];
    let rounds = [(); 3].map(|()| names.map(|name| python_figure(bench, ENVIRONMENTS, name)));
    let best = |index: usize| rounds.iter().filter_map(|round| round[index]).reduce(f64::max);
    for (index, name) in names.into_iter().enumerate() {
        let figure = best(index).map(|rate| {
            let ratio = best(0).map(|pgx| format!(", {:.2} times pgx", rate / pgx));
            format!("{rate:.0} steps/s{}", ratio.unwrap_or_default())
        });
        row(name, figure.as_deref().unwrap_or(SKIPPED));
    }
    let growth = python_figure(bench, ENVIRONMENTS, "memory").map(|mb| format!("{mb:.1} MB"));
    row("growth of Batch's memory in 99,000 steps", growth.as_deref().unwrap_or(SKIPPED));
    Ok(())
}

/// The number that a Python script prints for this argument, if it prints one.
fn python_figure(bench: &Bench, script: &str, argument: &str) -> Option<f64> {
    let python = env::var("REVERSI_PYTHON").unwrap_or_else(|_| "python3".into());
    let run = bench.measure(Command::new(python).args(["-c", script, argument])).ok()?;
    run.stdout.trim().parse().ok()
}

fn versus(name: &str, theirs: f64, ours: f64) {
    let ratio = ours / theirs;
    row(format!("  {name}"), format!("{theirs:.0} games/s; ours is {ratio:.2} times that"));
}

/// The games per second that would be possible if a game cost only one fork and 60 round trips over
/// pipes.
fn ping_pong() -> Result<f64> {
    let ((mut questions, mut ask), (mut answers, mut answer)) = (io::pipe()?, io::pipe()?);
    let (began, mut message) = (Instant::now(), [0; 32]);
    for _ in 0..IN_WORKERS {
        // SAFETY: this process has one thread, and the child only reads, writes and exits.
        let child = unsafe { libc::fork() };
        ensure!(child >= 0, "cannot fork");
        if child == 0 {
            let echoed = (0..60).try_for_each(|_| {
                questions.read_exact(&mut message).and_then(|()| answer.write_all(&message))
            });
            // SAFETY: `_exit` ends the child without running the parent's exit handlers.
            unsafe { libc::_exit(echoed.is_err().into()) };
        }
        (0..60).try_for_each(|_| {
            ask.write_all(&message).and_then(|()| answers.read_exact(&mut message))
        })?;
        // SAFETY: `waitpid` accepts a null pointer for the status.
        unsafe { libc::waitpid(child, ptr::null_mut(), 0) };
    }
    Ok(f64::from(IN_WORKERS) / began.elapsed().as_secs_f64())
}
