//! The build script. It builds the stock plugins and the worker, and generates the files that the
//! program embeds.
//!
//! `cargo run` does not build another crate's `cdylib`, and `cargo install` copies only
//! executables. So this script runs a nested cargo to build the plugins.

mod editor_bundle;
mod licences;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The crates in `engine` that the plugins and the worker depend on. A change to any of them reruns
/// this script.
const ENGINE_CRATES: &[&str] =
    &["arena", "host", "interop", "rules", "search", "strategy", "text", "worker"];
/// The line in `strategies.toml` where the user's own bots begin. Only the text above this line
/// becomes the built-in manifest.
const USER_SECTION: &str = "\n# Your own bots go below this line.";

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let plugins = stock_plugins()?;

    // `REVERSI_CHECK_ONLY` skips the nested build and embeds empty plugins. It is for clippy, and
    // for `cargo check` with a target that this machine cannot link.
    let is_check_only = env::var_os("REVERSI_CHECK_ONLY").is_some();
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        write_page_files(&out, is_check_only)?;
    }
    let built = (!is_check_only).then(|| build(&plugins, &out)).transpose()?;
    let table = stock_table(&plugins, built.as_deref(), &out)?;
    fs::write(out.join("stock.rs"), table)?;

    // `strategies.toml` has no `rerun-if-changed`, so that adding a bot to it does not recompile
    // the program.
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

/// Writes the files of the web page that are not in `engine/web`: the code editor's bundle and the
/// licence notices. Maturin also copies the notices into the Python wheel.
fn write_page_files(out: &Path, is_check_only: bool) -> Result<()> {
    let editor = editor_bundle::read()?;
    println!("cargo::rustc-env=REVERSI_BUNDLE_COMMAND={}", editor_bundle::COMMAND);
    fs::write(out.join("codemirror.js"), editor.script)?;
    let notices = if is_check_only { String::new() } else { licences::notices(&editor.notices)? };
    Ok(fs::write(out.join("licences.txt"), notices)?)
}

/// The names of the stock plugins, from `[workspace.metadata]` in `Cargo.toml`.
fn stock_plugins() -> Result<Vec<String>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).stderr(Stdio::inherit());
    let mut workspace: serde_json::Value = serde_json::from_slice(&cargo.output()?.stdout)?;
    Ok(serde_json::from_value(workspace["metadata"]["stock-plugins"].take())?)
}

/// Runs the nested cargo, and returns the folder that holds the built plugins and worker.
fn build(plugins: &[String], out: &Path) -> Result<PathBuf> {
    let target = env::var("TARGET")?;
    // Each profile has its own `OUT_DIR`, and so repeats the nested build. Builds that run one
    // after another can set `REVERSI_STOCK_DIR` to share one build folder.
    let folder = env::var_os("REVERSI_STOCK_DIR").map_or_else(|| out.join("stock"), PathBuf::from);

    // Only the profile `dist` compiles this package at optimisation level 3. In that case the
    // plugins are built with `dist` too.
    let profile = if env::var("OPT_LEVEL")? == "3" { "dist" } else { "release" };

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--profile", profile, "--locked", "--target", &target]);
    for name in plugins.iter().map(String::as_str).chain(["worker"]) {
        cargo.args(["--package", &format!("reversi-{name}")]);
    }
    if env::var_os("CARGO_FEATURE_GENERAL_UNIX").is_some() {
        cargo.args(["--features", "reversi-worker/general-unix"]);
    }
    // The nested cargo needs its own target and build folders, or it would deadlock on the outer
    // cargo's locks. It must not inherit the rustc wrapper either, which may be clippy.
    cargo.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    // Rust 1.95 to 1.97 can strip a library so that macOS 27 refuses to load it
    // (rust-lang/rust#157750). A macOS build host is affected too, since the compiler loads each
    // procedural macro as a library.
    let is_apple = [&target, &env::var("HOST")?].iter().any(|it| it.contains("-apple-"));
    let strip = format!("CARGO_PROFILE_{}_STRIP", profile.to_uppercase());
    cargo.env(strip, if is_apple { "none" } else { "symbols" });
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the stock plugins did not build"
    );
    Ok(folder.join(target).join(profile))
}

/// Generates the Rust code that embeds the plugins and the worker. The binaries are first copied
/// into `out`, because a build with other features may overwrite them in a shared build folder.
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
