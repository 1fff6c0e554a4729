//! From a user's sources to the bytes of a library.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Mutex;
use std::{env, fs, io};

use serde::Deserialize;
use tempfile::TempDir;

use super::{SOURCE_LIMIT, sdk};
use crate::{Error, Result, parallel, text};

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

pub(crate) fn c_file(path: &Path) -> Result<Vec<u8>> {
    text::read_bytes(path, SOURCE_LIMIT).map_err(Error::bot)?;
    let folder = scratch(|folder| fs::write(folder.join("reversi.h"), sdk::HEADER))?;
    let built = folder.path().join("bot.so");
    let mut cc = Command::new("cc");
    // Fused multiplications would make a bot's arithmetic depend on the CPU.
    cc.args(["-O2", "-shared", "-fPIC", "-ffp-contract=off", "-Wl,--no-undefined", "-I"])
        .arg(folder.path());
    // `./` keeps a file name that begins with a dash from being a flag.
    cc.arg("-o").arg(&built).args(["-x", "c"]).arg(Path::new(".").join(path)).arg("-lm");
    run(&mut cc, "a C compiler")?;
    library(&built)
}

pub(crate) fn rust_file(path: &Path) -> Result<Vec<u8>> {
    text::read_bytes(path, SOURCE_LIMIT).map_err(Error::bot)?;
    let folder = scratch(|folder| sdk::write_crate(folder, "bot", &path::absolute(path)?))?;
    cargo_crate(folder.path())
}

pub(crate) fn cargo_crate(folder: &Path) -> Result<Vec<u8>> {
    // Copies of one crate build files of one name, perhaps in one shared target folder.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = parallel::lock(&ONE_AT_A_TIME);

    let manifest = folder.join("Cargo.toml");
    let manifest = manifest.canonicalize().map_err(|error| Error::reading(&manifest, &error))?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--release", "--lib", "--quiet", "--color=never"]);
    cargo.arg("--message-format=json-render-diagnostics").current_dir(folder);
    let output = run(&mut cargo, "Rust")?;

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

fn run(compiler: &mut Command, needed: &str) -> Result<Output> {
    let output = compiler.stdin(Stdio::null()).output().map_err(|error| {
        let program = compiler.get_program().display();
        Error::system(format!("building it takes {needed}, and `{program}` cannot be run: {error}"))
    })?;
    if output.status.success() {
        return Ok(output);
    }
    let complaints = String::from_utf8_lossy(&output.stderr);
    let complaints = &complaints[..complaints.floor_char_boundary(4000)];
    Err(Error::bot(format!("it does not compile:\n{}", text::indent(complaints.trim_end()))))
}
