//! Measures the playing strength of the stock bots and of the bots that `new --strong` writes.

use anyhow::Result;

use crate::measure::{Bench, path_from_env, public_data, row};

pub fn run(bench: &Bench) -> Result<()> {
    bench.run("new mine.py --strong")?;
    bench.run("new t34.js --strong")?;
    for pairing in [
        "mine.py house --games 2000 --seed 7001",
        "t34.js random --games 1000 --seed 9001",
        "t34.js greedy-random --games 1000 --seed 9001",
        "t34.js position-random --games 1000 --seed 9001",
        "t34.js mystery --games 1000 --seed 9001",
        "stable house --games 2000",
        "stable random --game hex --games 2000",
        "stable greedy-random --game hex --games 2000",
        "stable position-random --game hex --games 2000",
        "mystery position-random --game hex --games 2000",
        "mcts house --games 2000",
        "champion house --games 2000",
        "champion random --game hex --games 2000",
        "champion greedy-random --game hex --games 2000",
        "champion position-random --game hex --games 2000",
        "champion mystery --game hex --games 1000",
        "champion stable:depth=4 --game hex --games 1000",
    ] {
        play(bench, pairing, "")?;
    }
    if let Some(openings) = public_data("xot-500.txt") {
        let pairing = "champion 'gtp:command=gtp-rhino -l 3' --games 200";
        play(bench, pairing, &format!("--openings '{openings}'"))?;
    }
    let test = bench.best_of(3, "match champion house --games 6")?;
    row("champion's 6-game test", format!("{:.2} s", test.seconds));
    row("review random, on 6x6", format!("{:.1} s", bench.run("review random")?.seconds));
    Ok(())
}

/// Plays each level of `champion` against the level below, on every board.
pub fn levels(bench: &Bench) -> Result<()> {
    for game in ["6x6", "8x8", "hex"] {
        for level in 2..=10 {
            let bots = format!("champion:level={level} champion:level={}", level - 1);
            let more = format!("--games {} --openings random:4", if level > 8 { 200 } else { 400 });
            play(bench, &format!("{bots} --game {game}"), &more)?;
        }
    }
    Ok(())
}

/// Plays `champion` against the engine `NTest`, at about 10 ms a move and at about 100 ms a move.
pub fn ntest(bench: &Bench) -> Result<()> {
    if let (Some(folder), Some(openings)) =
        (path_from_env("REVERSI_NTEST"), public_data("xot-500.txt"))
    {
        for (nodes, depth, games) in [(160_000, 12, 600), (2_500_000, 18, 120)] {
            let ntest = format!("protocol=nboard,depth={depth},folder={folder},command=./ntest x");
            let more = format!("'program:{ntest}' --games {games} --openings '{openings}'");
            play(bench, &format!("champion:nodes={nodes}"), &more)?;
        }
    }
    Ok(())
}

/// Plays a match, and prints the first bot's share of the points, its mean disc margin and both
/// bots' times. `pairing` and `more` are the arguments of `match`, and `pairing` labels the row.
pub fn play(bench: &Bench, pairing: &str, more: &str) -> Result<()> {
    let result = bench.run(&format!("match {pairing} {more} --json"))?.json()?;
    let per_game = |key: &str| {
        result[key].as_f64().unwrap_or_default() / result["games"].as_f64().unwrap_or(1.0)
    };
    let [time, theirs] = [0, 1].map(|bot| result["ms_per_move"][bot].as_f64().unwrap_or_default());
    let (percent, discs) = (100.0 * per_game("points"), per_game("discs"));
    let times = format!("{time:.3} ms a move against {theirs:.3}");
    row(pairing, format!("{percent:.2}%, {discs:+.1} discs, {times}"));
    Ok(())
}
