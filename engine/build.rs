//! Builds the stock plugins and the worker, for the program to embed.
//!
//! Cargo builds no other crate's `cdylib` for `cargo run`, and `cargo install` copies only
//! programs, so this runs a second cargo.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const PLUGINS: &[&str] = &[
    "champion",
    "greedy-random",
    "gtp",
    "house",
    "javascript",
    "mcts",
    "mystery",
    "position-random",
    "python",
    "random",
    "stable",
];
const ENGINE_CRATES: &[&str] = &["host", "rules", "search", "strategy", "worker"];

fn main() -> Result<()> {
    let target = env::var("TARGET")?;
    // Each profile has its own `OUT_DIR`. Builds that run one after another may share a folder.
    let own = PathBuf::from(env::var("OUT_DIR")?).join("stock");
    let folder = env::var_os("REVERSI_STOCK_DIR").map_or(own, PathBuf::from);

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--release", "--locked", "--target", &target]);
    for name in PLUGINS.iter().chain(&["worker"]) {
        cargo.args(["--package", &format!("reversi-{name}")]);
    }
    // Sharing either folder with the outer cargo would deadlock, and the wrapper may be clippy.
    cargo.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env("CARGO_PROFILE_RELEASE_STRIP", "symbols");
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the stock plugins did not build"
    );

    println!("cargo::rustc-env=STOCK={}", folder.join(target).join("release").display());
    println!("cargo::rerun-if-env-changed=REVERSI_STOCK_DIR");
    println!("cargo::rerun-if-changed=Cargo.toml");
    println!("cargo::rerun-if-changed=Cargo.lock");
    println!("cargo::rerun-if-changed=engine/search/data");
    for name in PLUGINS {
        println!("cargo::rerun-if-changed=plugins/{name}/Cargo.toml");
        println!("cargo::rerun-if-changed=plugins/{name}/src");
    }
    for name in ENGINE_CRATES {
        println!("cargo::rerun-if-changed=engine/{name}/Cargo.toml");
        println!("cargo::rerun-if-changed=engine/{name}/src");
    }
    Ok(())
}
