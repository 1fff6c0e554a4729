//! Running compilers and other tools.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;
use std::{env, io};

use reversi_arena::error::{Error, Result};
use reversi_arena::player::Fault;
use reversi_arena::text;
use reversi_host::run_tool;
use tempfile::TempDir;

/// A temporary folder to build in, which `fill` prepares.
pub(crate) fn build_folder(fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<TempDir> {
    let folder = TempDir::with_prefix("reversi-build-").and_then(|it| fill(it.path()).map(|()| it));
    folder.map_err(|error| Error::system(format!("cannot write to the temporary folder: {error}")))
}

pub(crate) fn does_not_compile(errors: &str) -> Error {
    let errors = &errors[..errors.floor_char_boundary(4000)];
    Error::bot(format!("it does not compile:\n{}", text::indent(errors.trim_end())))
}

/// Runs a tool. `need` says why, if it is missing.
pub fn run(tool: Command, need: &str, stop: &AtomicBool) -> Result<Output> {
    let program = tool.get_program().display().to_string();
    run_tool(tool, stop).map_err(|fault| match fault {
        Fault::System(error) => {
            Error::system(format!("{need}, and `{program}` cannot be run: {error}"))
        }
        fault => fault.into(),
    })
}

/// The file that the first word of a command stands for, when it is run in `folder`.
pub(crate) fn locate(program: &str, folder: &Path) -> Option<PathBuf> {
    let search_path =
        if program.contains(path::is_separator) { folder.into() } else { env::var_os("PATH")? };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    let mut paths =
        env::split_paths(&search_path).flat_map(|folder| names.clone().map(|it| folder.join(it)));
    paths.find(|path| path.is_file())
}

/// What an installed program may need to read: itself, and the usual folders beside its `bin`.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    const PARTS: [&str; 6] = ["bin", "conf", "include", "lib", "lib64", "libexec"];
    let program = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let prefix = program.parent().filter(|it| it.ends_with("bin")).and_then(Path::parent);
    let parts = prefix.into_iter().flat_map(|prefix| PARTS.map(|part| prefix.join(part)));
    parts.chain([program.clone()]).collect()
}

/// What tells one version of an installed program from another.
pub fn identity(program: &str) -> String {
    let file = locate(program, Path::new("")).and_then(|it| it.canonicalize().ok());
    let changed = file.as_ref().and_then(|it| it.metadata().ok()?.modified().ok());
    format!("{file:?} {changed:?}")
}
