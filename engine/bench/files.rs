//! Times the reading of large PGN and transcript files, and the `analyse` command.

use anyhow::{Result, ensure};

use crate::measure::{Bench, row};

pub fn run(bench: &Bench) -> Result<()> {
    for games in [10_000, 100_000] {
        bench
            .run(&format!("match random random --game 8x8 --games {games} --out record --force"))?;
        for format in ["pgn", "transcript"] {
            bench.write("games", &bench.run(&format!("replay record --{format}"))?.stdout)?;
            let read = bench.run(&format!("replay games {} --transcript", games - 1))?;
            ensure!(!read.stdout.is_empty());
            let size = bench.path("games").metadata()?.len() as f64 / 1e6;
            row(format!("{games} games as {format}, {size:.0} MB"), read.time_and_memory(2));
        }
    }
    bench.run(
        "match champion stable --game 8x8 --openings random:8 --games 20 --out record --force",
    )?;
    let analysis = bench.run("analyse record --jobs 1")?;
    row("analyse, 20 games on 8x8, 1 job", format!("{:.1} s", analysis.seconds));
    Ok(())
}
