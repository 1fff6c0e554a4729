//! A C++ file, which the engine builds into a program.

use std::collections::HashSet;
use std::path::Path;

use reversi_arena::text;

use super::language::{Language, Modules, Recipe, Starter};
use super::program;
use crate::system::output;

pub(super) static CPP: Language = Language {
    extension: Some("cpp"),
    claim: Some(program::claim),
    recipe: Some(&RECIPE),
    modules: Some(Modules { is_module, imports }),
    starter: Some(Starter {
        names: &["cpp", "c++"],
        write: Some(|path| output::write_whole(path, include_str!("../../../templates/bot.cpp"))),
        opponent: "house",
    }),
    ..program::built("C++")
};

#[rustfmt::skip]
static RECIPE: Recipe = Recipe {
    // Fused multiplications would make a bot's arithmetic depend on the CPU.
    compiler: &[
        "c++", "-std=gnu++20", "-O2", "-ffp-contract=off", "-pthread", "-w", "-Wfatal-errors",
        "-MMD", "-MF", "sources.d", "-o", "out/bot", "-x", "c++",
    ],
    folder_flag: "-I",
    command: |products, _| products.iter().map(|name| format!("./{name}")).collect(),
};

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "h" || it == "hpp")
}

fn imports(source: &str) -> HashSet<&str> {
    source.lines().filter(|line| line.contains("#include")).flat_map(text::identifiers).collect()
}
