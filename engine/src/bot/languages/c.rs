//! C bots. The engine compiles a `.c` file into a plugin, or into a program if it has a protocol.

use std::path::Path;

use reversi_arena::error::Result;
use reversi_host::os::C_COMPILER;
use reversi_text::tokens::Syntax;

use super::language::{
    ImportRules, Language, PluginSource, ProgramRecipe, Recipe, Starter, identifiers_on_lines_with,
};
use super::linking::{self, is_header};
use super::program;
use crate::system::output;

const HEADER: &str = include_str!("../../../strategy/include/reversi.h");

pub(super) static C: Language = Language {
    extension: Some("c"),
    syntax: Some(Syntax::C),
    modules: Some(HEADERS),
    starter: Some(Starter { names: &["c"], write: Some(write), opponent: "house" }),
    ..Language::new("C", PluginSource::Compiled(RECIPE))
};

const RECIPE: Recipe =
    Recipe { compiler: C_COMPILER, arguments: ARGUMENTS, headers: &[("reversi.h", HEADER)] };

/// `-ffp-contract=off` forbids fused multiply-add, which would make results depend on the CPU. The
/// product's extension matters only on Windows.
#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "-O2", "-ffp-contract=off", "-Wfatal-errors", "-MMD", "-MF", "sources.d", "-o", "out/bot.dll",
    "-iquote", Recipe::FOLDER, "-I", "include", "-x", "c", Recipe::FILE, "-lm",
];

pub(super) static PROGRAM: Language = Language {
    extension: Some("c"),
    syntax: Some(Syntax::C),
    claim: Some(program::claim),
    program: Some(&ProgramRecipe {
        recipe: Recipe { compiler: &["cc"], arguments: PROGRAM_ARGUMENTS, headers: &[] },
        attempts: linking::attempts,
        command: program::run_product,
    }),
    prepare: linking::prepare,
    modules: Some(HEADERS),
    ..program::built("C")
};

#[rustfmt::skip]
const PROGRAM_ARGUMENTS: &[&str] = &[
    "-O2", "-ffp-contract=off", "-pthread", "-w", "-Wfatal-errors", "-MMD", "-MF", "sources.d",
    "-o", "out/bot", "-I", Recipe::FOLDER, "-x", "c", Recipe::FILE, Recipe::ATTEMPT, "-lm",
];

pub(super) const HEADERS: ImportRules = ImportRules {
    is_module: is_header,
    is_source: is_header,
    imports: |source| identifiers_on_lines_with("#include", source),
    loaders: &[],
};

fn write(path: &Path) -> Result<()> {
    output::write_atomic(path, include_str!("../../../templates/bot.c"))?;
    let header = path.with_file_name("reversi.h");
    if header.exists() { Ok(()) } else { output::write_atomic(&header, HEADER) }
}
