//! Compares this build's speed and strength with the first release, whose program and `champion`
//! plugin are in the folder `$REVERSI_EARLIER`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::measure::{Bench, PROGRAM, path_from_env, public_data, row};
use crate::scripts::write_class;
use crate::strength::play;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env("REVERSI_EARLIER") else { return Ok(()) };
    let earlier = format!("{folder}/reversi");
    let compare = |what, arguments| compare(bench, &earlier, what, arguments);

    bench.run("new a.c")?;
    compare("two C bots on 8x8, 1 job", "match a.c a.c --game 8x8 --games 2000 --jobs 1")?;
    compare("  2 jobs", "match a.c a.c --game 8x8 --games 2000 --jobs 2")?;
    write_class(bench, "class", 200)?;
    compare("grading 200 trivial Python bots, 2 jobs", "grade class --jobs 2")?;
    if let Some(path) = public_data("fforum-40-59.obf") {
        let problems = fs::read_to_string(path)?;
        bench.write("ffo.obf", &problems.lines().take(10).collect::<Vec<_>>().join("\n"))?;
        compare("FFO 40 to 49, 1 job", "solve ffo.obf --jobs 1")?;
    }
    champions(bench, &format!("{folder}/libreversi_champion.so"))
}

/// Times one command under this build and under the `earlier` program. The programs take turns for
/// two runs each, and each program's quicker run counts.
fn compare(bench: &Bench, earlier: &str, what: &str, arguments: &str) -> Result<()> {
    let words = shlex::split(arguments).context("the arguments have an unclosed quote")?;
    let mut seconds = [f64::MAX; 2];
    for _ in 0..2 {
        for (program, least) in [PROGRAM, earlier].iter().zip(&mut seconds) {
            *least = least.min(bench.measure(Command::new(program).args(&words))?.seconds);
        }
    }
    let [ours, theirs] = seconds;
    row(what, format!("{ours:.2} s against {theirs:.2}: {:.2} times as fast", theirs / ours));
    Ok(())
}

/// Plays this build's `champion` against the first release's `champion` plugin. The node limits are
/// chosen so that this build takes no more time for a move than the plugin does.
fn champions(bench: &Bench, plugin: &str) -> Result<()> {
    let Some(xot) = public_data("xot-500.txt") else { return Ok(()) };
    for (ours, openings, games) in [
        ("champion:nodes=150000 --game 8x8", xot.as_str(), 300),
        ("champion:nodes=13000 --game hex", "random:6", 600),
        ("champion --game 6x6", "random:6", 600),
    ] {
        let more = format!("'{plugin}' --games {games} --openings '{openings}' --in-process");
        play(bench, ours, &more)?;
    }
    Ok(())
}
