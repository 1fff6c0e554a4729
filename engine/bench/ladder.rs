//! Measures the ratings of the ladder's rungs (stock bots with fixed ratings), and times the
//! `ladder` commands.

use anyhow::{Context, Result};
use reversi_arena::ladder::{OPENING_PLIES, RUNGS};
use reversi_rules::Game;

use crate::measure::{Bench, row};

/// Prints each rung's rating on each board, with `random` at 0.
///
/// The two strongest rungs are slow, and their games against much weaker rungs say little. So each
/// of the two plays only the rung below it. The other rungs play a round robin.
pub fn rungs(bench: &Bench) -> Result<()> {
    let names = RUNGS.map(|(name, _)| name);
    let (quick, slow) = names.split_at(names.len() - 2);
    let mut ratings = names.map(|_| Vec::new());
    for game in Game::ALL {
        let flags = format!("--game {game} --openings random:{OPENING_PLIES} --json");
        let all =
            bench.run(&format!("tournament {} --games 150 {flags}", quick.join(" ")))?.json()?;
        let standings = all["standings"].as_array().context("no standings")?;
        let of = |name: &str| standings.iter().find(|it| it["name"] == name)?["rating"].as_f64();
        let (mut rating, mut below) = (0.0, "");
        for (&name, ratings) in names.iter().zip(&mut ratings) {
            if slow.contains(&name) {
                let step =
                    bench.run(&format!("match {name} {below} --games 300 {flags}"))?.json()?;
                rating +=
                    step["elo"].as_f64().context("one rung won every game, so there is no Elo")?;
            } else {
                rating =
                    of(name).zip(of("random")).map(|(it, zero)| it - zero).context("no rating")?;
            }
            ratings.push(rating.round() as i32);
            below = name;
        }
    }
    names.iter().zip(ratings).for_each(|(name, ratings)| row(name, format!("{ratings:?}")));
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    for bot in ["mine.py", "mine.c"] {
        bench.run(&format!("new {bot}"))?;
        let added = bench.run(&format!("ladder add {bot} --ladder {bot}.ladder"))?;
        row(format!("adding the starter {bot} to a new ladder"), format!("{:.2} s", added.seconds));
    }
    add_200(bench, "plugin = 'position-random'")?;
    let run = bench.run("ladder run --games 1000000")?;
    row("a million games among 200 quick bots", run.time_and_memory(1));
    row("`show` after that", format!("{:.2} s", bench.best_of(3, "ladder show")?.seconds));
    std::fs::remove_file(bench.path("ladder/totals.json"))?;
    row("  without its totals", format!("{:.1} s", bench.run("ladder show")?.seconds));
    for version in 2..=10 {
        add_200(bench, &format!("plugin = 'mcts'\noptions = {{ playouts = {version} }}"))?;
    }
    let show = bench.best_of(3, "ladder show")?;
    row("  with ten versions of each", format!("{:.2} s", show.seconds));
    Ok(())
}

/// Adds the bots `b0` to `b199` to the ladder. `keys` is the rest of each bot's manifest entry.
fn add_200(bench: &Bench, keys: &str) -> Result<()> {
    let names: Vec<_> = (0..200).map(|number| format!("b{number}")).collect();
    let entry = |name| format!("[[strategy]]\nname = '{name}'\n{keys}\n");
    bench.write("strategies.toml", &names.iter().map(entry).collect::<String>())?;
    bench.run(&format!("ladder add {}", names.join(" "))).map(drop)
}
