//! From a user's sources to the bytes of a library.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::{env, fs, io};

use reversi_host::{Fault, run_tool};
use serde::Deserialize;
use tempfile::TempDir;

use super::{SOURCE_LIMIT, sdk};
use crate::{Error, Result, digest, parallel, text};

const LIBRARY_LIMIT: usize = 1 << 30;

pub(crate) fn library(path: &Path) -> Result<Vec<u8>> {
    let bytes = text::read_bytes(path, LIBRARY_LIMIT).map_err(Error::bot)?;
    if !bytes.starts_with(b"\x7fELF") {
        return Err(Error::bot(
            "it is no plugin: a bot is a Linux library, a crate's folder, or a .rs, .c, .py or .js file",
        ));
    }
    Ok(bytes)
}

pub(crate) fn c_file(path: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    text::read_bytes(path, SOURCE_LIMIT).map_err(Error::bot)?;
    let folder = scratch(|folder| fs::write(folder.join("reversi.h"), sdk::HEADER))?;
    let built = folder.path().join("bot.so");
    let mut cc = Command::new("cc");
    // Fused multiplications would make a bot's arithmetic depend on the CPU.
    cc.args(["-O2", "-shared", "-fPIC", "-ffp-contract=off", "-Wl,--no-undefined", "-I"]);
    cc.arg(folder.path()).env("TMPDIR", folder.path());
    // `./` keeps a file name that begins with a dash from being a flag.
    cc.arg("-o").arg(&built).args(["-x", "c"]).arg(Path::new(".").join(path)).arg("-lm");
    compile(cc, "a C compiler", stop)?;
    library(&built)
}

pub(crate) fn rust_file(path: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    text::read_bytes(path, SOURCE_LIMIT).map_err(Error::bot)?;
    let folder = scratch(|folder| sdk::write_crate(folder, "bot", &path::absolute(path)?))?;
    cargo_build(folder.path(), &folder.path().join("target"), stop)
}

/// Builds in a folder of the crate's own. In one that it shared with a copy of itself, cargo would
/// take the one's build for the other's.
pub(crate) fn cargo_crate(folder: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    let metadata = cargo(folder, &["metadata", "--no-deps", "--format-version=1"]);
    let metadata = compile(metadata, "Rust", stop)?.stdout;
    let Metadata { target_directory } = serde_json::from_slice(&metadata).map_err(Error::system)?;
    let hash = digest::of_bytes(manifest(folder)?.as_os_str().as_encoded_bytes());
    cargo_build(folder, &target_directory.join("bots").join(&hash[..16]), stop)
}

fn cargo_build(folder: &Path, target: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    // Each cargo uses all cores.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = parallel::lock(&ONE_AT_A_TIME);

    let mut build = cargo(folder, &["build", "--release", "--lib"]);
    build.arg("--message-format=json-render-diagnostics");
    build.arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target);
    let (output, manifest) = (compile(build, "Rust", stop)?, manifest(folder)?);

    let messages =
        output.stdout.split(|&byte| byte == b'\n').map(serde_json::from_slice::<Artifact>);
    let own = messages
        .flatten()
        .filter(|it| it.manifest_path.canonicalize().is_ok_and(|p| p == manifest));
    let built =
        own.flat_map(|it| it.filenames).find(|file| file.extension().is_some_and(|it| it == "so"));
    library(&built.ok_or_else(|| {
        Error::bot(
            r#"it builds no plugin: its Cargo.toml needs crate-type = ["cdylib"] under [lib]"#,
        )
    })?)
}

fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments).args(["--quiet", "--color=never"]).current_dir(folder);
    cargo
}

fn manifest(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("Cargo.toml");
    path.canonicalize().map_err(|error| Error::reading(&path, &error))
}

#[derive(Deserialize)]
struct Metadata {
    target_directory: PathBuf,
}

/// Cargo's message for what it has built.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

fn scratch(fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<TempDir> {
    let folder = TempDir::with_prefix("reversi-build-").and_then(|it| fill(it.path()).map(|()| it));
    folder.map_err(|error| Error::system(format!("cannot write to the temporary folder: {error}")))
}

fn compile(compiler: Command, needed: &str, stop: &AtomicBool) -> Result<Output> {
    let output = run(compiler, &format!("building it takes {needed}"), stop)?;
    if output.status.success() {
        return Ok(output);
    }
    let complaints = String::from_utf8_lossy(&output.stderr);
    let complaints = &complaints[..complaints.floor_char_boundary(4000)];
    Err(Error::bot(format!("it does not compile:\n{}", text::indent(complaints.trim_end()))))
}

/// Runs a tool. `need` says why, if it is missing.
pub(crate) fn run(tool: Command, need: &str, stop: &AtomicBool) -> Result<Output> {
    let program = tool.get_program().display().to_string();
    run_tool(tool, stop).map_err(|fault| match fault {
        Fault::System(error) => {
            Error::system(format!("{need}, and `{program}` cannot be run: {error}"))
        }
        fault => fault.into(),
    })
}
