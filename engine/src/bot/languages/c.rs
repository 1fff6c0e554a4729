//! A C file, which the engine compiles.

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::text;
use reversi_host::os::C_COMPILER;

use super::language::{Language, Modules, PluginSource, Starter};
use super::library;
use crate::system::{output, tools};

const HEADER: &str = include_str!("../../../strategy/include/reversi.h");

pub(super) static C: Language = Language {
    extension: Some("c"),
    modules: Some(HEADERS),
    starter: Some(Starter { names: &["c"], write: Some(write), opponent: "house" }),
    ..Language::new("C", PluginSource::Built(build))
};

pub(super) const HEADERS: Modules = Modules {
    is_module: is_header,
    is_source: is_header,
    imports: |source| {
        source
            .lines()
            .filter(|line| line.contains("#include"))
            .flat_map(text::identifiers)
            .collect()
    },
    loaders: &[],
};

fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "h" || it == "hpp")
}

fn build(path: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    let fill = |folder: &Path| fs::write(folder.join("reversi.h"), HEADER);
    let recipe = tools::identity(C_COMPILER[0]) + HEADER;
    library::kept_or(path, recipe.as_bytes(), fill, |folder| compile(path, folder, stop))
}

fn compile(path: &Path, folder: &Path, stop: &AtomicBool) -> Result<PathBuf> {
    let built = folder.join(format!("bot{DLL_SUFFIX}"));
    let mut cc = Command::new(C_COMPILER[0]);
    // Fused multiplications would make a bot's arithmetic depend on the CPU.
    cc.args(&C_COMPILER[1..]).args(["-O2", "-ffp-contract=off", "-I"]);
    cc.arg(folder).env("TMPDIR", folder).args(["-MMD", "-MF"]).arg(built.with_extension("d"));
    // `./` keeps a file name that begins with a dash from being a flag.
    cc.arg("-o").arg(&built).args(["-x", "c"]).arg(Path::new(".").join(path)).arg("-lm");
    tools::compile(cc, "a C compiler", stop)?;
    Ok(built)
}

fn write(path: &Path) -> Result<()> {
    output::write_whole(path, include_str!("../../../templates/bot.c"))?;
    let header = path.with_file_name("reversi.h");
    if header.exists() { Ok(()) } else { output::write_whole(&header, HEADER) }
}
