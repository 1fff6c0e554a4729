//! Compares this build's speed and strength with the first release, whose program and `champion`
//! plugin are in the folder `$REVERSI_EARLIER`.

use anyhow::Result;

use crate::measure::{Bench, path_from_env, public_data};
use crate::scripts::write_class;
use crate::solver::write_ffo;
use crate::strength::play;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env("REVERSI_EARLIER") else { return Ok(()) };
    let earlier = format!("{folder}/reversi");
    let compare = |what, arguments| bench.compare(&earlier, 2, what, arguments);

    bench.run("new a.c")?;
    compare("two C bots on 8x8, 1 job", "match a.c a.c --game 8x8 --games 2000 --jobs 1")?;
    compare("  2 jobs", "match a.c a.c --game 8x8 --games 2000 --jobs 2")?;
    write_class(bench, "class", 200)?;
    compare("grading 200 trivial Python bots, 2 jobs", "grade class --jobs 2")?;
    if write_ffo(bench, 10)? {
        compare("FFO 40 to 49, 1 job", "solve ffo.obf --jobs 1")?;
    }
    champions(bench, &format!("{folder}/libreversi_champion.so"))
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
