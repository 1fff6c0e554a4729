//! Tests the script `reversi-slurm`, on the private Slurm cluster that `.ci/slurm` starts.

use std::env;
use std::process::Stdio;

use crate::arena::{Arena, FIRST_PY, PROGRAM, ROOT, Run, eventually, skip};

#[test]
fn a_cancelled_task_is_missed_and_then_resumed_to_the_games_of_a_local_run() {
    if env::var_os("REVERSI_TEST_SLURM").is_none() {
        return skip("the Slurm cluster of .ci/slurm");
    }
    let arena = Arena::new();
    let arguments = ["my bot.py", "house", "random", "stable", "--gauntlet", "1", "--games", "20"];
    let script = |flags: &str| {
        let mut script = arena.program(&format!("{ROOT}/engine/slurm/reversi-slurm"));
        script.args(arguments).args(["--out", "shards"]).envs([
            ("REVERSI", PROGRAM),
            ("SHARDS", "3"),
            ("SBATCH_FLAGS", flags),
        ]);
        script
    };
    let slurm =
        |words: &[&str]| Run::of(arena.program(words[0]).args(&words[1..])).succeeds().stdout;
    let local = Run::of(
        arena.write("my bot.py", FIRST_PY).command("tournament --out local").args(arguments),
    )
    .succeeds();

    // The jobs are submitted with `--hold`, so that task 1 can be cancelled before it plays any
    // game.
    let first = script("--hold").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let queued = || slurm(&["squeue", "--noheader", "--format=%F"]).trim().to_owned();
    eventually("the array is queued", || !queued().is_empty());
    let job = queued();
    slurm(&["scancel", &format!("{job}_1")]);
    slurm(&["scontrol", "release", &format!("{job}_0,{job}_2")]);
    Run::from(first.wait_with_output().unwrap())
        .exits(1)
        .warns("20 games missing from the results, numbered 2-3, 8-9,");

    let finished = arena.read("shards/shard-0.jsonl");
    Run::of(&mut script("")).succeeds().prints(&local.stdout);
    assert_eq!(arena.read("shards/shard-0.jsonl"), finished);
    let mut games: Vec<_> =
        (0..3).flat_map(|shard| arena.record(&format!("shards/shard-{shard}.jsonl"))).collect();
    games.sort_by_key(|game| game["number"].as_u64());
    assert_eq!(games, arena.record("local"));

    Run::of(script("").args(["--seed", "2"])).exits(2).warns("its seed is 1, not 2");
}
