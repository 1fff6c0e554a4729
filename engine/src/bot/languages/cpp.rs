//! C++ bots. The engine compiles a `.cpp` file into a program that plays over stdin and stdout.

use reversi_text::tokens::Syntax;

use super::language::{Language, ProgramRecipe, Recipe, Starter};
use super::{c, linking, program};
use crate::system::output;

pub(super) static CPP: Language = Language {
    extension: Some("cpp"),
    other_extensions: &["cc", "cxx"],
    syntax: Some(Syntax::Cpp),
    prepare: linking::prepare,
    claim: Some(program::claim),
    program: Some(&PROGRAM),
    modules: Some(c::HEADERS),
    starter: Some(Starter {
        names: &["cpp", "c++"],
        write: Some(|path| output::write_atomic(path, include_str!("../../../templates/bot.cpp"))),
        opponent: "house",
    }),
    ..program::built("C++")
};

static PROGRAM: ProgramRecipe = ProgramRecipe {
    recipe: Recipe { compiler: &["c++"], arguments: ARGUMENTS, headers: &[] },
    attempts: linking::attempts,
    command: program::run_product,
};

/// `-ffp-contract=off` forbids fused multiply-add, which would make results depend on the CPU.
#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "-std=gnu++20", "-O2", "-ffp-contract=off", "-pthread", "-w", "-Wfatal-errors",
    "-MMD", "-MF", "sources.d", "-o", "out/bot", "-I", Recipe::FOLDER, "-x", "c++", Recipe::FILE,
    Recipe::ATTEMPT,
];
