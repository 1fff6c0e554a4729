//! Measures how exactly bots are charged for their time, and how well `champion` spends a clock.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, hint, thread};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::measure::{Bench, public_data, row};

const SPENDER: &str = include_str!("../../tests/bots/spender.c");

/// Compares the time that each move is charged with the CPU time that the bot has spent on it.
pub fn charges(bench: &Bench) -> Result<()> {
    bench.write("spender.c", SPENDER)?;
    bench.write("spend.py", include_str!("spend.py"))?;
    bench.write("java/Spend.java", include_str!("Spend.java"))?;
    bench.measure(Command::new("javac").arg("java/Spend.java"))?;
    // Java can read only its thread's time exactly, so -Xint turns off the compiler's threads.
    let bots = [
        ("C", "spender.c:spend={}"),
        ("Python", "spend.py:MS={}"),
        ("Java", "'program:folder=java,command=java -Xint Spend {}'"),
    ];
    for busy_threads in [0, 2 * thread::available_parallelism()?.get()] {
        for (language, bot) in bots {
            let mut errors = under_load(busy_threads, || charge_errors(bench, bot))?;
            errors.sort_by(f64::total_cmp);
            let (least, median, most) =
                (errors[0], errors[errors.len() / 2], errors[errors.len() - 1]);
            row(
                format!("{language}, {} moves, {busy_threads} busy threads", errors.len()),
                format!("charged {median:+.2} ms more, from {least:+.2} to {most:+.2}"),
            );
        }
    }
    Ok(())
}

/// For each move of a bot, its charge minus the milliseconds that it spent, which replace `{}`.
fn charge_errors(bench: &Bench, bot: &str) -> Result<Vec<f64>> {
    let mut errors = Vec::new();
    for (ms, games) in [(2, 20), (20, 6), (100, 2)] {
        let bot = bot.replace("{}", &ms.to_string());
        bench.run(&format!("match {bot} --time 60 --games {games} --out r --force"))?;
        errors.extend(recorded_times(bench)?[0].iter().map(|charge| charge - f64::from(ms)));
    }
    Ok(errors)
}

fn under_load<T>(busy_threads: usize, work: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..busy_threads {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    hint::spin_loop();
                }
            });
        }
        let outcome = work();
        is_done.store(true, Ordering::Relaxed);
        outcome
    })
}

/// The milliseconds of each bot's moves in the match whose record is the file `r`.
fn recorded_times(bench: &Bench) -> Result<[Vec<f64>; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for line in fs::read_to_string(bench.path("r"))?.lines().skip(1) {
        let game: Value = serde_json::from_str(line)?;
        let is_white_to_move = game["start"].as_str().is_some_and(|it| it.ends_with('O'));
        let first_mover =
            game["number"].as_u64().context("no number")? as usize + usize::from(is_white_to_move);
        let moves = game["ms"].as_array().into_iter().flatten().filter_map(Value::as_f64);
        for (bot, ms) in (first_mover..).zip(moves).filter(|&(_, ms)| ms > 0.0) {
            times[bot % 2].push(ms);
        }
    }
    Ok(times)
}

/// Counts the losses on time of a bot that keeps a little time in hand, and of one that overspends.
pub fn margins(bench: &Bench) -> Result<()> {
    bench.write("spender.c", SPENDER)?;
    for (what, keep) in [("keeps 20 ms in hand", 20), ("overspends by 50 ms", -50)] {
        let command = format!("match spender.c:keep={keep} --time 1+0.01 --games 1000 --json");
        let time = &bench.run(&command)?.json()?["time"][0];
        let figures =
            format!("{} lost on time, least left {} ms", time["losses"], time["ms_least_left"]);
        row(format!("1,000 games at 1+0.01 of a bot that {what}"), figures);
    }
    Ok(())
}

/// Plays `champion:timed=true` against `champion` with the fixed nodes that take as long.
pub fn timed_champion(bench: &Bench) -> Result<()> {
    let Some(xot) = public_data("xot-500.txt") else { return Ok(()) };
    for (game, openings, time, mut nodes) in [
        ("8x8", xot.as_str(), "0.1+0.001", 60_000.0),
        ("hex", "random:6", "0.1+0.001", 60_000.0),
        ("6x6", "random:6", "0.1+0.001", 100_000.0),
    ] {
        let play = |nodes: f64, games: u32| -> Result<(Value, f64)> {
            let entry =
                |name| format!("[[strategy]]\nname = '{name}'\nplugin = 'champion'\noptions");
            let timed = format!("{} = {{ timed = true }}\ntime = '{time}'", entry("timed"));
            let fixed = format!("{} = {{ nodes = {nodes:.0} }}\ntime = 1000", entry("fixed"));
            bench.write("strategies.toml", &format!("{timed}\n{fixed}"))?;
            let flags = format!("--game {game} --openings '{openings}' --games {games}");
            let result = bench.run(&format!("match timed fixed {flags} --out r --force --json"))?;
            let [timed, fixed] = recorded_times(bench)?.map(|times| times.iter().sum::<f64>());
            Ok((result.json()?, timed / fixed))
        };
        // Two short matches find the nodes with which both bots take the same time.
        for _ in 0..2 {
            nodes *= play(nodes, 20)?.1;
        }
        let (result, ratio) = play(nodes, 200)?;
        let percent = result["points"].as_f64().unwrap_or_default() / 2.0;
        row(
            format!("{game} at {time}, 200 games against {nodes:.0} nodes"),
            format!(
                "{percent:.1}% in {ratio:.2} of the time, {} lost on time",
                result["time"][0]["losses"]
            ),
        );
    }
    Ok(())
}
