//! Compares this build's speed with the first release, whose program is in the folder
//! `$REVERSI_EARLIER`.

use anyhow::Result;

use crate::measure::{Bench, path_from_env};
use crate::scripts::write_class;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(folder) = path_from_env("REVERSI_EARLIER") else { return Ok(()) };
    let earlier = format!("{folder}/reversi");
    let compare = |what, arguments| bench.compare(&earlier, 2, what, arguments);

    bench.run("new a.c")?;
    compare("two C bots on 8x8, 1 job", "match a.c a.c --game 8x8 --games 2000 --jobs 1")?;
    compare("  2 jobs", "match a.c a.c --game 8x8 --games 2000 --jobs 2")?;
    write_class(bench, "class", 200)?;
    compare("grading 200 trivial Python bots, 2 jobs", "grade class --jobs 2")
}
