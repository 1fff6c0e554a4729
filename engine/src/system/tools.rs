//! Running compilers and other tools.

use std::io;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;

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

/// Runs a compiler, whose failure is the bot's. `needed` names it, if it is missing.
pub(crate) fn compile(compiler: Command, needed: &str, stop: &AtomicBool) -> Result<Output> {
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
