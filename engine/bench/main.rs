//! The benchmark. `cargo bench` runs every section, and `cargo bench -- SECTION…` runs only the
//! named sections.
//!
//! The benchmark times the release program as a whole process, as users run it.

mod accuracy;
mod authors;
mod builds;
mod clocks;
mod earlier;
mod evaluation;
mod files;
mod judge;
mod ladder;
mod measure;
mod peers;
mod release;
mod scripts;
mod solver;
mod strength;
mod web;

use std::env;

use anyhow::{Result, ensure};

use measure::Bench;

/// A section's name, and the function that measures and prints the section's figures.
type Section = (&'static str, fn(&Bench) -> Result<()>);

const SECTIONS: &[Section] = &[
    ("games", judge::games),
    ("scaling", judge::scaling),
    ("records", judge::records),
    ("files", files::run),
    ("scripts", scripts::run),
    ("classes", scripts::classes),
    ("strength", strength::run),
    ("evaluation", evaluation::run),
    ("levels", strength::levels),
    ("ntest", strength::ntest),
    ("charges", clocks::charges),
    ("margins", clocks::margins),
    ("timed", clocks::timed_champion),
    ("builds", builds::run),
    ("earlier", earlier::run),
    ("release", release::run),
    ("python", release::python),
    ("steady", release::steady),
    ("openings", authors::openings),
    ("tuning", authors::tuning),
    ("rungs", ladder::rungs),
    ("ladder", ladder::run),
    ("peers", peers::run),
    ("batch", peers::environments),
    ("perft", solver::perft),
    ("ffo", solver::ffo),
    ("hardest", solver::hardest_ffo),
    ("hard-30", accuracy::hard),
    ("certainties", accuracy::certainties),
    ("six", solver::six),
    ("web", web::run),
];

fn main() -> Result<()> {
    // Flags are ignored, because cargo passes `--bench` to every benchmark.
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let names: Vec<_> = SECTIONS.iter().map(|&(name, _)| name).collect();
    ensure!(
        wanted.iter().all(|it| names.contains(&it.as_str())),
        "unknown section: choose from {}",
        names.join(", ")
    );
    for (name, run) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("\n{name}");
        run(&Bench::new()?)?;
    }
    Ok(())
}
