//! Finds and runs outside tools, such as compilers and interpreters.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;
use std::{env, io};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::Fault;
use reversi_arena::text;
use reversi_host::run_tool;
use tempfile::TempDir;

/// Creates a temporary folder for a build, and calls `fill` to write the build's inputs into it.
pub(crate) fn build_folder(fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<TempDir> {
    let folder = TempDir::with_prefix("reversi-build-").and_then(|it| fill(it.path()).map(|()| it));
    folder.map_err(|error| Error::system(format!("cannot write to the temporary folder: {error}")))
}

pub(crate) fn does_not_compile(errors: &str) -> Error {
    let errors = &errors[..errors.floor_char_boundary(4000)];
    Error::bot(format!("the bot does not compile:\n{}", text::indent(errors.trim_end())))
}

/// Runs a tool until it exits. If the tool cannot be started, the error begins with `need`, which
/// says why the tool is needed.
pub fn run(tool: Command, need: &str, stop: &AtomicBool) -> Result<Output> {
    let program = tool.get_program().display().to_string();
    run_tool(tool, stop).map_err(|fault| match fault {
        Fault::System(error) => {
            Error::system(format!("{need}, but `{program}` cannot be run: {error}"))
        }
        fault => fault.into(),
    })
}

/// Finds the executable for the first word of a command: in `folder` if the word is a path, and
/// otherwise on the `PATH`.
pub(crate) fn locate(program: &str, folder: &Path) -> Option<PathBuf> {
    let search_path =
        if program.contains(path::is_separator) { folder.into() } else { env::var_os("PATH")? };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    let mut paths =
        env::split_paths(&search_path).flat_map(|folder| names.clone().map(|it| folder.join(it)));
    paths.find(|path| path.is_file())
}

/// Finds a program on the `PATH`. `purpose` is what the bot needs it for, such as "building".
pub(crate) fn require(program: &str, purpose: &str) -> Result<PathBuf> {
    locate(program, Path::new("")).ok_or_else(|| {
        Error::bot(format!("{purpose} this bot needs `{program}`: install it, or add it to PATH"))
            .with_hint(Hint::Install)
    })
}

/// Finds a compiler on the `PATH`. The `rustc` there is usually rustup's proxy, which cannot read
/// its settings in the sandbox, so the proxy is asked for the real compiler.
pub(crate) fn compiler(name: &str, stop: &AtomicBool) -> Result<PathBuf> {
    let found = require(name, "building")?;
    if name != "rustc" {
        return Ok(found);
    }
    let mut rustc = Command::new(&found);
    // In a student's folder, rustup would obey a `rust-toolchain.toml`, outside the sandbox.
    rustc.arg("--print=sysroot").current_dir(path::MAIN_SEPARATOR_STR);
    let output = run(rustc, "building this bot needs Rust", stop)?;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    locate("bin/rustc", &sysroot).filter(|_| output.status.success()).ok_or_else(|| {
        let why = String::from_utf8_lossy(&output.stderr);
        Error::bot(format!("building this bot needs Rust, but `rustc` says: {}", why.trim()))
            .with_hint(Hint::Install)
    })
}

/// The paths that an installed program may need to read: the program itself, and the standard
/// folders next to its `bin` folder, such as `lib` and `include`.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    const PARTS: [&str; 6] = ["bin", "conf", "include", "lib", "lib64", "libexec"];
    let program = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let prefix = program.parent().filter(|it| it.ends_with("bin")).and_then(Path::parent);
    let parts = prefix.into_iter().flat_map(|prefix| PARTS.map(|part| prefix.join(part)));
    parts.chain([program.clone()]).collect()
}

/// A string that changes when an installed program is upgraded: the program's real path and its
/// modification time.
pub(crate) fn identity(program: &Path) -> String {
    let file = program.canonicalize().ok();
    let changed = file.as_ref().and_then(|it| it.metadata().ok()?.modified().ok());
    format!("{file:?} {changed:?}")
}
