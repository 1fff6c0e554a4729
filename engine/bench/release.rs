//! Compares this build's solver, `champion` and Python workers with the last release, whose program
//! and `champion` plugin are in the folder `$REVERSI_RELEASE`.

use anyhow::Result;
use reversi_rules::Game;

use crate::measure::{Bench, path_from_env, public_data, row};
use crate::solver::write_ffo;
use crate::strength::play;

const FOLDER: &str = "REVERSI_RELEASE";
const PLUGIN: &str = "libreversi_champion.so";

/// Times the solver, and plays the two champions with their default nodes. Each match's times show
/// whether it was fair.
pub fn run(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env(FOLDER) else { return Ok(()) };
    if write_ffo(bench, 10)? {
        let program = format!("{folder}/reversi");
        bench.compare(&program, 2, "FFO 40 to 49, 1 job", "solve ffo.obf --jobs 1")?;
    }
    let Some(xot) = public_data("xot-500.txt") else { return Ok(()) };
    for (ours, openings) in [
        ("champion --game 8x8", xot.as_str()),
        ("champion --game hex", "random:6"),
        ("champion --game 6x6", "random:6"),
    ] {
        let more = format!("'{folder}/{PLUGIN}' --games 1000 --openings '{openings}' --in-process");
        play(bench, ours, &more)?;
    }
    Ok(())
}

/// Times games of a trivial Python bot, in which the cost of its processes shows.
pub fn python(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env(FOLDER) else { return Ok(()) };
    bench.write("first.py", include_str!("../../tests/bots/first.py"))?;
    for bots in ["first.py house", "first.py first.py", "first.py random --game 8x8"] {
        let arguments = format!("match {bots} --games 2000 --jobs 1");
        bench.compare(&format!("{folder}/reversi"), 2, bots, &arguments)?;
    }
    Ok(())
}

/// Plays each of levels 1 to 9 against the same level of the last release.
pub fn steady(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env(FOLDER) else { return Ok(()) };
    for game in Game::ALL {
        let elo = |level| {
            let bots = format!("champion:level={level} '{folder}/{PLUGIN}:level={level}'");
            let games = if level > 6 { 1500 } else { 4000 };
            let flags = format!("--game {game} --games {games} --openings random:6 --in-process");
            let result = bench.run(&format!("match {bots} {flags} --json"))?.json()?;
            Ok(format!("{:+.0}", result["elo"].as_f64().unwrap_or(f64::NAN)))
        };
        let gains = (1..=9).map(elo).collect::<Result<Vec<_>>>()?;
        row(format!("{game}: the Elo gained by levels 1 to 9"), gains.join(" "));
    }
    Ok(())
}
