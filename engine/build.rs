//! Builds the stock plugins and the worker, and writes what the program embeds.
//!
//! Cargo builds no other crate's `cdylib` for `cargo run`, and `cargo install` copies only
//! programs, so this runs a second cargo.

mod licences;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The crates in `engine` that the plugins and the worker are made of.
const ENGINE_CRATES: &[&str] =
    &["arena", "host", "interop", "rules", "search", "strategy", "text", "worker"];
/// In `strategies.toml`, what follows this is no part of the built-in manifest.
const USER_SECTION: &str = "\n# Your own bots go below this line.";

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let plugins = stock_plugins()?;

    // For `cargo check` with a target that cannot be linked here. The program then has no plugins.
    let is_check_only = env::var_os("REVERSI_CHECK_ONLY").is_some();
    let built = (!is_check_only).then(|| build(&plugins, &out)).transpose()?;
    let table = stock_table(&plugins, built.as_deref(), &out)?;
    fs::write(out.join("stock.rs"), table)?;

    // The program embeds the notices for its sites, and maturin copies them into the wheel.
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        let notices = if is_check_only { String::new() } else { licences::notices()? };
        fs::write(out.join("licences.txt"), notices)?;
    }

    // It is not watched, so that entering a bot in it does not compile the program again.
    let manifest = fs::read("strategies.toml").unwrap_or_default();
    let manifest = String::from_utf8_lossy(&manifest).replace('\r', "");
    fs::write(out.join("built-in.toml"), manifest.split(USER_SECTION).next().unwrap_or_default())?;

    println!("cargo::rerun-if-env-changed=REVERSI_CHECK_ONLY");
    println!("cargo::rerun-if-env-changed=REVERSI_STOCK_DIR");
    // `engine/web` is not watched here, because a rerun of this script recompiles the library too.
    // The compiler itself tracks each web file that the program embeds.
    for path in ["Cargo.toml", "Cargo.lock", "LICENSE", "engine/search/data"] {
        println!("cargo::rerun-if-changed={path}");
    }
    let plugins = plugins.iter().map(|name| format!("plugins/{name}"));
    for folder in plugins.chain(ENGINE_CRATES.iter().map(|name| format!("engine/{name}"))) {
        println!("cargo::rerun-if-changed={folder}/Cargo.toml");
        println!("cargo::rerun-if-changed={folder}/src");
    }
    Ok(())
}

/// The names of the stock plugins, from `[workspace.metadata]` in `Cargo.toml`.
fn stock_plugins() -> Result<Vec<String>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).stderr(Stdio::inherit());
    let mut workspace: serde_json::Value = serde_json::from_slice(&cargo.output()?.stdout)?;
    Ok(serde_json::from_value(workspace["metadata"]["stock-plugins"].take())?)
}

/// Runs the second cargo, and returns the folder with what it has built.
fn build(plugins: &[String], out: &Path) -> Result<PathBuf> {
    let target = env::var("TARGET")?;
    // Each profile has its own `OUT_DIR`. Builds that run one after another may share a folder.
    let folder = env::var_os("REVERSI_STOCK_DIR").map_or_else(|| out.join("stock"), PathBuf::from);

    // Only the profile `dist` optimises this package fully. Its plugins are then optimised fully too.
    let profile = if env::var("OPT_LEVEL")? == "3" { "dist" } else { "release" };

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--profile", profile, "--locked", "--target", &target]);
    for name in plugins.iter().map(String::as_str).chain(["worker"]) {
        cargo.args(["--package", &format!("reversi-{name}")]);
    }
    if env::var_os("CARGO_FEATURE_GENERAL_UNIX").is_some() {
        cargo.args(["--features", "reversi-worker/general-unix"]);
    }
    // Sharing either folder with the outer cargo would deadlock, and the wrapper may be clippy.
    cargo.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    // Rust 1.95 to 1.97 can strip a library so that macOS 27 refuses it (rust-lang/rust#157750).
    // The host counts too, since the compiler loads each procedural macro as a library.
    let is_apple = [&target, &env::var("HOST")?].iter().any(|it| it.contains("-apple-"));
    let strip = format!("CARGO_PROFILE_{}_STRIP", profile.to_uppercase());
    cargo.env(strip, if is_apple { "none" } else { "symbols" });
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the stock plugins did not build"
    );
    Ok(folder.join(target).join(profile))
}

/// It embeds copies in `out`, since a build with other features may overwrite a shared folder.
fn stock_table(plugins: &[String], built: Option<&Path>, out: &Path) -> Result<String> {
    let (prefix, suffix, program) = match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "windows" => ("", ".dll", ".exe"),
        "macos" => ("lib", ".dylib", ""),
        _ => ("lib", ".so", ""),
    };
    let bytes = |file: String| -> Result<String> {
        let Some(folder) = built else { return Ok("&[]".into()) };
        fs::copy(folder.join(&file), out.join(&file))?;
        Ok(format!("include_bytes!({:?})", out.join(file).display().to_string()))
    };
    let entry = |name: &String| {
        let library = bytes(format!("{prefix}reversi_{}{suffix}", name.replace('-', "_")))?;
        Ok(format!("Stock::new({name:?}, {library})"))
    };
    let entries = plugins.iter().map(entry).collect::<Result<Vec<_>>>()?;
    Ok(format!(
        "pub static ALL: [Stock; {}] = [{}]; static WORKER: &[u8] = {};",
        entries.len(),
        entries.join(", "),
        bytes(format!("reversi-worker{program}"))?
    ))
}
